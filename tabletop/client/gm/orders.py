"""The GM's orders, given on the board."""

from tabletop.client.play.aim import Aim
from tabletop.client.play.orders import OrderEntry
from tabletop.rules.core import Option


class GmOrders(OrderEntry):
    """With no tool picked, a drag moves any figure, a click selects one, and a click on a door works it."""

    def aims_on(self, figure: str, options: list[Option]) -> list[Aim]:
        return []

    def aim_on_piece(self, pixel: tuple[int, int]) -> Aim | None:
        door = next((piece for piece in self.battlefield.pieces_at(pixel) if piece.kind == "door"), None)
        if door is None or self.choice is None:
            return None
        return self.aim_with(
            self.choice.option("door"), {"door": door.id, "state": "closed" if door.is_open else "open"}
        )
