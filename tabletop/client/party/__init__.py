"""A party between encounters: building characters, shopping and recovering."""

from tabletop.client.party.choosing import PartiesDialog
from tabletop.client.party.screen import PartyScreen

__all__ = ["PartiesDialog", "PartyScreen"]
