"""Shortest routes for a whole base, and how far it can get.

A `Patch` is the board round a move as one size of base finds it: areas where the centre may be, the climbs
between them, and a graph of the lines that graze their corners. A `Search` adds a start and the other bases.
"""

from tabletop.geometry.routes.router import Router, Routes

__all__ = ["Router", "Routes"]
