"""The scripted agents: one compiled rule for each game."""
