"""Staging: a GM sets figures, goals and a briefing on a board."""
