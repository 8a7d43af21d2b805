"""Games and bots for programs outside Python."""
