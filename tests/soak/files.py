"""Sound files with a few values spoiled. Each must give a message, or a game that can be shown and played."""

import json
import random
from copy import deepcopy
from functools import cache

from tabletop.files.encounters import encounter_from_table
from tabletop.files.parties import party_from_table, party_to_table, roster_of
from tabletop.files.saves import SaveWriter, load_game
from tabletop.game.log import Log
from tabletop.game.replay import Replay
from tabletop.game.views import view
from tabletop.reading import FileError
from tabletop.rules import find_ruleset
from tabletop.rules.core import GM
from tabletop.rules.core.armoury import stock_armoury
from tests.playing import play_at_random
from tests.soak.games import INVARIANTS, answer_keenly

NUMBERS = (0, -1, 1, 2, 20, 100, 1000, 100_000, 9_999_999, 10**9, 10**30, -(10**6), 1e-9, 0.5, 1e300, float("nan"))
TEXTS = ("", " ", "nobody", "Red", "GM", "=1+1", "<b>", "a\0b", "a\nb", "戦士", "x" * 5000, "1000d1000", "-5", "{x}")
OTHERS = ([], {}, True, [[]], "7", 7)


def places_in(value):
    """Every (container, key) in some data."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places_in(value[key])


def spoil(data, rng):
    """Changes one value, mostly for another of its type, and says what it did."""
    places = list(places_in(data))
    holder, key = rng.choice(places)
    old, roll = holder[key], rng.random()
    if roll < 0.08:
        del holder[key]
        return f"{key} deleted"
    if roll < 0.16 or old is None:
        new = rng.choice(OTHERS)
    elif isinstance(old, bool):
        new = not old
    elif isinstance(old, int | float):
        new = rng.choice(NUMBERS)
    else:
        kin = [h[k] for h, k in places if type(h[k]) is type(old)]
        if isinstance(old, str):
            new = rng.choice(rng.choice((TEXTS, kin)))
        else:
            new = rng.choice((rng.choice(kin), old * rng.choice((0, 2, 40)) if isinstance(old, list) else {}))
    holder[key] = deepcopy(new)
    return f"{key}: {old!r:.80} became {new!r:.80}"


def _encounter_table(ruleset):
    force = find_ruleset(ruleset).stock_force
    figures = [
        {"side": side, "name": f"{side} {n}", "profile": force[2 * i + n], "at": [4 + 4 * i, 3 + 4 * n], "facing": 0}
        for i, side in enumerate(("Red", "Blue"))
        for n in range(2)
    ]
    figures[0] |= {"copies": 1, "owner": "Ann", "hidden": False, "changes": {"base": 1, "height": 2, "icon": "soldier"}}
    terrain = [{"kind": "barricade", "line": [[6, 1], [6, 4]], "height": 1}, {"kind": "door", "line": [[1, 9], [3, 9]]}]
    return {
        "ruleset": ruleset,
        "name": "Trial",
        "secrets": True,
        "map": {"size": [12, 10], "terrain": terrain, "objective": [{"name": "Well", "at": [6, 9]}]},
        "settings": find_ruleset(ruleset).read_settings({}).model_dump(mode="json"),
        "side": [{"name": "Red", "team": "A"}, {"name": "Blue"}],
        "figure": figures,
        "victory": {"rounds": 9, "on_time": "Red", "goal": [{"kind": "hold", "within": 2, "count": 9, "side": "Red"}]},
    }


def _play(session, rng, prompts=12):
    for prompt in range(prompts):
        game = view(session.game, session.pending.side if session.pending else GM)
        if prompt % 6 == 0:
            game.rules.status(game), game.rules.overlay(game)
            for figure in game.tokens:
                game.rules.sheet_view(game, figure), game.rules.glance(game, figure)
        if session.pending is None:
            break
        session.answer(answer_keenly(session, rng))
    Log(session, GM).text()


@cache
def _played(ruleset, seed):
    session = encounter_from_table(_encounter_table(ruleset), "trial", None).start(seed)
    _play(session, random.Random(seed), 8 + 5 * seed)
    return b"".join(SaveWriter(session).parts()), party_to_table(roster_of(session.game, "Red"))


def encounter(ruleset, rng, folder, done):
    done.append(spoil(table := _encounter_table(ruleset), rng))
    _play(encounter_from_table(table, "trial", folder).start(1), rng)


def armoury(ruleset, rng, folder, done):
    """One of the entries that the figures use, or else a house table."""
    table, stock = _encounter_table(ruleset), stock_armoury(find_ruleset(ruleset))
    used = repr([(figure["profile"], stock["profiles"][figure["profile"]]) for figure in table["figure"]])
    entries = [(section, name) for section in stock for name in stock[section]]
    section, name = rng.choice([entry for entry in entries if entry[1] in used] if rng.random() < 0.8 else entries)
    entry = {name: deepcopy(stock[section][name])}
    done.append(f"{name}, {spoil(entry, rng)}")
    _play(encounter_from_table(table | {"house": {section: entry}}, "trial", folder).start(1), rng)


def party(ruleset, rng, folder, done):
    table = deepcopy(_played(ruleset, rng.randrange(4))[1])
    done.append(spoil(table, rng))
    roster = party_from_table(table, "party")
    for _ in play_at_random(roster.camp(), rng.random(), 3):
        pass
    _play(encounter_from_table(_encounter_table(ruleset), "trial", folder).with_party("Red", roster).start(1), rng)


def save(ruleset, rng, folder, done):
    """Mostly in the last record of some shelf, which is the one that play goes on from."""
    data = json.loads(_played(ruleset, rng.randrange(4))[0])
    last = {(change[0], change[1]): change for step in data["steps"] for change in step["changes"]}
    parts = [*last.values(), {key: value for key, value in data["setup"].items() if key != "armoury"}]
    done.append(spoil(rng.choice([*parts, data["opening"], data["steps"][-1]]), rng))
    data["setup"] = parts[-1] | {"armoury": data["setup"]["armoury"]}
    (folder / "spoiled.ttsave").write_text(json.dumps(data))
    session = load_game(folder / "spoiled.ttsave")
    Replay(session).seek(0)
    _play(session, rng)


def try_one(seed, folder):
    """Whether it was refused."""
    ruleset, kind = list(INVARIANTS)[seed % 3], (encounter, armoury, party, save, save)[seed // 3 % 5]
    done = []
    try:
        kind(ruleset, random.Random(seed), folder, done)
    except FileError as error:
        assert error.faults and all(fault.cause for fault in error.faults)
        return True
    except Exception as error:
        error.add_note(f"In a {ruleset} {kind.__name__}: {done}")
        raise
    return False
