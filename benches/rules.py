"""What a rule costs: win tables of games with house rules, beside the plain game of their size.

As a script, it draws random games from every field, and prints the ten slowest, and then
the ten slowest kinds of Omaha.
"""

import contextlib
import json
import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any

import click

import wildodds as wo
from harness import Bench, expect, run
from wildodds.cards.categories import CATEGORIES
from wildodds.cards.notation import RANKS
from wildodds.game.fields import FIELDS, RANKINGS, SPLITS, as_typed, changed_fields

SIZES = [
    *(wo.Game(hand_size=size) for size in (5, 7, 7, 9)),
    *(wo.Game(hand_size=size, board_size=5) for size in (2, 2, 3)),
    *(wo.Game(hand_size=size, board_size=5, use_hole=2) for size in (4, 4, 5, 6)),
]
# For each field, a random value of it, with any other field that it cannot do without.
RULES: dict[str, Callable[[random.Random], dict[str, Any]]] = {
    "decks": lambda r: {"decks": r.choice([2, 2, 3, 6])},
    "jokers": lambda r: {"jokers": r.randint(1, 4)},
    "bugs": lambda r: {"bugs": r.randint(1, 2)},
    "wild": lambda r: {"wild": r.sample(RANKS, r.randint(1, 2))},
    "add": lambda r: {"add": [r.choice(RANKS)]},
    "remove": lambda r: {"remove": [r.choice(RANKS)]},
    "double_ace_flush": lambda _: {"double_ace_flush": True, "jokers": 2},
    "boards": lambda r: {"boards": r.randint(2, 3)},
    "lines": lambda r: {"lines": [sorted(r.sample(range(1, 6), 3)) for _ in range(2)]},
    "use_hole": lambda r: {"use_hole": r.choice([1, 2, 3, "0-1", "0-2", "1-2", "1-3", "2-3"])},
    "ranking": lambda r: {"ranking": r.choice(list(RANKINGS))},
    "split": lambda r: {"split": r.choice(list(SPLITS))},
    "order": lambda r: {"order": ">".join(r.sample(CATEGORIES, r.choice([2, 2, 3, 10])))},
    "natural_wins": lambda r: {"natural_wins": True, "wild": [r.choice(RANKS)]},
    "ace_below": lambda _: {"ace_below": "6", "remove": "2-5"},
    "cards_played": lambda r: {"cards_played": r.randint(3, 4)},
    "up_cards": lambda _: {"up_cards": [2], "wild_lowest": "hole"},
    "wild_lowest": lambda r: {"wild_lowest": r.choice(["hand", "hole"])},
    "wild_board": lambda r: {"wild_board": r.randint(1, 5)},
    "follow": lambda r: {"follow": r.choice(RANKS)},
    "extra_card": lambda r: {"extra_card": r.choice(RANKS)},
}
# The size is the plain game's too, and draws.py times the draws.
_NO_RULES = {"name", "players", "hand_size", "board_size", "draw_rounds", "max_discards"}
_SECONDS = 0.03


def _cost(game: wo.Game) -> float:
    """Nanoseconds of processor time for a hand, on each of its boards and lines."""
    deals = 20_000
    while True:
        started = time.process_time()
        table = wo.simulate(game, deals=deals, threads=1)
        seconds = time.process_time() - started
        expect(table.hands, deals * game.players)
        if seconds > _SECONDS:
            return 1e9 * seconds / (table.hands * game.boards * (len(game.lines) or 1))
        deals = int(deals * 1.5 * _SECONDS / seconds)


def _beside(game: wo.Game, plain: wo.Game, target: float) -> Bench:
    fields = as_typed(changed_fields(game)).items()
    name = "`" + " ".join(f"{field}={json.dumps(value)}" for field, value in fields) + "`"
    return Bench(name, "ns", partial(_cost, game), target, partial(_cost, plain), "plain", rounds=5)


def house_rules() -> Iterator[Bench]:
    five, seven = wo.Game(players=8, decks=2, wild=5), wo.Game(players=6, hand_size=7, wild=7)
    stud, omaha = seven.replace(wild=[]), wo.Game(players=6, hand_size=4, board_size=5, use_hole=2)
    for plain, rule, target in [
        (five, {"natural_wins": True}, 0.5),
        (seven, {"natural_wins": True}, 0.5),
        (seven, {"order": "two_pair>three_of_a_kind"}, 0.4),
        (stud, {"ranking": "deuce-to-seven"}, 0.25),
        (omaha, {"wild": 2}, 0.25),
        (omaha, {"decks": 2}, 0.4),
    ]:
        yield _beside(plain.replace(**rule), plain, target)


def _games(rules: int, seed: int) -> Iterator[tuple[wo.Game, wo.Game]]:
    """Games with so many rules, each with its plain game."""
    expect({*RULES, *_NO_RULES}, {*FIELDS})
    chance = random.Random(seed)
    while True:
        plain = chance.choice(SIZES).replace(players=chance.randint(4, 5))
        fields = {}
        for field in chance.sample(list(RULES), rules):
            fields |= RULES[field](chance)
        with contextlib.suppress(wo.WildoddsError):
            if (game := plain.replace(**fields)) != plain:
                wo.simulate(game, deals=1)
                yield game, plain


@click.command(help=__doc__)
@click.option("--games", default=300, help="How many to time.")
@click.option("--rules", default=1, help="How many rules each has.")
@click.option("--seed", default=0)
@click.option("--show", default=10, help="How many to print in each list.")
def main(games: int, rules: int, seed: int, show: int) -> None:
    drawn = dict(islice(_games(rules, seed), games))
    plains = {plain: _cost(plain) for plain in set(drawn.values())}
    print("| Game | A hand | Times the plain game | Target |\n|---|---|---|---|")
    for most in (4, 6):
        kind = [game for game, plain in drawn.items() if most == (6 if plain.use_hole else 4)]
        # One timing finds the slow games, and more of them settle the order.
        slowest = sorted(kind, key=lambda game: plains[drawn[game]] / _cost(game))[: 2 * show]
        figures = [run(_beside(game, drawn[game], 1 / most)) for game in slowest]
        for figure in sorted(figures, key=lambda figure: figure.ratio or 0)[:show]:
            times = 1 / (figure.ratio or 1)
            print(f"| {figure.bench.name} | {figure.ours:.1f} ns | {times:.1f}× | {most}× |")


if __name__ == "__main__":
    main()
