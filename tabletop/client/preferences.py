"""What the window remembers from one run to the next."""

from contextlib import suppress
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from tabletop.files.writing import write_atomically
from tabletop.paths import user_folder
from tabletop.reading import FileError

FILE = "preferences.json"


class Preferences(BaseModel):
    ui_scale: float | None = Field(None, ge=0.5, le=4)  # None follows the window's size
    animation_speed: float = Field(1.0, ge=0)
    seen: set[str] = Field(default_factory=set)  # hints
    extra: dict[str, Any] = Field(default_factory=dict)  # a screen's own, as plain JSON

    @classmethod
    def load(cls) -> Preferences:
        try:
            return cls.model_validate_json((user_folder() / FILE).read_bytes())
        except OSError, ValidationError:
            return cls()

    def save(self) -> None:
        # Not worth interrupting a game for.
        with suppress(OSError, FileError):
            write_atomically(user_folder() / FILE, self.model_dump_json(indent=2).encode())
