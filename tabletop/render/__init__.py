"""Draws a board on a surface, for the window, reports and print alike."""
