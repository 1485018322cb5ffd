"""Loops that bots run at every move, compiled."""
