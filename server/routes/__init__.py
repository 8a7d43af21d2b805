"""HTTP: the routes, and the checks before them."""
