import pickle
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Literal

import pytest
from pydantic import Field, field_validator

from tabletop.reading import Fault, FileError, Loose, Strict, check_format, match, read_bytes, read_toml, validate
from tabletop.words import fold


class Grip(StrEnum):
    ONE = "one-handed"
    TWO = "two-handed"


class Weapon(Strict):
    name: str
    reach: float = Field(1, gt=0)
    grip: Annotated[Grip, Loose] = Grip.ONE
    edge: Annotated[Literal["sharp", "very blunt"] | None, Loose] = None

    @field_validator("name")
    @classmethod
    def _not_banned(cls, name, info):
        if name in (info.context or ()):
            raise ValueError("is banned")
        return name


class Rack(Strict):
    weapon: tuple[Weapon, ...] = ()


@dataclass(frozen=True)
class Wound:
    limb: str
    depth: float = 0


def faults(call, *arguments):
    with pytest.raises(FileError) as caught:
        call(*arguments)
    return str(caught.value).splitlines()


def test_every_fault_comes_at_once_with_its_line_place_and_a_suggestion(tmp_path):
    path = tmp_path / "rack.toml"
    path.write_text(
        '[[weapon]]\nname = "Axe"\nraech = 2\n\n[[weapon]]\nreach = nan\ngrip = "two hand"\n'
        '[[weapon]]\nname = "Gun"\nreach = -1\n'
    )
    assert faults(validate, Rack, read_toml(path), "rack.toml", ["Gun"]) == [
        "rack.toml: line 3, weapon 1 (\"Axe\"), raech: unknown key 'raech'; did you mean 'reach'?",
        "rack.toml: line 5, weapon 2: 'name' is missing",
        "rack.toml: line 6, weapon 2, reach: must be a finite number, not nan",
        "rack.toml: line 7, weapon 2, grip: unknown grip 'two hand'; did you mean 'two-handed'?",
        'rack.toml: line 9, weapon 3 ("Gun"), name: is banned',
        'rack.toml: line 10, weapon 3 ("Gun"), reach: must be above 0, not -1',
    ]


def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path):
    path = tmp_path / "rack.toml"
    text = '[[weapon]]\r\nname = " Épée 剣 "\r\ngrip = " Two Handed"\r\nedge = "VERY_blunt"\r\n'
    path.write_bytes(text.encode("utf-8-sig"))
    expected = Weapon(name="Épée 剣", grip=Grip.TWO, edge="very blunt")
    assert validate(Rack, read_toml(path), path).weapon == (expected,)


def test_dataclasses_are_as_strict_as_models():
    assert validate(list[Wound], [{"limb": "arm"}], "save") == [Wound("arm")]
    assert faults(validate, Wound, {"limb": "arm", "dept": 1, "depth": float("inf")}, "save", None, "Ann") == [
        "save: Ann, depth: must be a finite number, not inf",
        "save: Ann, dept: unknown key 'dept'; did you mean 'depth'?",
    ]


def test_only_keys_of_the_same_table_are_suggested():
    assert faults(validate, Rack, {"nam": 1, "weapon": [{"name": "Axe", "weapons": 1}]}, "rack") == [
        "rack: weapon 1 (\"Axe\"), weapons: unknown key 'weapons'; choose from name, reach, grip, edge",
        "rack: nam: unknown key 'nam'; choose from weapon",
    ]


def test_names_match_loosely():
    assert fold(" E\u0301pe\u0301e-de_Cour ") == fold("épée de cour")
    assert match("LAS GUN", ["Lasgun", "Sword"], "weapon") == "Lasgun"
    with pytest.raises(ValueError, match=r"unknown weapon 'sord'; did you mean 'Sword'\?"):
        match("sord", ["Lasgun", "Sword"], "weapon")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"a = [1, 2", "cut off"),
        (b"a = 1\nb = = 2\n", "line 2, column 5"),
        ("a = “b”".encode(), "retype the left double quotation mark"),
        ("a =\u00a01".encode(), "retype the no-break space"),
        (b"a = 1\nname = '\xe9'", "line 2: not UTF-8"),
        ("a = 1".encode("utf-16"), "not UTF-8"),
        (b"a = " + b"[" * 100_000, "nested too deeply"),
        (b"a" + b".a" * 100_000 + b" = 1", "nested too deeply"),
        (b"a = " + b"9" * 10_000, "too many digits"),
        (b"\na = 0x" + b"f" * 10_000, "line 2: a number has too many digits"),
        (b"a = 1\rb = 2\r", "Unix or Windows line ends"),
        (b"```toml\na = 1\n```", "remove the ```"),
        (b"kind = wall", "text goes in quotes"),
        (b"[profiles.Street Gunner]", "a name with spaces or accents goes in quotes"),
        (b"height = 1,5", "a decimal takes a point"),
        (b"a = 1\na = 2\n", "given twice"),
        (b'name = "Yard\n', "a closing quote is missing"),
        (b'map = "C:\\Users"', "write / between folders"),
        (b"#" * (10 * 2**20 + 1), "the limit is 10 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_names_the_cause(tmp_path, content, cause):
    (tmp_path / "bad.toml").write_bytes(content)
    (line,) = faults(read_toml, tmp_path / "bad.toml")
    assert "bad.toml" in line
    assert cause in line


def test_missing_files_and_folders(tmp_path):
    assert "no such file" in faults(read_bytes, tmp_path / "none", 10)[0]
    assert "folder" in faults(read_bytes, tmp_path, 10)[0]


def test_formats():
    check_format({"format": 2}, 2, "map")
    assert "newer" in faults(check_format, {"format": 3}, 2, "map")[0]
    assert "whole number" in faults(check_format, {"format": "1"}, 2, "map")[0]


def test_an_error_is_plain_text_and_crosses_processes():
    error = pickle.loads(pickle.dumps(FileError("map", [Fault("a\nb", "\x1b[2J")])))
    assert str(error) == r"map: a\nb: \x1b[2J"
