"""The games as other libraries want them."""
