"""The options that commands share: the game, and how to sample it.

Every value goes to the library as the text that was typed, so there is one reader and one set of
messages for flags, files, the shell and Python.
"""

import functools
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

import click

from wildodds.cli.answer import given
from wildodds.cli.console import progress_bar

if TYPE_CHECKING:
    from wildodds.game.game import Game

Command = Callable[..., Any]

_GAME_FLAGS = {
    "players": ("N", "Seats at the table. [default: 2]"),
    "hand_size": ("N", "Each player's own cards. [default: 5]"),
    "decks": ("N", "52-card decks. [default: 1]"),
    "jokers": ("N", "Fully wild jokers."),
    "wild": ("CARDS", "Wild ranks, suits or cards: 5, '3,9', deuces, 'one-eyed jacks'."),
    "add": ("CARDS", "Add a card, or a rank in each suit."),
    "remove": ("CARDS", "Remove one copy of a card, or all of a rank or suit."),
    "double_ace_flush": ("", "A wild may copy a card in a flush. [default: with several decks]"),
    "board_size": ("N", "Shared cards."),
    "use_hole": ("N", "Play exactly this many own cards."),
    "bugs": ("N", "Jokers that are an ace, or complete a straight or flush."),
    "ranking": ("NAME", "high, ace-to-five, deuce-to-seven or high-low."),
    "order": ("MOVES", "Change the order of hands: 'flush>full_house'."),
    "natural_wins": ("", "Of equal hands, fewer wilds win."),
    "ace_below": ("RANK", "The ace also plays below this rank: 6 in short deck."),
    "cards_played": ("N", "Cards that make a hand, 3 to 5. [default: 5]"),
    "up_cards": ("PLACES", "Which own cards are dealt face up: 3-6. [default: as in stud]"),
    "wild_lowest": ("hand|hole", "Each player's lowest rank, or lowest down card, is wild."),
    "wild_board": ("N", "The rank of this shared card is wild."),
    "follow": ("RANK", "The rank dealt face up after this one is wild."),
    "extra_card": ("RANK", "This rank, face up, earns an extra card."),
    "name": ("TEXT", "A name for the game, to head the answer."),
}
_REPEATED = ("wild", "add", "remove", "order")


def read_game(name: str, /, **changes: Any) -> "Game":
    """A preset, or else a game file."""
    from wildodds.errors import note
    from wildodds.game.game import Game
    from wildodds.game.presets import NICKNAMES, PRESETS
    from wildodds.text.files import is_path
    from wildodds.text.values import snake_case

    known = snake_case(name) in {*map(snake_case, PRESETS), *NICKNAMES}
    if not known and is_path(name):
        return Game.load(name, **changes)
    if os.path.isfile(name):
        note(f"{name} was read as the preset. For the file of that name, write ./{name}")
    return Game.preset(name, **changes)


def _game(name: str | None, changes: dict[str, Any], default: str | None) -> "Game":
    from wildodds.game.game import Game

    if name is not None:
        return read_game(name, **changes)
    in_shell = click.get_current_context().obj or {}
    fields = in_shell | changes
    if default and not {"hand_size", "board_size"} & fields.keys():
        return Game.preset(default, **fields)
    return Game(**fields)


def game_options(*, default: str | None = None, seats: bool = True) -> Callable[[Command], Command]:
    """Adds the game's flags, and passes a `game`. Without `seats`, `players` is passed apart."""

    def decorate(function: Command) -> Command:
        @functools.wraps(function)
        def command(game: str | None, **options: Any) -> Any:
            typed = {field: options.pop(field) for field in _GAME_FLAGS}
            changes = {field: value for field, value in typed.items() if value not in (None, ())}
            if not seats:
                options["players"] = changes.get("players")
                if "players" in changes:
                    changes["players"] = 1  # the file's own seats need not fit
            return function(game=_game(game, changes, default), **options)

        for field, (metavar, text) in reversed(_GAME_FLAGS.items()):
            flag = field.replace("_", "-")
            if default and field == "hand_size":
                text = "Each player's own cards. [default: 2 and a board of 5, as in hold'em]"
            if metavar:
                option = click.option(
                    f"--{flag}", metavar=metavar, multiple=field in _REPEATED, help=text
                )
            else:
                option = click.option(f"--{flag}/--no-{flag}", default=None, help=text)
            command = option(command)
        text = "A preset (see 'wildodds games') or a TOML file. Flags override it."
        return click.option("--game", metavar="NAME|FILE", help=text)(command)

    return decorate


def options(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    return lambda function: functools.reduce(lambda f, add: add(f), reversed(decorators), function)


backend_option = click.option(
    "--backend", metavar="NAME", help="auto, scalar, or an instruction set: avx2, sse4.1, neon."
)
running_options = options(
    click.option("--threads", metavar="N", help="[default: all cores]"), backend_option
)
sampling_options = options(
    click.option(
        "--deals", metavar="N", help="How many deals to sample. [default: up to 5,000,000]"
    ),
    click.option("--seed", metavar="N", help="Repeats a sampled run. [default: a new one]"),
    running_options,
)
long_run_options = options(
    sampling_options,
    click.option("--precision", metavar="CHANCE", help="Deal until 95% margins are this: 0.1%."),
    click.option("--seconds", metavar="N", help="Deal for at most this long."),
    click.option("--scheduler", metavar="ADDRESS", help="Deal on a Dask cluster."),
)
board_option = click.option("--board", metavar="CARDS", multiple=True, help="Shared cards.")
dead_option = click.option(
    "--dead", metavar="CARDS", multiple=True, help="Cards seen to be out of play."
)
price_options = options(
    click.option("--pot", metavar="AMOUNT", help="The pot, with the bet that you face."),
    click.option("--call", metavar="AMOUNT", help="What it costs to call."),
)


@contextmanager
def running(scheduler: str | None = None, **typed: Any) -> Iterator[dict[str, Any]]:
    """The keywords for a library call that may take a while."""
    with ExitStack() as stack:
        if scheduler is not None:
            from wildodds.engine.cluster import dask_executor

            typed["executor"] = stack.enter_context(dask_executor(scheduler))
        yield given(progress=stack.enter_context(progress_bar()), **typed)
