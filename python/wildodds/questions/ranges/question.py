"""`describe_range`: what a range holds, and how it hits a board."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Unpack

from wildodds.cards.notation import NAMES, Cards, gapped, names, read_cards
from wildodds.engine.boards import read_board
from wildodds.engine.known_cards import read_deal, read_seat, unseen
from wildodds.engine.options import Running, takes
from wildodds.engine.running import Run
from wildodds.errors import WildoddsError, quote
from wildodds.game.compiling import dealing_of, shares_of
from wildodds.game.game import HOLDEM, Game, GameLike, game_or
from wildodds.questions.ranges.answer import RangeDescription
from wildodds.questions.ranges.combos import Combo, dealable_in, ways, weights_of
from wildodds.questions.ranges.grid import class_weights
from wildodds.questions.ranges.on_board import DRAWS, PAIRS, Board
from wildodds.questions.ranges.range import AnyRange, read_range
from wildodds.questions.ranges.short_form import short_form
from wildodds.questions.ranges.top_hands import read_top_against


def _totals(keys: Iterable[str], found: Iterable[tuple[str, float]]) -> dict[str, float]:
    weights: dict[str, list[float]] = {key: [] for key in keys}
    for key, weight in found:
        weights[key].append(weight)
    return {key: math.fsum(each) for key, each in weights.items()}


def _blockers(held: Mapping[Combo, float], left: Sequence[int]) -> dict[str, float]:
    """Most first. Each copy of a card is in an equal part of the hands that have that card."""
    taken = _totals(
        (NAMES[card] for card in reversed(range(len(left))) if left[card]),
        ((NAMES[card], weight / left[card]) for combo, weight in held.items() for card in combo),
    )
    return dict(sorted(taken.items(), key=lambda item: -item[1]))


def _hits(game: Game, board: Board, held: Mapping[Combo, float]) -> dict[str, Any]:
    hands = [(combo, board.made(combo), weight) for combo, weight in held.items()]
    categories = shares_of(game)[0].ranking.categories
    hits: dict[str, Any] = {"made": _totals(categories, ((v.category, w) for _, v, w in hands))}
    if board.has_pairs:
        pairs = ((board.kind_of_pair(v), w) for _, v, w in hands if v.category == "one_pair")
        hits["pairs"] = _totals(PAIRS, pairs)
    if board.has_draws:
        hits["draws"] = _totals(DRAWS, ((d, w) for c, v, w in hands for d in board.draws(c, v)))
    if game.ranking == "high-low":
        hits["made_low"] = math.fsum(w for combo, _, w in hands if board.has_low(combo))
    return hits


def _check(game: Game, has_board: bool) -> None:
    dealing = dealing_of(game)
    if game.hand_size != 2:
        raise WildoddsError(
            f"range is for games whose hand_size is 2, not {game.hand_size}. Set game or hand_size."
        )
    if has_board and game.boards > 1:
        raise WildoddsError(
            "range describes one board. Set boards to 1, and give the other boards' cards as dead."
        )
    if has_board and dealing.face_up and (dealing.seats_interact or dealing.wild_lowest == "hole"):
        raise WildoddsError(
            "In this game a hand depends on which cards are face up, which a range does not say. "
            "Leave out the board, or use equity."
        )


@takes(Running)
def describe_range(
    hands: AnyRange,
    game: GameLike = None,
    *,
    board: Cards = (),
    dead: Cards = (),
    top_against: int = 1,
    **options: Unpack[Running],
) -> RangeDescription:
    """What a range holds: its size, its short form, and the cards that block it most.

    With a board, also its made hands, kinds of pair and draws. The default game is hold'em.

    >>> describe_range("TT+, AKs", board="Kh 9h 4c").pairs["overpair"]
    6.0
    """
    game, run = game_or(game, HOLDEM), Run.read(options)
    shared = gapped(read_board(game, board)) if game.boards > 1 else read_cards(board)
    _check(game, bool(shared))
    deal = read_deal(game, [read_seat(game, ())], shared, dead)
    read, left = read_range(hands, game, read_top_against(top_against), run), unseen(deal)
    held = {c: w * ways(c, left) for c, w in weights_of(read.groups).items() if ways(c, left)}
    if not held:
        raise WildoddsError(f"The known cards leave nothing of the range {quote(read.text)}.")
    weight = math.fsum(held.values())
    return RangeDescription(
        game=game,
        board=names(shared),
        dead=names(deal.dead),
        text=short_form(read.groups, dealable_in(game)),
        order=read.order,
        combos=sum(ways(combo, left) for combo in held),
        weight=weight,
        share=weight / math.comb(sum(left), 2),
        grid=class_weights(read.groups, left),
        blockers=_blockers(held, left),
        **(_hits(game, Board(game, shared, left), held) if shared else {}),
    )
