"""What a game is written with."""
