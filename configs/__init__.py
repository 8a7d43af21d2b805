"""The shipped training configs, found by name."""
