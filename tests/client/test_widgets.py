from types import SimpleNamespace

import pygame
import pytest

from tabletop.client.dialogs import Prompt, Question
from tabletop.client.widgets import Box, Entry
from tabletop.client.widgets.paint import rounded
from tests.client.stages import bench


def kinds(driver):
    return [event.type for event in driver.screen.events if event.type != pygame.MOUSEMOTION]


def field(text="", **options):
    state = SimpleNamespace(text=text, fired=0, other="")

    def paint(ui, box):
        state.fired += ui.button(box.row(), "Tape", key="m")
        state.text = ui.text_field(box.row(90 if options.get("lines") else 32), "Name", state.text, **options)
        state.other = ui.text_field(box.row(), "Other", state.other)

    return bench(paint), state


def test_cuts_follow_the_scale_and_splits_fill_the_row():
    box = Box.of((0, 0, 401, 300), 2)
    assert box.row(10, 5) == (0, 0, 401, 20)
    assert box.last(50, 0) == (301, 30, 100, 270)
    parts = box.split((1, 2, 1), 3)
    assert (parts[0].left, parts[-1].right, parts[1].left - parts[0].right) == (0, 301, 6)


def test_a_button_fires_once_and_the_board_hears_nothing():
    d, state = field()
    d.click("Tape")
    d.key("m")
    assert (state.fired, kinds(d)) == (2, [])
    d.drag(d.reach("Tape"), (900, 500))
    assert (state.fired, kinds(d)) == (2, [])


def test_a_drag_from_the_board_stays_the_boards():
    d, state = field()
    d.drag((900, 500), d.reach("Tape"))
    assert (state.fired, kinds(d)) == (0, [pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP])


def test_clicks_that_arrive_together_each_meet_the_screen_that_the_last_one_left():
    pages = []
    d = bench(lambda ui, box: ui.button(box.row(), f"Page {len(pages)}") and pages.append(1))
    at = d.reach("Page 0")
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) * 3:
        d.post(kind, pos=at, button=1)
    d.settle()
    assert len(pages) == 3


def test_a_disabled_button_says_why():
    fired = []
    d = bench(lambda ui, box: ui.button(box.row(), "Shoot", refusal="No rounds left.", key="s") and fired.append(1))
    d.hover("Shoot")
    assert d.sees("No rounds left.")
    d.click_at(d.reach("Shoot"))
    d.key("s")
    assert not fired


def test_hotkeys_wait_while_a_field_has_the_focus():
    d, state = field()
    d.click("Name")
    d.key("m")
    d.key("esc")
    assert (state.text, state.fired, kinds(d)) == ("m", 0, [])
    d.key("m")
    assert (state.text, state.fired) == ("m", 1)


def test_a_held_hotkey_fires_once():
    d, state = field()
    for _ in range(4):
        d.post(pygame.KEYDOWN, key=pygame.K_m, mod=0)
        d.settle()
    assert state.fired == 1


@pytest.mark.parametrize("text", ["<b>&amp;</b>", "Zoë 戦士", "שלום"])
def test_text_stays_text(text):
    d, state = field()
    d.fill("Name", text)
    assert state.text == text
    assert text in d.texts()


def test_caret_selection_clipboard_and_undo():
    d, state = field("red fox")
    d.click("Name")
    for keys in ("ctrl+shift+left", "ctrl+x", "home", "ctrl+v", "space", "end", "backspace"):
        d.key(keys)
    assert state.text == "fox red"
    d.key("ctrl+z")
    assert state.text == "fox red "
    d.key("tab")
    d.type("next")
    assert state.other == "next"


def test_pasting_is_cut_to_one_line_and_to_the_limit():
    d, state = field(longest=8)
    d.fill("Name", "a\r\nb\0\x1bcdefghijk")
    assert state.text == "a bcdefg"


def test_several_lines():
    d, state = field("one\nthree", lines=True)
    d.click("Name")
    for keys in ("end", "up", "end", "enter", "x"):
        d.key(keys)
    assert state.text == "one\nx\nthree"


def test_a_field_that_is_not_live_gives_its_text_before_the_board_hears_the_click():
    d, state = field("old", live=False)
    heard = []
    d.screen.event = lambda event: event.type == pygame.MOUSEBUTTONDOWN and heard.append(state.text)
    d.click("Name")
    d.type("er")
    assert state.text == "old"
    d.click_at((900, 500))
    assert heard == ["older"]


@pytest.mark.parametrize("live", [False, True])
@pytest.mark.parametrize(
    ("typed", "value"), [("12", 12), ("2,5", 2.5), ("99", 20), ("−4", 1), ("nan", 5), ("1e999", 5), ("x", 5)]
)
def test_numbers(typed, value, live):
    state = SimpleNamespace(value=5)

    def paint(ui, box):
        state.value = ui.number(box.row(), "Height", state.value, 1, 20, whole=False, live=live)

    d = bench(paint)
    d.click("Height")
    d.type(typed)
    d.key("enter")
    assert state.value == value
    d.click("Less: Height" if value > 1 else "More: Height")
    assert abs(state.value - value) == 1


def test_a_long_dropdown_scrolls_and_searches():
    state = SimpleNamespace(value="Item 3")
    items = [f"Item {n}" for n in range(200)]
    d = bench(lambda ui, box: setattr(state, "value", ui.dropdown(box.row(), "Kit", state.value, items)))
    d.choose("Kit", "Item 150")
    assert state.value == "Item 150"
    d.click("Kit")
    d.type("item 77")
    d.key("enter")
    d.frames(2)
    assert state.value == "Item 77"
    d.click("Kit")
    d.click_at((900, 500))
    assert (d.ui.menu_open, kinds(d)) == (False, [])


def test_a_context_menu_opened_by_a_press_stays_open():
    done = []
    d = bench(lambda ui, box: None)
    entries = [Entry("Open", lambda: done.append(1)), None, Entry("Lock", refusal="No key.")]
    d.screen.event = lambda event: event.type == pygame.MOUSEBUTTONDOWN and d.ui.menu(entries)
    d.click_at((1275, 715), 3)
    assert d.refusal("Lock") == "No key."
    d.click("Open")
    assert done == [1]


def test_only_the_visible_rows_of_a_list_are_drawn():
    seen = set()
    d = bench(lambda ui, box: seen.update(index for index, _ in ui.rows(box.row(280), "log", 100_000)))
    assert seen == set(range(11))
    bar = d.spot("Scroll log").rect
    d.drag(bar.move(0, 3).midtop, bar.move(0, 50).midbottom)
    assert max(seen) == 99_999
    assert len(seen) < 50


def test_switches_and_sliders():
    state = SimpleNamespace(on=False, unit="in", tab="A", speed=0)

    def paint(ui, box):
        state.on = ui.toggle(box.row(), "Grid", state.on)
        state.unit = ui.segmented(box.row(), "Unit", state.unit, ["in", ("cm", "Centimetres")])
        state.tab = ui.tabs(box.row(), "Page", state.tab, "AB")
        state.speed = ui.slider(box.row(), "Speed", state.speed, 0, 10, 1)

    d = bench(paint)
    for label in ("Grid", "Centimetres", "B", "Speed"):
        d.click(label)
    assert vars(state) == {"on": True, "unit": "cm", "tab": "B", "speed": 5}


def test_a_dialog_keeps_input_from_the_screen():
    d, state = field()
    at, got = d.reach("Tape"), []
    d.app.show(Prompt("Rename", "New name", "old", got.append))
    d.frames(3)
    d.type("new")
    d.key("enter")
    d.app.show(Question("Sure?", "Really?", [("Yes", lambda: got.append("yes"))]))
    d.frames(3)
    d.click_at(at)
    d.key("m")
    d.key("esc")
    assert (got, state.fired, kinds(d), d.app.dialogs) == (["new"], 0, [], [])


def test_the_key_that_opens_a_question_does_not_answer_it():
    got = []
    d = bench(lambda ui, box: None)
    d.screen.event = lambda event: d.app.show(Question("Sure?", "", [("Yes", lambda: got.append(1))]))
    d.key("enter")
    assert (got, len(d.app.dialogs)) == ([], 1)


def test_right_to_left_text_is_edited_where_it_is_seen():
    d, state = field("שלום")
    d.click("Name")  # at the right of the word, which is where it begins
    d.key("left")
    d.type("א")
    assert state.text == "שאלום"


def test_a_word_can_stand_for_zero():
    state = SimpleNamespace(value=0)

    def paint(ui, box):
        state.value = ui.number(box.row(), "Limit", state.value, 0, 9, zero="None")

    d = bench(paint)
    assert d.sees("None")
    d.click("More: Limit")
    assert state.value == 1
    d.click("Limit")
    d.key("backspace")
    d.key("enter")
    assert state.value == 0 and d.sees("None")


def test_a_still_panel_is_drawn_only_when_it_may_have_changed():
    state = SimpleNamespace(drawn=0, fired=0, version=0, words="Old")

    def paint(ui, box):
        def draw(box):
            state.drawn += 1
            ui.panel(box)
            ui.label(box.row(), state.words)
            state.fired += ui.button(box.row(), "Tape", key="m")

        ui.still(box.row(100), "panel", state.version, draw)

    d = bench(paint)
    d.move((900, 500))
    drawn, picture = state.drawn, pygame.image.tobytes(d.ui.surface, "RGB")
    d.move((910, 510))
    assert state.drawn == drawn and d.sees("Old") and pygame.image.tobytes(d.ui.surface, "RGB") == picture
    d.key("m")
    d.click("Tape")
    assert state.fired == 2
    d.move((900, 500))
    state.words, state.version = "New", 1
    d.frames()
    assert d.sees("New")
    state.words = "Newer"
    d.frames(1, seconds=1.1)
    assert d.sees("Newer")


def test_an_aloof_panel_is_drawn_for_the_pointer_but_not_for_keys_or_clicks_elsewhere():
    drawn = []
    d = bench(lambda ui, box: ui.still(box.row(100), "panel", 1, drawn.append, aloof=True))
    d.move((900, 500))
    place, drawn[:] = drawn[0], []
    d.key("m")
    d.press()
    d.release()
    assert not drawn
    d.move(place.center)
    assert drawn


@pytest.mark.parametrize("size", [(1, 1), (3, 200), (40, 58), (40, 59), (90, 171)])
@pytest.mark.parametrize("radius", [0, 5])
def test_a_filled_box_has_its_border_and_nothing_else_at_any_height(size, radius):
    surface, box, red, blue = pygame.Surface((100, 210)), pygame.Rect((2, 3), size), (200, 0, 0), (0, 0, 200)
    rounded(surface, box, red, radius, blue)
    down = [surface.get_at((box.centerx, y))[:3] for y in range(box.top - 1, box.bottom + 1)]
    assert down == [(0, 0, 0), *[blue if y in (0, box.h - 1) else red for y in range(box.h)], (0, 0, 0)]
