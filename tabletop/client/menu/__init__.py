"""The first screen: encounters to play, and the way to everything else."""

from tabletop.client.menu.screen import MenuScreen

__all__ = ["MenuScreen"]
