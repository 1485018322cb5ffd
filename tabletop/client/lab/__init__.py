"""The terrain lab, as a panel of the editor."""
