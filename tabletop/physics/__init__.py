"""Knockbacks and falls."""
