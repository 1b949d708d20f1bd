"""`equity`: each seat's share of the pot, from the cards that can be seen."""

import math
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from wildodds.cards.categories import CATEGORIES
from wildodds.cards.notation import Cards, names
from wildodds.engine import pots
from wildodds.engine.exact import too_large
from wildodds.engine.known_cards import (
    each_seat,
    note_missing_board,
    read_deal,
    read_seat,
    refuse_loose_cards,
    unseen,
    written,
)
from wildodds.engine.margins import Z_95
from wildodds.engine.running import Progress, how_to_run
from wildodds.engine.sample import Sample
from wildodds.engine.sampling import Goal, read_seed, sample
from wildodds.engine.spot import Deal, Seat
from wildodds.errors import WildoddsError, quote
from wildodds.game.game import HOLDEM, Game, game_or
from wildodds.questions.equity.answer import Equity, LowShares, Player, Share
from wildodds.questions.pricing import priced, read_price
from wildodds.questions.ranges.combos import EVERY_COMBO, class_of, ways
from wildodds.questions.ranges.grammar import ANY_HAND, is_range, read_range
from wildodds.text.quantities import Amount
from wildodds.text.values import tidy, yes_or_no
from wildodds.text.words import listed

if TYPE_CHECKING:
    from concurrent.futures import Executor

# In estimated seconds on one thread: what is enumerated unasked, and what is refused even so.
_QUICK, _LONGEST = 1.5, 3600


def _read_seat(game: Game, hand: Cards) -> tuple[Seat, str]:
    """A seat, and how to write it."""
    if isinstance(hand, str) and tidy(hand).lower() in ANY_HAND:
        hand = ()
    if isinstance(hand, str) and game.hand_size == 2 and is_range(hand):
        combos = sorted(read_range(hand, game).items())
        return Seat((), tuple((*combo, weight) for combo, weight in combos)), " ".join(hand.split())
    try:
        seat = read_seat(game, hand)
    except WildoddsError as error:
        if "is not a card" not in str(error):
            raise
        raise WildoddsError(f"{error} Ranges are for games whose hand_size is 2.") from None
    return seat, " ".join(written(seat.cards)) or "random"


def _combos(seat: Seat, left: Sequence[int]) -> int:
    if seat.combos:
        return sum(ways((a, b), left) for a, b, _ in seat.combos)
    return math.comb(sum(left), seat.cards.count(None))


def _grid(game: Game, seat: Seat) -> dict[str, float]:
    held: Counter[str | None] = Counter()
    whole: Counter[str | None] = Counter()
    weights = {(a, b): weight for a, b, weight in seat.combos}
    for combo in EVERY_COMBO:
        whole[class_of(combo)] += ways(combo, game._deck)
        held[class_of(combo)] += round(ways(combo, game._deck) * weights.get(combo, 0) * 1e9)
    return {name: held[name] / whole[name] / 1e9 for name in held if name and held[name]}


def share_of(shares: Iterable[tuple[Fraction, int]], deals: int | None = None) -> Share:
    """From each share of the pot and its count. `deals` is given if they are a sample."""
    counts: Counter[Fraction] = Counter()
    for share, count in shares:
        counts[share] += count
    total = counts.total()
    mean = sum(share * count for share, count in counts.items()) / Fraction(total)
    margin = 0.0
    if deals:
        variance = sum(float(share - mean) ** 2 * count for share, count in counts.items()) / total
        # The second term allows for an outcome too rare to have been dealt yet.
        margin = min(math.hypot(Z_95 * math.sqrt(variance / deals), Z_95**2 / deals), 1.0)
    whole, nothing = counts[Fraction(1)], counts[Fraction(0)]
    return Share(
        win=whole / total, tie=(total - whole - nothing) / total, equity=float(mean), margin=margin
    )


def by_seat(
    counts: Sequence[int], seats: int
) -> list[tuple[Sequence[int], list[tuple[pots.Split, int]]]]:
    """The engine's `shares`: each seat's categories, and its splits of the pot."""
    size, first = len(counts) // seats, len(CATEGORIES)
    parts = (counts[seat * size : (seat + 1) * size] for seat in range(seats))
    return [(part[:first], list(pots.splits(part[first:], seats))) for part in parts]


def _players(
    deal: Deal, texts: list[str], counts: list[int], deals: int | None, grid: bool
) -> tuple[tuple[Player, ...], LowShares | None]:
    players, lows, left = [], [], unseen(deal)
    seats = by_seat(counts, len(texts))
    total = sum(seats[0][0])
    for seat, text, (categories, splits) in zip(deal.seats, texts, seats, strict=True):
        players.append(
            Player(
                **vars(share_of(((split.share, count) for split, count in splits), deals)),
                hand=text,
                combos=_combos(seat, left),
                quarter=sum(count for split, count in splits if split.share * 4 == 1) / total,
                categories={
                    c: count / total for c, count in zip(CATEGORIES, categories, strict=True)
                },
                grid=_grid(deal.game, seat) if grid and seat.combos else None,
            )
        )
        if deal.game.ranking == "high-low":
            lows.append(share_of(((2 * split.low_share, count) for split, count in splits), deals))
    no_low = sum(count for split, count in seats[0][1] if split.low is None) / total
    return tuple(players), LowShares(
        players=tuple(lows), no_low_probability=no_low
    ) if lows else None


def _read_table(
    game: Game, hands: list[Cards], board: Cards, dead: Cards
) -> tuple[Deal, list[str]]:
    read = [_read_seat(game, hand) for hand in hands]
    known = [written(seat.cards) for seat, _ in read]
    if not any("?" in hand for hand in hands if isinstance(hand, str)):
        refuse_loose_cards(game, known)
    if all(len(cards) == 2 or seat.combos for cards, (seat, _) in zip(known, read, strict=True)):
        note_missing_board(game)
    read += [(read_seat(game, ()), "random")] * (game.players - len(read))
    if len(read) != game.players:
        game = game.replace(players=len(read))
    deal = read_deal(game, [seat for seat, _ in read], board, dead)
    left = unseen(deal)
    for seat, text in read:
        if not _combos(seat, left):
            raise WildoddsError(f"The known cards leave nothing of the range {quote(text)}.")
    return deal, [text for _, text in read]


def equity(
    hands: Iterable[Cards],
    game: Game | None = None,
    *,
    board: Cards = (),
    dead: Cards = (),
    exact: bool | None = None,
    grid: bool = False,
    pot: Amount | None = None,
    call: Amount | None = None,
    deals: int | None = None,
    precision: Amount | None = None,
    seconds: Amount | None = None,
    seed: int | None = None,
    threads: int | None = None,
    backend: str = "auto",
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> Equity:
    """Each seat's chance to win and to tie, and its share of the pot. The default game is hold'em.

    A hand is whole or partial cards, a range, or "random"; the game's other seats are random too.
    It enumerates when that takes about a second, and otherwise samples. `exact` forces either,
    and `deals`, `precision` or `seconds` ask for a sample.

    >>> round(equity(["AsKs", "QdQc"]).players[0].equity, 4)
    0.4621
    """
    started = time.perf_counter()
    goal, run = Goal.read(deals, precision, seconds), how_to_run(threads, backend, progress)
    seed, price = read_seed(seed), read_price(pot, call)
    exact, grid = None if exact is None else yes_or_no("exact", exact), yes_or_no("grid", grid)
    if exact and any(goal):
        raise WildoddsError(
            "exact goes through every deal. Leave out deals, precision and seconds."
        )
    deal, texts = _read_table(game_or(game, HOLDEM), each_seat(hands), board, dead)

    def worst_margin(found: Sample) -> float:
        return max(
            player.margin for player in _players(deal, texts, found.counts, found.deals, False)[0]
        )

    budget = _LONGEST if exact else 0 if exact is not None or any(goal) else _QUICK
    enumerator = deal.spot().enumerator(budget) if budget else None
    found = None
    try:
        if enumerator and enumerator.seconds <= budget:
            deals, counts = enumerator.count("shares", run)
        elif enumerator and exact:
            raise too_large("An exact answer", enumerator.seconds, "Leave out exact to sample it.")
        else:
            found = sample(deal, "shares", goal, seed, run, worst_margin, executor)
            deals, counts = found.deals, found.counts
    except WildoddsError as error:
        if not str(error).startswith("The ranges can"):
            raise
        blocked = listed(
            [quote(t) for t, seat in zip(texts, deal.seats, strict=True) if seat.combos]
        )
        raise WildoddsError(f"{str(error)[:-1]}: {blocked}. Widen or drop one.") from None
    players, low = _players(deal, texts, counts, deals if found else None, grid)
    table = Equity(
        game=deal.game,
        board=written(deal.board),
        dead=names(deal.dead),
        exact=found is None,
        deals=deals,
        seed=seed if found else None,
        backend=run.backend,
        seconds=time.perf_counter() - started,
        cut_short=bool(found and found.cut_short),
        players=players,
        low=low,
        **priced(price, players[0].equity),
    )
    return found.deliver(table) if found else table
