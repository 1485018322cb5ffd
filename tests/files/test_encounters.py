import pickle
from dataclasses import replace

import pytest

from tabletop import FileError, load_encounter, load_party, save_party
from tabletop.files.encounters import shipped_encounters
from tabletop.files.parties import party_from_table, party_to_table, roster_of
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


def faults_in(path):
    with pytest.raises(FileError) as caught:
        load_encounter(path)
    return str(caught.value).replace(str(path.parent), "")


def test_faults_in_its_keys_its_figures_and_the_files_it_names_come_at_once(folder):
    (folder / "yard.toml").write_text(MAP + '[[terrain]]\nkind = "wal"\nrect = [1, 1, 2, 2]\n')
    typed = ENCOUNTER.replace('"Red"', '"Red"\nparty = "owls.toml"').replace("at =", "hiden = true\nat =")
    (folder / "fight.toml").write_text("fogg = true" + typed.replace('"OGRE"', '"Orge"'), encoding="utf-8")
    lines = [line[1:] for line in faults_in(folder / "fight.toml").split("\n")]
    assert sorted(lines) == [
        "fight.toml: line 1, fogg: unknown key 'fogg'; did you mean 'fog'?",
        "fight.toml: line 15, figure 1, hiden: unknown key 'hiden'; did you mean 'hidden'?",
        "fight.toml: line 18, figure 2 (\"Zoë\"): unknown profile 'Orge'; did you mean 'Ogre'?",
        "fight.toml: line 8, side 1 (\"Red\"), party: there is no file 'owls.toml'",
        "yard.toml: line 6, terrain 1, kind: unknown kind 'wal'; did you mean 'wall'?",
    ]


@pytest.mark.parametrize(("typed", "meant"), [("Yard.tml", "yard.toml"), ("pump-house", "pump-house.toml")])
def test_a_missing_map_gets_the_nearest_name(folder, typed, meant):
    (folder / "fight.toml").write_text(ENCOUNTER.replace("yard.toml", typed), encoding="utf-8")
    assert f"line 3, map: there is no file {typed!r}; did you mean {meant!r}?" in faults_in(folder / "fight.toml")


@pytest.mark.parametrize(
    ("entries", "fault"),
    [
        ("[profiles.CADET]\nlives = 'x'", "line 3, profiles, CADET, lives: must be a whole number"),
        ("[profiles.Ogre]\n[profiles.OGRE]", "line 3, profiles, OGRE: this is the same name as 'Ogre'"),
        ("[profiles.Ogre]\nlives = 1_000_000_000", "line 3, profiles, Ogre, lives: must be a number within"),
        ("[profiles.' ']", "a name has from 1 to 200 characters"),
    ],
)
def test_an_armourys_faults_have_their_lines(folder, entries, fault):
    (folder / "house.toml").write_text(f'armoury_for = "drill"\n{entries}\n')
    assert fault in faults_in(folder / "fight.toml")


def test_a_party_gets_all_its_faults_at_once():
    table = party_to_table(roster_of(duel(cadet("Abe", "Red", 2, 2)).game, "Red")) | {"mony": 3}
    table["member"][0]["sheet"]["lives"] = 10**9
    table["member"][1]["sheet"]["aym"] = 1
    with pytest.raises(FileError) as caught:
        party_from_table(table, "party")
    assert [fault.place.split(", ")[-1] for fault in caught.value.faults] == ["mony", "lives", "aym"]


def test_numbering_never_gives_two_figures_one_name():
    game = duel(cadet("Guard", "Red", 5, 5, copies=2), cadet("guard 1", "Blue", 20, 5)).game
    assert [token.name for token in game.tokens.values()][2:] == ["Guard 2", "Guard 3", "guard 1"]


def test_a_party_with_two_members_of_one_name_is_refused():
    table = party_to_table(roster_of(duel(cadet("Abe", "Red", 5, 5)).game, "Red"))
    table["member"][1]["name"] = "ANN"
    with pytest.raises(FileError, match=r"member 2.*another member has the name 'ANN'"):
        party_from_table(table, "party")


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"house.toml"', '"fight.toml"', "line 4, armouries 1: 'fight.toml' is an encounter, not an armoury"),
        ('"yard.toml"', '"maps\\yard.toml"', "write / between folders"),
        ('[[side]]\nname = "Red"\n[[side]]', "[side]", "line 6, side: must be a list, not a table; its header needs"),
        (
            "copies = 3",
            '[[marker]]\nid = "a"\nlabel = ""\nicon = ""\nat = [1, 1, 0]\n' * 2,
            "another marker has",
        ),
    ],
)
def test_common_slips_are_named(folder, old, new, fault):
    (folder / "fight.toml").write_text(ENCOUNTER.replace(old, new), encoding="utf-8")
    assert fault in faults_in(folder / "fight.toml")


def test_a_member_takes_the_field_once():
    encounter = duel().with_party("Red", roster_of(duel().game, "Red"))
    with pytest.raises(FileError, match="Ann is placed more than once"):
        encounter.edited(figure=(*encounter.plan.figure, encounter.plan.figure[0])).start(1)


def test_a_member_numbered_for_one_game_goes_home_under_its_own_name():
    party = roster_of(duel().game, "Red")
    game = duel().with_party("Red", party).with_party("Blue", party).game.copy()
    assert sorted(token.name for token in game.tokens.values()) == ["Ann 1", "Ann 2"]
    assert [token.name for side in ("Red", "Blue") for token, _ in roster_of(game, side).members] == ["Ann", "Ann"]
    for figure in list(game.tokens):
        game.edit_token(figure, side="Red")
    assert sorted(token.name for token, _ in roster_of(game, "Red").members) == ["Ann", "Ann 2"]


def test_a_party_that_could_not_be_read_back_replaces_nothing(tmp_path):
    roster = roster_of(duel().game, "Red")
    save_party(roster, tmp_path / "party.toml")
    with pytest.raises(FileError, match="money"):
        save_party(replace(roster, party=replace(roster.party, money=10**9)), tmp_path / "party.toml")
    assert load_party(tmp_path / "party.toml").party == roster.party


def test_copies_with_no_room_are_one_fault():
    with pytest.raises(FileError) as caught:
        stage("drill", {"side": "Red", "profile": "Cadet", "copies": 400}, size=(10, 10))
    assert ["no room" in fault.cause for fault in caught.value.faults] == [True]


def test_a_party_member_in_a_hidden_figures_place_is_hidden():
    roster = roster_of(duel().game, "Red")
    game = (
        duel(cadet("Spy", "Gold", 25, 25, hidden=True), sides=("Red", "Blue", "Gold")).with_party("Gold", roster).game
    )
    assert [token.hidden for token in game.tokens.values() if token.side == "Gold"] == [True]
