"""What the lab remembers from one run to the next: the bands, the base and the ruleset."""

from contextlib import suppress

from tabletop.client.lab.watch import Watch
from tabletop.client.preferences import Preferences
from tabletop.lab.bands import Bands
from tabletop.lab.lengths import MM_PER_INCH
from tabletop.rules import ruleset_names

KEY = "lab"
LEAST_BASE, MOST_BASE = 10, 300  # millimetres


class Settings:
    def __init__(self, prefs: Preferences, watch: Watch) -> None:
        self._prefs, self._watch = prefs, watch
        # Whatever can't be read, the usual settings stand in for.
        with suppress(AttributeError, KeyError, OverflowError, TypeError, ValueError):
            kept = prefs.extra[KEY]
            watch.hold_against(Bands.from_json(kept["bands"]))
            if kept["ruleset"] in ruleset_names() and LEAST_BASE <= round(kept["base"] * MM_PER_INCH) <= MOST_BASE:
                watch.measure_for(kept["ruleset"], kept["base"])
        self._kept = watch.bands, watch.ruleset, watch.base

    def keep(self) -> None:
        """If they have changed."""
        watch = self._watch
        if self._kept != (now := (watch.bands, watch.ruleset, watch.base)):
            self._kept = now
            self._prefs.extra[KEY] = {"bands": watch.bands.to_json(), "ruleset": watch.ruleset, "base": watch.base}
            self._prefs.save()
