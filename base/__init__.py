"""Errors, files and seeds: what knows no game."""
