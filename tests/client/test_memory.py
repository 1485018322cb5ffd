import gc
import weakref

from tabletop.client.memory import Sweeper


class Knot:
    def __init__(self):
        self.itself = self


def test_only_a_change_of_screen_is_swept_up_after():
    sweeper, first, second, litter = Sweeper(), Knot(), Knot(), Knot()
    left, dropped = weakref.ref(first), weakref.ref(litter)
    sweeper.set_aside_screen(first)
    del litter
    sweeper.sweep()
    assert dropped()
    sweeper.set_aside_screen(second)
    del first
    sweeper.sweep()
    gc.unfreeze()
    assert not (left() or dropped())
