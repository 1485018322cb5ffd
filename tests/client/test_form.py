from tabletop.client.form import Form
from tabletop.client.sheet import draw_sheet
from tabletop.rules.core import BODY, Diagram, Fact, Listing, Region, SheetView, Stats, Track
from tabletop.rules.core.fields import Flag, Item, Number, Pick, Picks, PointField, Text
from tests.client.stages import bench

PARTS = Diagram("Body", tuple(Region(part, part.title(), box) for part, box in BODY.items()))
KIT = tuple(Item(f"kit{n}", f"Kit {n}") for n in range(30))
FIELDS = (
    Pick("part", "Aim at", (Item("head", "The head"), Item("left arm", "An arm", refusal="In cover.")), diagram=PARTS),
    Pick("mode", "Mode", (Item("one", "Single"), Item("many", "Burst")), "one"),
    Picks("kit", "Kit", KIT, most=3, repeats=True),
    Picks("skills", "Skills", (Item("a", "Aim"), Item("b", "Brawl")), most=1),
    Number("shots", "Shots", 1, 6, 1),
    Flag("run", "Run"),
    Text("name", "Name"),
    Text("story", "Story", longest=2000),
    PointField("at", "Where"),
)


def showing(form):
    def paint(ui, box):
        with ui.scroll(box, "form") as rows:
            form.draw(ui, rows)

    return bench(paint)


def test_every_kind_of_field_is_filled_with_the_mouse():
    d = showing(form := Form(FIELDS))
    assert d.refusal("Left Arm") == "In cover."
    for label in ("Head", "Burst", "Add to kit", "Kit 25", "Another Kit 25", "Add to kit", "Kit 2", "Brawl", "Run"):
        d.click(label)
    assert d.refusal("Add to kit") == "At most 3."
    for label in ("Remove Kit 2", "More: Shots"):
        d.click(label)
    d.fill("Name", "Ann")
    assert form.values == {
        "part": "head", "mode": "many", "kit": ("kit25", "kit25"), "skills": ("b",), "shots": 2, "run": True,
        "name": "Ann", "story": "",
    }  # fmt: skip


def test_refitting_keeps_what_was_set_and_is_still_allowed():
    form = Form(FIELDS, {"mode": "many", "kit": ("kit1", "kit20"), "at": (1.0, 2.0, 0.0)})
    fewer = (Pick("mode", "Mode", (Item("one", "Single"),), "one"), Picks("kit", "Kit", KIT[:5]))
    form.refit((*fewer, Number("shots", "Shots", 2, 6, 2), FIELDS[-1]))
    assert form.values == {"mode": "one", "kit": ("kit1",), "shots": 2, "at": (1.0, 2.0, 0.0)}


def test_a_sheet_shows_everything_and_hints_on_hover():
    long = "a value that is far too long to share a row with its own label"
    sections = (Stats("Stats", (Fact("AGI", "7", hint="Agility"),)), Track("Blood", 2, 50), PARTS)
    sheet = SheetView("Cadet", (*sections, Listing("Kit", (Fact("Rifle", long),))))
    d = bench(lambda ui, box: draw_sheet(ui, box, sheet))
    assert all(map(d.sees, ("AGI", "2/50", long)))
    assert not d.sees("Agility")
    d.move((60, 90))
    d.frames(2, 0.4)
    assert d.sees("Agility")


def test_random_input_leaves_legal_values():
    d = showing(form := Form(FIELDS))
    d.monkey(1, 200)
    for field in FIELDS[1:-1]:
        field.settle(None, form.values[field.id])


def test_a_wide_form_shows_a_dozen_choices_as_switches():
    form = Form((Picks("kit", "Kit", KIT[:12], most=2),))
    d = bench(lambda ui, box: form.draw(ui, ui.window.inset(20)))
    for label in ("Kit 11", "Kit 0"):
        d.click(label)
    assert form.values == {"kit": ("kit11", "kit0")}
