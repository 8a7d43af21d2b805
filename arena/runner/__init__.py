"""Playing the games of a match, in this process or in several."""
