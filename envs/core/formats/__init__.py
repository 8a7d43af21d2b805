"""Positions, views and scenarios as files."""
