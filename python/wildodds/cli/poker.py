"""The commands that ask about a poker game."""

import re
from typing import TYPE_CHECKING, Any

import click

import wildodds as wo
from wildodds.cli import options as shared
from wildodds.cli.answer import answers, given
from wildodds.cli.options import game_options, running

if TYPE_CHECKING:
    from wildodds import Game, Result


@click.command()
@game_options(seats=False)
@shared.long_run_options
@answers
def simulate(game: "Game", players: str | None, **options: Any) -> "Result":
    """The win table, and the weakest hand worth playing.

    A range such as --players 2-9 gives the break hand for each table size.

    \b
    Example:
      wildodds simulate --players 8 --decks 2 --hand-size 5 --wild 5
    """
    with running(**options) as keywords:
        if players is not None and re.search(r"\d\s*(-|–|\.\.|to|,)\s*\d", players):
            return wo.break_hands(game, players=players, **keywords)
        return wo.simulate(game.replace(**given(players=players)), **keywords)


@click.command()
@click.argument("hands", metavar="HAND...", nargs=-1, required=True)
@shared.board_option
@game_options()
@shared.backend_option
@answers
def rank(hands: tuple[str, ...], game: "Game", **options: Any) -> "Result":
    """Name each hand and say who wins.

    \b
    Example:
      wildodds rank "Ah Kh 5c 5d Qh" "9c 9d 9h 5s 2c" --wild 5
    """
    return wo.rank(hands, game, **given(**options))


@click.command()
@click.option("--seconds", metavar="N", help="How long to try. [default: 10]")
@click.option("--seed", metavar="N", help="[default: a new one]")
@click.option("--backend", metavar="NAME", help="[default: all that this processor has]")
@click.option("--case", metavar="TEXT", help="Repeat a counterexample that fuzz printed.")
@answers
def fuzz(**options: Any) -> "Result":
    """Test the engine against the slow, obvious oracle.

    The exit status is 1 if they disagree.

    \b
    Example:
      wildodds fuzz --seconds 2
    """
    with running(**options) as keywords:
        return wo.fuzz(**keywords)


COMMANDS = [simulate, rank, fuzz]
