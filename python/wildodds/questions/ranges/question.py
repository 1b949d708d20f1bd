"""`describe_range`: what a range holds, and how it hits a board."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Unpack

from wildodds.cards.notation import GAP, NAMES, Cards, gapped, names, read_cards
from wildodds.engine.boards import read_board
from wildodds.engine.exact import note_wait
from wildodds.engine.known_cards import read_deal, read_seat, unseen, written
from wildodds.engine.options import Running, takes
from wildodds.engine.patterns import Patterns
from wildodds.engine.running import Run
from wildodds.engine.spot import plan_of
from wildodds.errors import WildoddsError, quote
from wildodds.game.compiling import dealing_of, shares_of
from wildodds.game.fields import is_high_low
from wildodds.game.game import HOLDEM, Game, GameLike, game_or, with_one_board
from wildodds.questions.ranges.answer import OnBoard, RangeDescription
from wildodds.questions.ranges.combos import Combo, dealable_in, ways, weights_of
from wildodds.questions.ranges.grid import class_weights
from wildodds.questions.ranges.larger.reading import dealt_by
from wildodds.questions.ranges.larger.words import pattern_text
from wildodds.questions.ranges.on_board import DRAWS, PAIRS, Board, Value
from wildodds.questions.ranges.range import RangeLike, read_range
from wildodds.questions.ranges.reading import RangeRead, has_patterns
from wildodds.questions.ranges.seats import RANGE_SIZES
from wildodds.questions.ranges.short_form import short_form
from wildodds.questions.ranges.top_hands import read_top_against

# In estimated seconds, and in such steps.
_STEP, _STEPS_A_HAND = 5e-9, 4


def _totals(keys: Iterable[str], found: Iterable[tuple[str, float]]) -> dict[str, float]:
    weights: dict[str, list[float]] = {key: [] for key in keys}
    for key, weight in found:
        weights[key].append(weight)
    return {key: math.fsum(each) for key, each in weights.items()}


def _blockers(held: Iterable[tuple[int, float]], left: Sequence[int]) -> dict[str, float]:
    """Most first. Each copy of a card is in an equal part of the hands that have that card."""
    taken = _totals(
        (NAMES[card] for card in reversed(range(len(left))) if left[card]),
        ((NAMES[card], weight / left[card]) for card, weight in held),
    )
    return dict(sorted(taken.items(), key=lambda item: -item[1]))


class _Hit(NamedTuple):
    value: Value
    draws: Sequence[str]
    has_low: bool
    weight: float


def _two_card_hits(game: Game, board: Board, held: Mapping[Combo, float]) -> Iterator[_Hit]:
    for combo, weight in held.items():
        value = board.made(combo)
        draws = board.draws(combo, value) if board.has_draws else []
        yield _Hit(value, draws, is_high_low(game) and board.has_low(combo), weight)


def _larger_hit(
    board: Board, score: int, has_low: bool, flush: bool, ranks: int, weight: float
) -> _Hit:
    value = board.read(score)
    return _Hit(value, board.draws_named(value, flush, ranks), has_low, weight)


def _on_board(game: Game, board: Board, hits: list[_Hit]) -> dict[str, Any]:
    categories = shares_of(game)[0].ranking.categories
    found: dict[str, Any] = {"made": _totals(categories, ((v.category, w) for v, _, _, w in hits))}
    if board.has_pairs:
        pairs = ((board.kind_of_pair(v), w) for v, _, _, w in hits if v.category == "one_pair")
        found["pairs"] = _totals(PAIRS, pairs)
    if board.has_draws:
        found["draws"] = _totals(DRAWS, ((draw, hit.weight) for hit in hits for draw in hit.draws))
    if is_high_low(game):
        found["made_low"] = math.fsum(hit.weight for hit in hits if hit.has_low)
    return found


def _nothing_left(read: RangeRead) -> WildoddsError:
    return WildoddsError(f"The known cards leave nothing of the range {quote(read.text)}.")


_Boards = Sequence[Board | None]
_Found = tuple[dict[str, Any], list[dict[str, Any]]]
"""The fields of the range itself, and those for each board."""


def _two_cards(game: Game, read: RangeRead, boards: _Boards, left: list[int]) -> _Found:
    held = {c: w * ways(c, left) for c, w in weights_of(read.groups).items() if ways(c, left)}
    if not held:
        raise _nothing_left(read)
    return {
        "text": short_form(read.groups, dealable_in(game)),
        "combos": sum(ways(combo, left) for combo in held),
        "weight": math.fsum(held.values()),
        "grid": class_weights(read.groups, left),
        "blockers": _blockers(((card, w) for combo, w in held.items() for card in combo), left),
    }, [_on_board(game, on, list(_two_card_hits(game, on, held))) if on else {} for on in boards]


def _larger(game: Game, read: RangeRead, boards: _Boards, left: list[int], run: Run) -> _Found:
    assert read.patterns is not None
    held = Patterns(read.patterns, game.hand_size, left)
    if not held.hands:
        dealt_by(game, read)
        raise _nothing_left(read)
    # Each hand is judged as it is, and again with each card that may come.
    steps = sum(_STEPS_A_HAND + len(on.coming()) for on in boards if on)
    note_wait(
        "Judging every hand of this range", held.hands * steps * _STEP, "A narrower one is quicker."
    )
    made = []
    for number, on in enumerate(boards):
        shared, coming = (on.cards, on.coming()) if on else ([], [])
        stage = run.stage(number / len(boards), (number + 1) / len(boards))
        hits, holding = held.hits(plan_of(game), shared, coming, stage._replace(seconds=None))
        made.append(_on_board(game, on, [_larger_hit(on, *hit) for hit in hits]) if on else {})
    return {
        "text": pattern_text(read.patterns, game.hand_size),
        "combos": held.combos,
        "weight": held.weight,
        "grid": None,
        "blockers": _blockers(((card, w) for card, w in enumerate(holding) if w), left),
    }, made


def _each_board(game: Game, board: Cards) -> list[list[int]]:
    if game.boards == 1:
        return [read_cards(board)]
    places, size = read_board(game, board), game.board_size
    each = [gapped(places[number * size :][:size]) for number in range(game.boards)]
    if any(GAP in cards for cards in each):
        raise WildoddsError("Give each board's cards so far with no gap. For a gap, use equity.")
    return each


def _check(game: Game, has_board: bool) -> None:
    dealing = dealing_of(game)
    if game.hand_size != 2 and not has_patterns(game):
        raise WildoddsError(f"{RANGE_SIZES} This one's is {game.hand_size}: set game or hand_size.")
    if has_board and dealing.face_up and (dealing.seats_interact or dealing.wild_lowest == "hole"):
        raise WildoddsError(
            "In this game a hand depends on which cards are face up, which a range does not say. "
            "Leave out the board, or use equity."
        )


@takes(Running)
def describe_range(
    hands: RangeLike,
    game: GameLike = None,
    *,
    board: Cards = (),
    dead: Cards = (),
    top_against: int = 1,
    **options: Unpack[Running],
) -> RangeDescription:
    """What a range holds: its size, its short form, and the cards that block it most.

    With a board, also its made hands, kinds of pair and draws. The default game is hold'em.
    `top_against` is how many random hands a share such as "15%" is put in order against.

    >>> describe_range("TT+, AKs", board="Kh 9h 4c").pairs["overpair"]
    6.0
    """
    game, run = game_or(game, HOLDEM), Run.read(options)
    each = _each_board(game, board)
    _check(game, any(each))
    shared = " / ".join(" ".join(names(cards)) for cards in each)
    deal = read_deal(game, [read_seat(game, ())], shared, dead)
    read, left = read_range(hands, game, read_top_against(top_against), run), unseen(deal)
    one = with_one_board(game)
    boards = [Board(one, cards, left) if cards else None for cards in (each if any(each) else [[]])]
    if read.groups:
        found, made = _two_cards(one, read, boards, left)
    else:
        found, made = _larger(one, read, boards, left, run)
    return RangeDescription(
        game=game,
        board=written(deal.board),
        dead=names(deal.dead),
        order=read.order,
        share=found["weight"] / math.comb(sum(left), game.hand_size),
        **found,
        **made[0],
        by_board=tuple(OnBoard(**fields) for fields in made) if made[1:] else (),
    )
