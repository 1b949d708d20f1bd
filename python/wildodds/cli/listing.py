"""The commands by name. Each loads when it is used, so that none pays for another's imports."""

import importlib
import inspect
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import click

from wildodds.errors import note, quote


class Listed(NamedTuple):
    module: str
    summary: str


LISTED = {
    "simulate": Listed("poker", "The win table, and the weakest hand worth playing."),
    "starts": Listed("poker", "What to play and what to fold, on the first cards."),
    "sheet": Listed("poker", "One page of break hands for dealer's choice night."),
    "count": Listed("poker", "How often each hand is dealt, exactly."),
    "rank": Listed("poker", "Name each hand and say who wins."),
    "equity": Listed("poker", "Each seat's share of the pot. Plays hold'em unless told."),
    "range": Listed("ranges", "What a range holds, and how it hits a board."),
    "games": Listed("poker", "List the preset games and their rules."),
    "fuzz": Listed("poker", "Test the engine against the slow, obvious oracle."),
    "outs": Listed("draws", "The cards that improve a hand. Plays hold'em unless told."),
    "draw": Listed("draws", "Which cards to keep in draw poker."),
    "video-poker": Listed("draws", "The best hold, or a pay table's exact return."),
    "chance": Listed("formulas", "The chance that your outs arrive."),
    "long-run": Listed("formulas", "How long a rare thing takes to happen."),
    "pot": Listed("formulas", "Pot odds: call or fold."),
    "deck": Listed("formulas", "Odds for any deck of named groups, as in Magic."),
    "shoe": Listed("formulas", "What is left of a blackjack shoe, and its count."),
    "shell": Listed("shell", "A prompt like bpsim's: set up a game and type go."),
}


class _Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Click keeps the last of a flag that is given twice, and drops the others in silence."""
        values, _, in_order = self.make_parser(ctx).parse_args(list(args))
        for option in dict.fromkeys(in_order):
            repeated = in_order.count(option) > 1 and not option.multiple
            if repeated and (not getattr(option, "is_flag", False) or option.secondary_opts):
                flags = "/".join([*option.opts, *option.secondary_opts])
                last = quote(values[str(option.name)])
                note(f"{flags} is given more than once. Only the last counts: {last}.")
        return super().parse_args(ctx, args)


def command(name: str) -> Callable[[Callable[..., Any]], click.Command]:
    """Makes a listed command. Its help is its summary, and then the function's docstring."""

    def make(function: Callable[..., Any]) -> click.Command:
        text = f"{LISTED[name].summary}\n\n{inspect.getdoc(function)}"
        return click.command(name, _Command, help=text)(function)

    return make


class _Loaded(Mapping[str, click.Command]):
    def __getitem__(self, name: str) -> click.Command:
        module = importlib.import_module(f"wildodds.cli.{LISTED[name].module}")
        found: click.Command = getattr(module, name.replace("-", "_"))
        return found

    def __iter__(self) -> Iterator[str]:
        return iter(LISTED)

    def __len__(self) -> int:
        return len(LISTED)


class Commands(click.Group):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.commands = _Loaded()  # type: ignore[assignment]  # click only reads it

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(sorted((name, one.summary) for name, one in LISTED.items()))
