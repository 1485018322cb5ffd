"""Reading what was drawn."""

import io

import numpy as np
import pygame
from PIL import Image


def pixels(surface):
    """As [x, y, channel]."""
    return pygame.surfarray.array3d(surface).astype(int)


def differing(a, b, by=0):
    """The box round the pixels that differ by more than this, or None."""
    xs, ys = np.nonzero(np.abs(pixels(a) - pixels(b)).max(axis=2) > by)
    return pygame.Rect(xs.min(), ys.min(), np.ptp(xs) + 1, np.ptp(ys) + 1) if len(xs) else None


def inked(surface, by=0):
    """The box round whatever was drawn on a black surface."""
    return differing(surface, pygame.Surface(surface.size), by)


def png(*rows):
    """A picture of these rows of colours, each 50 pixels square."""
    file = io.BytesIO()
    Image.fromarray(np.array(rows, dtype=np.uint8).repeat(50, 0).repeat(50, 1)).save(file, "PNG")
    return file.getvalue()
