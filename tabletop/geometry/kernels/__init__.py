"""The compiled loops behind bulk sight. Importing these imports numba."""
