"""Terrain analysis, playtests and layout search."""
