import pickle

import pytest

from tabletop import FileError, load_encounter, load_party, save_party
from tabletop.files.encounters import shipped_encounters
from tabletop.files.parties import roster_of
from tests.game.drills import cadet, duel
from tests.playing import stage, state

MAP = 'format = 1\nname = "Yard"\nunit = "cm"\nsize = [76.2, 76.2]\n'
ENCOUNTER = """
ruleset = "Drill"
map = "yard.toml"
armouries = ["house.toml"]

[[side]]
name = "Red"
[[side]]
name = "Bleu Clair"

[[figure]]
side = " red "
profile = "cadet"
at = [25.4, 12.7]

[[figure]]
name = "Zoë"
side = "bleu clair"
profile = "OGRE"
copies = 3
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "yard.toml").write_text(MAP)
    (tmp_path / "house.toml").write_text(
        'armoury_for = "drill"\n[profiles.Ogre]\nlives = 9\n[profiles.CADET]\naim = 2\n'
    )
    (tmp_path / "fight.toml").write_text(ENCOUNTER, encoding="utf-8-sig", newline="\r\n")
    return tmp_path


def test_an_encounter_reads_as_people_type_it(folder):
    game = load_encounter(folder / "fight.toml").game
    assert [token.name for token in game.tokens.values()] == ["Cadet", "Zoë 1", "Zoë 2", "Zoë 3"]
    assert game.body("cadet").position == pytest.approx((10, 5, 0))
    assert (game.sheets["cadet"].lives, game.sheets["cadet"].aim, game.sheets["zoë-2"].lives) == (2, 2, 9)
    assert all(game.field.fits(figure, game.body(figure)) for figure in game.tokens)


def test_a_party_stands_in_for_a_side_however_it_is_spelt(folder):
    game = load_encounter(folder / "fight.toml").with_party("Red", roster_of(duel().game, "Red")).game
    assert [(game.name(f), game.body(f).x) for f in game.standing("Red")] == [("Ann", pytest.approx(10))]


def test_every_fault_is_named_at_once():
    wall = {"kind": "wall", "line": [[10, 0], [10, 30]]}
    figures = [
        cadet("A", "Rde", 1, 1),
        cadet("B", "Red", 10, 5),
        cadet("C", "Red", 3, 3) | {"profile": "Cadte"},
        cadet("D", "Red", 5, 5, changes={"aym": 3}),
        cadet("E", "Red", 7, 7),
        cadet("F", "Red", 7.5, 7),
        cadet("G", "Red", 70, 7),
    ]
    with pytest.raises(FileError) as caught:
        stage("drill", *figures, terrain=[wall], victory={"goal": [{"kind": "use"}]})
    text = str(caught.value)
    wanted = ["mean 'Red'", "B doesn't fit", "mean 'Cadet'", "mean 'aim'", "F overlaps E", "G is off", "no objectives"]
    assert [words for words in wanted if words not in text] == []
    assert 'figure 2 ("B")' in text


@pytest.mark.parametrize("name", ["../yard.toml", "link.toml"])
def test_an_encounter_reads_nothing_outside_its_folder(folder, name):
    inner = folder / "download"
    inner.mkdir()
    (inner / "link.toml").symlink_to(folder / "yard.toml")
    (inner / "fight.toml").write_text(ENCOUNTER.replace('"yard.toml"', f'"{name}"'), encoding="utf-8")
    with pytest.raises(FileError, match="own folder"):
        load_encounter(inner / "fight.toml")


def test_more_figures_than_the_limit_are_refused():
    with pytest.raises(FileError, match="at most 500"):
        duel({"side": "Red", "profile": "Cadet", "copies": 499})


def test_a_party_carries_its_injuries_into_the_next_encounter(tmp_path):
    session = duel(cadet("Abe", "Red", 2, 2), house={"profiles": {"Ogre": {"lives": 9}}}).start(1)
    session.game.edit_sheet("ann", lives=0)
    session.game.edit_sheet("abe", lives=1)
    save_party(roster_of(session.game, "Red"), tmp_path / "party.toml")
    (tmp_path / "party.toml").write_text((tmp_path / "party.toml").read_text().replace('"Cadet"', '"CADET"'))
    roster = load_party(tmp_path / "party.toml")
    assert {token.profile for token, _ in roster.members} == {"Cadet"}
    assert roster.house == {"profiles": {"Ogre": {"lives": 9}}}
    game = duel().with_party("Blue", roster).game
    assert [(game.name(f), game.sheets[f].lives, game.body(f).x) for f in game.standing("Blue")] == [("Abe", 1, 13)]
    assert len(roster_of(game, "Blue").members) == 2
    camp = roster.camp()
    camp.answer("rest")
    assert [sheet.lives for _, sheet in roster_of(camp.game, "Red").members] == [2, 2]


@pytest.mark.parametrize("path", shipped_encounters(), ids=lambda path: path.stem)
def test_a_shipped_encounter_starts_the_same_in_another_process(path):
    encounter = load_encounter(path)
    assert encounter.plan.blurb and encounter.plan.briefing
    assert state(pickle.loads(pickle.dumps(encounter)).start(1)) == state(encounter.start(1))
