"""Several values spoiled at once, so that reading on past one fault meets the next."""

import json
import random
from copy import deepcopy

import pytest

from tabletop import FileError, load_encounter, load_game, load_map, load_party
from tabletop.files.armouries import load_armoury
from tabletop.files.toml_text import fresh
from tabletop.reading import read_toml
from tabletop.rules import find_ruleset, ruleset_names
from tabletop.rules.core.armoury import stock_armoury
from tests.files.test_released import RELEASED
from tests.soak.files import places_in, spoil


def sound_files(ruleset, rng):
    stock = stock_armoury(find_ruleset(ruleset))
    house = {section: dict(rng.sample(sorted(stock[section].items()), 1)) for section in stock if stock[section]}
    encounter = dict(read_toml(RELEASED / "format-1" / f"{ruleset}-encounter.toml"))
    board = {"size": [200, 200], "terrain": [{"kind": "wall", "rect": [190, 1, 2, 2]}], "objective": [{"at": [1, 1]}]}
    profile = find_ruleset(ruleset).stock_force[0]
    encounter |= {"map": "map.toml", "armouries": ["armoury.toml"], "house": house}
    encounter["side"] = [*encounter["side"], {"name": "Crew", "party": "party.toml", "points": 1}]
    encounter["figure"] = [*encounter["figure"][:1], {"side": "Crew", "profile": profile, "changes": {"base": 1}}]
    encounter["marker"] = [{"id": "m", "label": "", "icon": "", "at": [1, 1, 0], "audience": ["Crew"]}]
    encounter["victory"] = {"rounds": 3, "on_time": "Crew", "goal": [{"kind": "use", "side": "Crew"}]}
    party = dict(read_toml(RELEASED / "format-1" / f"{ruleset}-party.toml"))
    party |= {"member": party["member"][:1], "house": house}
    files = {"encounter": encounter, "map": board, "armoury": {"armoury_for": ruleset} | house, "party": party}
    return {name: deepcopy(data) for name, data in files.items()}


def damage(data, rng):
    """Mostly near the top, where one fault bears on the most others."""
    if data and rng.random() < 0.5:
        holder, key = rng.choice([(h, k) for h, k in places_in(data) if isinstance(h, dict)][:: rng.choice((1, 9))])
        holder, key = rng.choice(((holder, key), (data, rng.choice([*data]))))
        value = holder.pop(key)
        holder.update(rng.choice(({}, {key + "x": value}, {key: [value]}, {key: 7}, {key: {"a": value}})))
    elif data:
        spoil(data, rng)


def refuses(load, path):
    try:
        load(path)
    except FileError as error:
        assert error.faults and all(fault.cause for fault in error.faults)
        return True
    return False


def try_several(seed, folder):
    rng, ruleset = random.Random(seed), ruleset_names()[seed % 3]
    if seed % 4 == 3:
        data = json.loads((RELEASED / "format-2" / f"{ruleset}.ttsave").read_text("utf-8"))
        for _ in range(rng.randint(2, 6)):
            step = rng.choice(data["steps"]) if isinstance(data.get("steps"), list) else data
            damage(rng.choice([part for part in (data, data.get("setup"), step) if isinstance(part, dict)]), rng)
        (folder / "game.ttsave").write_text(json.dumps(data))
        return refuses(load_game, folder / "game.ttsave")
    files = sound_files(ruleset, rng)
    for _ in range(rng.randint(2, 6)):
        damage(files[rng.choice([*files, "encounter"])], rng)
    for name, data in files.items():
        (folder / f"{name}.toml").write_text(fresh(data, ()), "utf-8")
    for name, load in {"map": load_map, "armoury": load_armoury, "party": load_party}.items():
        refuses(load, folder / f"{name}.toml")
    return refuses(load_encounter, folder / "encounter.toml")


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_the_files_are_sound_before_they_are_spoiled(tmp_path, ruleset):
    for name, data in sound_files(ruleset, random.Random(0)).items():
        (tmp_path / f"{name}.toml").write_text(fresh(data, ()), "utf-8")
    assert len(load_encounter(tmp_path / "encounter.toml").game.tokens) == 3


def test_several_faults_give_a_message(tmp_path):
    assert sum(try_several(seed, tmp_path) for seed in range(48)) > 36
