"""What the GM has in a running game: GM mode, and a second window for the players."""
