"""The commands that ask about a poker game."""

import re
from typing import Any

import click

import wildodds as wo
from wildodds.cli import options as shared
from wildodds.cli.answer import answers, given
from wildodds.cli.listing import command
from wildodds.cli.options import flag, game_options, run_options, running
from wildodds.cli.ranges import top_against_option, with_files_read
from wildodds.engine.options import OPTIONS, LongSampling, Sampling


@command("simulate")
@click.option("--every-cell", is_flag=True, help="Seek out rare cells, until each is within 0.5%.")
@game_options(seats=False, named=True)
@run_options(LongSampling)
@answers
def simulate(game: "wo.Game", players: str | None, **options: Any) -> "wo.Result":
    """
    A range such as --players 2-9 gives the break hand for each table size.

    \b
    Example:
      wildodds simulate --players 8 --decks 2 --hand-size 5 --wild 5
    """
    with running(**options) as keywords:
        if players is not None and re.search(r"\d\s*(-|–|\.\.|to|,)\s*\d", players):
            return wo.break_hands(game, players=players, **keywords)
        return wo.simulate(game, **given(players=players), **keywords)


@command("starts")
@click.option(
    "--cards", metavar="N", help="The cards of a start. [default: 3 in stud, or else all]"
)
@click.option("--hand", metavar="CARDS", multiple=True, help="Say where this start stands.")
@game_options(default="holdem", named=True)
@run_options(LongSampling)
@answers
def starts(game: "wo.Game", **options: Any) -> "wo.Result":
    """
    Each starting hand's share of the pot if everyone stays in. Plays hold'em unless told.

    \b
    Example:
      wildodds starts dr-pepper --players 6 --hand "As Ah Kd"
    """
    with running(**options) as keywords:
        return wo.starts(game, **keywords)


@command("sheet")
@click.argument("games", metavar="GAME...", nargs=-1, required=True)
@click.option("--players", metavar="SIZES", help="Table sizes. [default: 4-8]")
@run_options(LongSampling)
@answers
def sheet(games: tuple[str, ...], **options: Any) -> "wo.Result":
    """
    Each game is a preset or a file. --output tonight.html prints on one sheet.

    \b
    Example:
      wildodds sheet dr-pepper baseball --players 5-6
    """
    with running(**options) as keywords:
        return wo.sheet(games, **keywords)


@command("rank")
@click.argument("hands", metavar="HAND...", nargs=-1, required=True)
@shared.board_option
@game_options()
@flag("backend", OPTIONS["backend"])
@answers
def rank(hands: tuple[str, ...], game: "wo.Game", **options: Any) -> "wo.Result":
    """
    \b
    Example:
      wildodds rank "Ah Kh 5c 5d Qh" "9c 9d 9h 5s 2c" --wild 5
    """
    return wo.rank(hands, game, **given(**options))


@command("fuzz")
@click.option("--seconds", metavar="N", help="How long to try. [default: 10]")
@click.option("--seed", metavar="N", help="[default: a new one]")
@click.option("--backend", metavar="NAME", help="[default: all that this processor has]")
@click.option("--case", metavar="TEXT", help="Repeat a counterexample that fuzz printed.")
@answers
def fuzz(**options: Any) -> "wo.Result":
    """
    The exit status is 1 if they disagree.

    \b
    Example:
      wildodds fuzz --seconds 2
    """
    with running(**options) as keywords:
        return wo.fuzz(**keywords)


@command("count")
@click.option("--by-rank", is_flag=True, help="Print every cell, not only the categories.")
@click.option("--distinct", is_flag=True, help="Count the distinct hand values.")
@click.option("--list", "list_values", is_flag=True, help="List them, best first.")
@click.option("--explain", is_flag=True, help="Derive the five-card counts.")
@game_options(named=True)
@run_options(Sampling)
@answers
def count(game: "wo.Game", **options: Any) -> "wo.Result":
    """
    The few games with too many deals to count, such as Big O, are sampled, and say so.

    \b
    Example:
      wildodds count --jokers 1
    """
    with running(**options) as keywords:
        return wo.frequencies(game, **keywords)


@command("equity")
@click.argument("hands", metavar="HAND_OR_RANGE...", nargs=-1, required=True)
@shared.board_option
@shared.dead_option
@click.option("--keep", metavar="CARDS", help="In a draw game, seat 1's first hold, or 'none'.")
@click.option("--exact/--no-exact", default=None, help="[default: if it takes about a second]")
@click.option("--grid", is_flag=True, help="Draw each range as the 13 by 13 grid.")
@click.option(
    "--by", metavar="WHAT", help="Break seat 1's equity down by combo, class, or the next card."
)
@top_against_option
@shared.price_options
@game_options(default="holdem", seats=False)
@run_options(LongSampling)
@answers
def equity(hands: tuple[str, ...], game: "wo.Game", **options: Any) -> "wo.Result":
    """
    A seat is whole or partial cards, a range, or 'random'. --players fills the other seats at
    random. @FILE reads a range from a file, and @- from standard input.

    \b
    Example:
      wildodds equity AsKs "QQ+,AKo" --board "2c 7d Jh"
    """
    with running(**options) as keywords:
        return wo.equity(with_files_read(hands), game, **keywords)


@command("games")
@answers
def games() -> "wo.Result":
    """
    \b
    Example:
      wildodds games
    """
    return wo.games()
