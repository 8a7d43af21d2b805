"""The HTTP API, hosted matches, the web page and play in the terminal."""
