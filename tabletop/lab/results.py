"""What a playtest came to: shares with their margins, and what they say of terrain, forces and going first."""

import math
from collections import Counter
from copy import copy, deepcopy
from dataclasses import asdict, dataclass, replace
from statistics import NormalDist
from typing import Any

import numpy as np
lazy from scipy.special import stdtrit

from tabletop.lab.arranging import teams_of
from tabletop.lab.findings import Finding
from tabletop.lab.grid import Floats, Grid
from tabletop.lab.playtest import TRACES, Played, Playtest
from tabletop.words import capitalised, counted, possessive

Z = NormalDist().inv_cdf(0.975)
# Findings come three at a time, so each gets a third of the 5% chance of a false alarm.
SURE = 1 - 0.025 / 3
Z_SURE = NormalDist().inv_cdf(SURE)
FEW = 30  # games
VAGUE = 0.3  # an interval this wide is no evidence of balance


@dataclass(frozen=True, slots=True)
class Share:
    """So many games of so many, with the 95% Wilson interval."""

    count: int
    of: int
    share: float
    low: float
    high: float

    @classmethod
    def among(cls, count: int, of: int) -> Share:
        if not of:
            return cls(0, 0, 0.0, 0.0, 1.0)
        middle = (count + Z * Z / 2) / (of + Z * Z)
        margin = Z * math.sqrt(count * (of - count) / of + Z * Z / 4) / (of + Z * Z)
        return cls(count, of, *(round(share, 4) + 0.0 for share in (count / of, middle - margin, middle + margin)))

    @property
    def uneven(self) -> bool:
        return not self.low <= 0.5 <= self.high

    @property
    def surely_uneven(self) -> bool:
        """Even as one of three questions asked of the same games. The half game corrects for counts being whole."""
        return abs(self.count - self.of / 2) - 0.5 > Z_SURE * math.sqrt(self.of) / 2

    def __str__(self) -> str:
        return f"{self.share:.0%} ({self.low:.0%} to {self.high:.0%})"


class Results:
    """The games so far. A failed game counts toward no share or mean."""

    def __init__(self, playtest: Playtest) -> None:
        self.playtest = playtest
        self.board = playtest.encounter.board
        self.teams = list(dict.fromkeys(teams_of(playtest.encounter.game.setup).values()))
        self.grid = Grid.over(self.board.size)
        self.played: list[Played] = []
        self.failures: list[Played] = []
        self.against: Results | None = None  # the same seeds on another layout
        self._counts = {name: np.zeros(self.grid.shape) for name in TRACES}
        self._tally = Counter[tuple[str, bool, str]]()  # by winner, whether swapped, and who went first
        self._rounds = Counter[int]()
        self.unfinished = 0  # the draws that were stopped for lasting too long

    def add(self, game: Played) -> None:
        for name, cells in game.traces.items():
            np.add.at(self._counts[name].reshape(-1), cells, 1)
        self.played.append(game := replace(game, traces={}, save=b""))
        if game.error:
            self.failures.append(game)
        else:
            self._tally[game.winner, game.swapped, game.first] += 1
            self._rounds[game.rounds] += 1
            self.unfinished += game.unfinished

    def so_far(self) -> Results:
        """A copy that later games don't change."""
        twin = copy(self)
        for name in ("played", "failures", "_tally", "_rounds"):
            setattr(twin, name, copy(getattr(self, name)))
        twin._counts, twin.against = deepcopy(self._counts), self.against and self.against.so_far()
        return twin

    @property
    def games(self) -> int:
        return len(self.played)

    @property
    def wins(self) -> dict[str, int]:
        return {team: sum(n for key, n in self._tally.items() if key[0] == team) for team in self.teams}

    @property
    def draws(self) -> int:
        return self._tally.total() - sum(self.wins.values())

    @property
    def mean_rounds(self) -> float:
        return sum(rounds * n for rounds, n in self._rounds.items()) / max(self._rounds.total(), 1)

    @property
    def rounds(self) -> dict[int, int]:
        """How many games lasted each number of rounds."""
        return {n: self._rounds[n] for n in range(min(self._rounds, default=1), max(self._rounds, default=0) + 1)}

    @property
    def win_rates(self) -> dict[str, Share]:
        return {team: Share.among(wins, self._tally.total()) for team, wins in self.wins.items()}

    @property
    def as_staged(self) -> dict[str, Share]:
        """Win rates in the games in which each side started in its own place."""
        games = Counter[str]()
        for (winner, swapped, _), n in self._tally.items():
            games[winner] += n * (not swapped)
        return {team: Share.among(games[team], games.total()) for team in self.teams}

    @property
    def forces(self) -> dict[str, Share]:
        """Each side's share of the games that somebody won."""
        return {team: Share.among(wins, sum(self.wins.values())) for team, wins in self.wins.items()}

    @property
    def ends(self) -> dict[str, Share]:
        """The share won from each side's starting place, whoever started there. Empty without swapping."""
        if not self.playtest.swaps:
            return {}
        won = [((winner == self.teams[0]) != swapped, n) for (winner, swapped, _), n in self._tally.items() if winner]
        first, decided = sum(n for is_first, n in won if is_first), sum(n for _, n in won)
        return {self.teams[0]: Share.among(first, decided), self.teams[1]: Share.among(decided - first, decided)}

    @property
    def going_first(self) -> Share:
        won = [(winner == first, n) for (winner, _, first), n in self._tally.items() if winner and first]
        return Share.among(sum(n for led, n in won if led), sum(n for _, n in won))

    def heat(self, name: str) -> Floats:
        """How often a game it happened in each cell; NaN for never."""
        counts = self._counts[name]
        return np.where(counts > 0, counts / max(self._tally.total(), 1), np.nan)

    def a_game(self, name: str) -> float:
        return float(self._counts[name].sum()) / max(self._tally.total(), 1)

    def findings(self) -> list[Finding]:
        found = [
            Finding("failure", f"Game {game.number} (seed {game.seed}) failed: {game.error}", "bad")
            for game in self.failures[:10]
        ]
        decided = counted(sum(self.wins.values()), "decided game")
        if self.ends and any(self.wins.values()):
            end, share = max(self.ends.items(), key=lambda pair: pair[1].share)
            text = f"whoever started at {possessive(end)} end won {share} of {decided}"
            found.append(
                _lean("terrain", share, f"The terrain favours {possessive(end)} end", "Neither end has an edge", text)
            )
        if any(self.wins.values()) and len(self.teams) == 2:
            team, share = max(self.forces.items(), key=lambda pair: pair[1].share)
            edge = f"{possessive(team)} force is the stronger" if self.ends else f"As staged, the edge is with {team}"
            even = f"Neither {'force' if self.ends else 'side'} has an edge"
            found.append(_lean("forces", share, edge, even, f"{team} won {share} of {decided}"))
            if self.ends and (share := self.going_first).of:
                edge, even = f"Going first {'helps' if share.share > 0.5 else 'hurts'}", "Going first gives no edge"
                found.append(_lean("first", share, edge, even, f"the side that acted first won {share}"))
        if self._rounds:
            span = f"from {min(self._rounds)} to {max(self._rounds)}"
            found.append(Finding("length", f"A game lasts {self.mean_rounds:.1f} rounds on average, {span}.", "info"))
        if self.unfinished:
            text = f"{counted(self.unfinished, 'game')} reached no result, and so ended as a draw."
            found.append(Finding("unfinished", text, "warning"))
        return found

    def differences(self) -> dict[str, dict[str, float]]:
        """The other layout less this one, over the seeds that both finished, with margins that hold together at 95%."""
        theirs = self.against.played if self.against else []
        pairs = [(a, b) for a, b in zip(self.played, theirs, strict=False) if not (a.error or b.error)]
        if len(pairs) < 2:
            return {}

        def measures(game: Played) -> dict[str, float]:
            home = bool(game.winner) and (game.winner == self.teams[0]) != game.swapped
            return {"rounds": game.rounds, "first_end_wins": home, "draws": not game.winner}

        both = [(measures(a), measures(b)) for a, b in pairs]
        return {key: _change([b[key] - a[key] for a, b in both]) for key in both[0][0]}

    def comparison(self) -> list[Finding]:
        found = []
        for key, figures in self.differences().items():
            assert self.against is not None
            change, margin, games = figures["change"], figures["margin"], int(figures["games"])
            if key == "rounds":
                what, size, error = "a game's length was", f"{abs(change):.1f} rounds", f"{margin:.1f}"
            else:
                what = "draws were" if key == "draws" else f"wins from {possessive(self.teams[0])} end were"
                size, error = f"{abs(change) * 100:.0f} points", f"{margin * 100:.0f}"
            text = f"{what} {'down' if change < 0 else 'up'} {size}" if change else f"{what} the same"
            if abs(change) > margin:
                text += f" (± {error}) over {games:,} games, which is more than chance explains"
            elif games < FEW:
                text += f", but {games} games are too few to tell{' that from chance' if change else ''}"
            else:
                text += f" (± {error}){', which may be chance' if change else ''}"
            found.append(Finding(key, f"On {self.against.board.name or 'the other layout'}, {text}.", "info", change))
        return found

    def to_json(self) -> dict[str, Any]:
        def shares(by_team: dict[str, Share]) -> dict[str, Any]:
            return {team: asdict(share) for team, share in by_team.items()}

        report = {
            "name": self.playtest.encounter.plan.name,
            "ruleset": self.playtest.encounter.rules.name,
            "seed": self.playtest.seed,
            "games": self.games,
            "games_asked": self.playtest.games,
            "wins": self.wins,
            "draws": self.draws,
            "unfinished": self.unfinished,
            "failures": [{"game": game.number, "seed": game.seed, "error": game.error} for game in self.failures],
            "mean_rounds": round(self.mean_rounds, 3),
            "rounds": self.rounds,
            "swapped": self.playtest.swaps,
            "win_rates": shares(self.win_rates),
            "as_staged": shares(self.as_staged),
            "forces": shares(self.forces),
            "ends": shares(self.ends),
            "going_first": asdict(self.going_first),
            "a_game": {name: round(self.a_game(name), 3) for name in TRACES if name != "walks"},
            "findings": [finding.to_json() for finding in (*self.findings(), *self.comparison())],
        }
        return report | ({"against": self.against.to_json(), "differences": self.differences()} if self.against else {})


def _change(steps: list[float]) -> dict[str, float]:
    """The mean of paired differences, with Student's margin."""
    # A step each way is added to the spread, or a few games that happened to agree would claim certainty.
    error = np.std([*steps, -1, 1], ddof=1) / math.sqrt(games := len(steps))
    margin = float(stdtrit(games - 1, SURE) * error)
    return {"change": round(sum(steps) / games, 4), "margin": round(margin, 4), "games": games}


def _lean(key: str, share: Share, edge: str, even: str, figures: str) -> Finding:
    if share.surely_uneven:
        return Finding(key, capitalised(f"{edge}: {figures}."), "warning", share.share)
    if share.uneven:
        return Finding(key, f"A lean that may be chance, so play more games: {figures}.", "info", share.share)
    if share.high - share.low > VAGUE:
        return Finding(key, f"Too few games to tell: {figures}.", "info", share.share)
    return Finding(key, f"{even} that these games can show: {figures}.", "good", share.share)
