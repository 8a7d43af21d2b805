"""Playing games: one, a batch, or whole playouts."""
