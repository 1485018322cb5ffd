"""What the left mouse button does on the board."""
