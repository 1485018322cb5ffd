"""The driver: answers, undo, replay, odds, and what each side may know."""
