"""Random clicks, drags, keys and text in each screen. Afterwards its work must still save and load."""

import re

from tabletop.client.editor.screen import EditorScreen
from tabletop.client.party import PartyScreen
from tabletop.client.replay import ReplayScreen
from tabletop.client.staging.screen import StagingScreen
from tabletop.files.maps import load_map, save_map
from tabletop.files.parties import Roster, party_from_table, party_to_table
from tabletop.rules.core import Party
from tests.client.driving import Driver
from tests.client.play.player import Player
from tests.playing import play_at_random, reloaded, state
from tests.soak.games import INVARIANTS, encounter_for

BURST = 25  # events, after which the screen is put back in the mode under test
_LEAVING = r"Quit|Main menu|Rematch|Play on from here|Test with bots|Play [\d,]+ games?|Open it"


class _Avoided:
    """Buttons that leave the screen for good, open a browser, or set every core to playing games."""

    def __contains__(self, label):
        return bool(re.fullmatch(_LEAVING, label))


def _ruleset(seed):
    return list(INVARIANTS)[seed % len(INVARIANTS)]


def _encounter(seed):
    return encounter_for(_ruleset(seed), seed)


def _monkey(driver, seed, count, before=lambda: None):
    """How many events it gave: fewer, if one of them closed the screen."""
    screen, given = driver.screen, 0
    while given < count and screen in driver.app.screens:
        if given % BURST == 0 and driver.screen is screen:
            driver.hasty = False
            before()
        driver.hasty = given % 5 > 0
        driver.monkey(f"{seed} {given}", 1, _Avoided())
        given += 1
    while len(driver.app.screens) > 1 or driver.screen is screen is not driver.app.screens[0]:
        driver.app.pop()
    driver.screen.close()
    return given


def _showing(make):
    driver = Driver((1024, 600))
    driver.show(make(driver.app))
    return driver


def menu(seed, count, folder):
    driver = Driver((1024, 600))
    driver.frames(3)
    return _monkey(driver, seed, count)


def play(seed, count, folder, gm=False):
    player = Player(session := _encounter(seed).start(seed), (1024, 600), speed=3 * (seed % 2))

    def keep_the_mode():
        if player.play.bench.on != gm:
            player.app.dialogs.clear()
            player.ui.close_menu()
            player.ui.blur()
            player.key("g")
            if player.has("Show everything"):
                player.click("Show everything")

    given = _monkey(player, seed, count, keep_the_mode)
    assert state(reloaded(session, folder)) == state(session)
    return given


def gm(seed, count, folder):
    return play(seed, count, folder, gm=True)


def replay(seed, count, folder):
    session = _encounter(seed).start(seed)
    for _ in play_at_random(session, seed, 60):
        pass
    before = state(session)
    given = _monkey(_showing(lambda app: ReplayScreen(app, session)), seed, count)
    assert state(session) == before
    return given


def party(seed, count, folder):
    driver = _showing(lambda app: PartyScreen(app, Roster(_ruleset(seed), Party("Owls", 2000))))
    screen = driver.screen
    given = _monkey(driver, seed, count)
    sheets = [sheet for _, sheet in party_from_table(party_to_table(screen.roster), "party").members]
    assert sheets == [sheet for _, sheet in screen.roster.members]
    return given


def editor(seed, count, folder, lab=False):
    driver = _showing(lambda app: EditorScreen(app, board=_encounter(seed).board, lab=lab))
    screen = driver.screen

    def keep_the_tab():
        if lab and driver.has("Lab"):
            driver.click_at(driver.spot("Lab").seen.center)

    given = _monkey(driver, seed, count, keep_the_tab)
    save_map(screen.board, folder / "map.toml")
    assert len(load_map(folder / "map.toml").pieces) == len(screen.board.pieces)
    return given


def lab(seed, count, folder):
    return editor(seed, count, folder, lab=True)


def staging(seed, count, folder):
    driver = _showing(lambda app: StagingScreen(app, _encounter(seed)))
    return _monkey(driver, seed, count)


SCREENS = {screen.__name__: screen for screen in (menu, play, gm, replay, party, editor, lab, staging)}
