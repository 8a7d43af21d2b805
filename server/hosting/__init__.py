"""Hosted matches."""
