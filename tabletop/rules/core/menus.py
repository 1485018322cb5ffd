"""The options of a long menu, built a section at a time: in a batch game, a bot looks at few of them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

lazy from tabletop.rules.core.game import AnyGame
lazy from tabletop.rules.core.requests import Option


def verb_of(id: str) -> str:
    return id.partition(" ")[0]


def by_verb[K](sections: Mapping[K, str]) -> dict[str, K]:
    """Given each section, in order, with the verbs (first words) of the ids that it may hold."""
    return {verb: section for section, verbs in sections.items() for verb in verbs.split()}


class Options(Sequence["Option"]):
    """In a quiet game a section is built when first asked for, so the menu holds only while its choice is pending."""

    def __init__[K](
        self,
        game: AnyGame,
        sections: Mapping[str, K],
        build: Callable[[K], Iterable[Option]],
        order: Callable[[Option], Any] = lambda option: 0,
    ) -> None:
        self._sections: Mapping[str, Any] = sections
        self._build: Callable[[Any], Iterable[Option]] = build
        self._order = order
        self._built: dict[object, list[Option]] = {}
        self._all: list[Option] | None = None
        if not game.quiet:
            self._listed()

    def _section(self, section: object) -> list[Option]:
        if section not in self._built:
            self._built[section] = list(self._build(section))
        return self._built[section]

    def _listed(self) -> Sequence[Option]:
        if self._all is None:
            sections = map(self._section, dict.fromkeys(self._sections.values()))
            self._all = sorted((*section for section in sections), key=self._order)
            lost = [option.id for option in self._all if not self.find(option.id)]
            assert not lost, f"no section has the verb of {lost}"
        return self._all

    def __iter__(self) -> Iterator[Option]:
        return iter(self._listed())

    def __len__(self) -> int:
        return len(self._listed())

    def __getitem__(self, index: Any) -> Any:
        return self._listed()[index]

    def find(self, id: str) -> Option | None:
        section = self._sections.get(verb_of(id))
        for option in () if section is None else self._section(section):
            if option.id == id:
                return option
        return None

    def allows(self, id: str) -> bool:
        option = self.find(id)
        return option is not None and not option.refusal
