"""`games`: the presets, each with its rules in a line."""

from dataclasses import dataclass
from typing import Any

from wildodds.game.game import Game
from wildodds.game.presets import PRESETS
from wildodds.results.report import Report, Table
from wildodds.results.result import Result


@dataclass(frozen=True, kw_only=True)
class Listing:
    name: str
    rules: str
    game: Game


@dataclass(frozen=True, kw_only=True, repr=False)
class Games(Result):
    """The games that `Game.preset` and `--game` know by name."""

    _kind = "games"

    games: tuple[Listing, ...]

    def to_records(self) -> list[dict[str, Any]]:
        return [{"name": listing.name, "rules": listing.rules} for listing in self.games]

    def _report(self) -> Report:
        rows = [[listing.name, listing.rules] for listing in self.games]
        return Report(
            "Games for --game and Game.preset",
            [
                Table(["Name", "Rules"], rows, align="<<", wrap=True),
                "Everyone stays in, so a table that needs more cards than the deck has is refused.",
            ],
        )


def games() -> Games:
    """The presets. Where homes differ, the rules say which version this is."""
    listings = (
        Listing(name=name, rules=p.rules, game=Game.preset(name)) for name, p in PRESETS.items()
    )
    return Games(games=tuple(listings))
