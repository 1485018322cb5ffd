"""Every keyword, one class each. They apply in the order in which they are defined here."""

from tabletop.rules.cyborg_fever.keywords import armour, firing, handling, harm, heavy

__all__ = ["armour", "firing", "handling", "harm", "heavy"]
