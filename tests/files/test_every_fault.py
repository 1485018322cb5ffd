"""No fault hides another, and none is told that only follows from another."""

import json

import pytest

from tabletop import FileError, load_encounter, load_game, load_party, save_game
from tabletop.files.armouries import load_armoury
from tests.game.drills import melee
from tests.playing import play_at_random

MAP = 'size = [30, 30]\n[[terrain]]\nkind = "wall"\nrect = [10, 10, 2, 2]\n[[objective]]\nname = "Well"\nat = [1, 1]\n'
ENCOUNTER = """ruleset = "drill"
map = "yard.toml"
armouries = ["house.toml"]
[settings]
dice = 2
[[side]]
name = "Red"
[[side]]
name = "Blue"
[[figure]]
side = "Red"
profile = "Ogre"
at = [3, 3]
[[figure]]
side = "Bleu"
profile = "Cadte"
at = [70, 3]
changes = { aym = 2, lives = 1e30 }
[[figure]]
side = "Blue"
profile = "Cadet"
at = [11, 11]
[victory]
on_time = "Rde"
[[victory.goal]]
kind = "hold"
objectives = ["Wel"]
"""
SIDES = ["mean 'Blue'", "mean 'Red'"]
KIT = ["mean 'Cadet'", "mean 'aim'", "lives: must be a number within"]
OUTLINE = ["off the board", "mean 'Well'"]
TERRAIN = ["doesn't fit"]
ALL = SIDES + KIT + OUTLINE + TERRAIN


def told(load, path, wanted):
    """Each is told once, and nothing else is."""
    with pytest.raises(FileError) as caught:
        load(path)
    lines = str(caught.value).split("\n")
    assert [line for line in lines if not any(words in line for words in wanted)] == []
    assert {words: sum(words in line for line in lines) for words in wanted} == dict.fromkeys(wanted, 1)
    assert len(lines) == len(wanted)


@pytest.mark.parametrize(
    ("file", "old", "new", "wanted"),
    [
        ("fight", "", "", ALL),
        ("fight", "dice = 2", "dice = 'many'\ndyce = 1", [*ALL, "line 5, settings, dice", "mean 'dice'"]),
        ("fight", "[settings]", "[house.profiles.Troll]\nlives = 'x'\n[settings]", [*ALL, "line 5, house"]),
        ("fight", '"drill"', '"dril"\nname = ""', [*SIDES, *OUTLINE, *TERRAIN, "unknown ruleset", "name: is empty"]),
        ("fight", 'ruleset = "drill"', "", [*SIDES, *OUTLINE, *TERRAIN, "'ruleset' is missing"]),
        ("fight", 'map = "yard.toml"', "", [*SIDES, *KIT, "'map' is missing"]),
        ("fight", 'name = "Red"', "", [*KIT, *OUTLINE, *TERRAIN, "side 1: 'name' is missing"]),
        ("fight", 'name = "Blue"', 'name = "Blue"\n[[side]]\nname = "blue"', [*ALL[1:], "mean 'blue'", "is taken"]),
        ("fight", 'side = "Red"', "", [*ALL, "figure 1: 'side' is missing"]),
        ("fight", 'side = "Bleu"', 'side = "Bleu"\nhiden = true', [*ALL, "mean 'hidden'"]),
        ("fight", 'profile = "Ogre"', "profile = 7", [*ALL, "profile: must be text"]),
        ("fight", 'kind = "hold"', "", [*ALL, "'kind' is missing"]),
        ("fight", "[victory]", "[[marker]]\nlabel = ''\nicon = ''\nat = [1, 1, 0]\n[victory]", [*ALL, "'id' is"]),
        ("fight", "house.toml", "hose.toml", [*SIDES, *OUTLINE, *TERRAIN, "mean 'house.toml'"]),
        ("house", "lives = 9", "lives = 'x'\naim = 1e30", [*ALL, "Ogre, lives", "Ogre, aim"]),
        ("house", "[profiles.", "[profile.", [*ALL, "mean 'profiles'"]),
        ("house", 'armoury_for = "drill"', "", [*ALL, "'armoury_for' is missing"]),
        ("yard", '"wall"', '"wal"', [*SIDES, *KIT, *OUTLINE, "mean 'wall'"]),
        ("yard", "size = [30, 30]", "", [*SIDES, *KIT, "'size' is missing"]),
    ],
)
def test_an_encounter(tmp_path, file, old, new, wanted):
    texts = {"fight": ENCOUNTER, "yard": MAP, "house": 'armoury_for = "drill"\n[profiles.Ogre]\nlives = 9\n'}
    for name, text in texts.items():
        (tmp_path / f"{name}.toml").write_text(text.replace(old, new, 1) if name == file else text)
    told(load_encounter, tmp_path / "fight.toml", wanted)


def test_an_armoury(tmp_path):
    (path := tmp_path / "house.toml").write_text(
        'armoury_for = "Cyborg Fevre"\n[weapons.Zapper]\nnote = 1e30\n[profiles.Ogre]\nweapons = ["zapper"]\n'
        '[profiles.Troll]\nbase = -1\n[profiles.TROLL]\n[profiles.Imp]\nweapons = ["Zipper gun"]\n'
    )
    with pytest.raises(FileError) as caught:
        load_armoury(path)
    lines = {int(fault.place.split(",")[0].removeprefix("line ")) for fault in caught.value.faults}
    assert lines - {2} == {1, 3, 7, 8, 10}


def test_a_party(tmp_path):
    (path := tmp_path / "party.toml").write_text(
        'party_of = "drill"\nmoney = -1\n[settings]\ndyce = 1\n[house.profiles.Ogre]\nlives = "x"\n'
        '[[member]]\n[member.sheet]\nlives = 1e30\naim = 4\nfoo = 1\n[[member]]\nname = "Bo"\n[[member]]\nname = "BO"\n'
        "sheet = { lives = 1, aim = 'x' }\n"
    )
    wanted = ["toml: 'name' is", "money", "mean 'dice'", "line 6, house", "member 1: 'name'", "line 9, member 1"]
    told(load_party, path, [*wanted, "line 11, member 1", "'sheet' is missing", "another member", "sheet, aim"])


def test_a_save(tmp_path):
    session = melee().start(1)
    list(play_at_random(session, 1, prompts=40))
    save_game(session, path := tmp_path / "game.ttsave")
    data = json.loads(path.read_text())
    start = {(shelf, key): record for shelf, key, record in data["start"]}
    del data["seed"]
    data["remaks"] = 1
    data["map"]["terrain"][0]["kind"] = "wal"
    data["setup"] |= {"fog": 3, "settings": {"dyce": 1}, "pictures": {"ogre": "AAAA"}}
    data["setup"]["armoury"]["profiles"]["Cadet"]["aim"] = "x"
    start["tokens", "ann"] |= {"nmae": "", "icon": 4, "arrives": 1e30}
    start["sheets", "bob"]["aim"] = None
    data["steps"][1] = []
    data["steps"][2]["events"].append(["Sayd", {}])
    data["steps"][3]["changes"] += [
        ["progress", "", {"points": [["Green", 1]]}],
        ["sheets", "zed", start["sheets", "ann"]],
    ]
    data["opening"]["dice"] = -1
    path.write_text(json.dumps(data))
    wanted = [
        "'seed' is",
        "mean 'remarks'",
        "mean 'wall'",
        "setup, fog",
        "mean 'dice'",
        "ogre: not a PNG",
        "Cadet, aim",
    ]
    wanted += ["start, tokens, ann, nmae", "ann, icon", "ann, arrives", "start, sheets, bob, aim", "step 2: must be a"]
    wanted += ["step 3: unknown event 'Sayd'; did you mean 'Said'", "'zed' needs both", "has drawn -1"]
    told(load_game, path, wanted)
    data["setup"]["fog"] = False
    path.write_text(json.dumps(data))
    told(load_game, path, [*(words for words in wanted if words != "setup, fog"), "step 4: there is no side 'Green'"])
