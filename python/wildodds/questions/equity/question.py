"""`equity`: each seat's share of the pot, from the cards that can be seen."""

import math
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Unpack

from wildodds.cards.categories import CATEGORIES
from wildodds.cards.notation import Cards, names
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
from wildodds.engine.options import LongSampling, takes
from wildodds.engine.pots import is_unclaimed, part_of_pot, part_of_share
from wildodds.engine.records import SeatCount
from wildodds.engine.running import Run
from wildodds.engine.sampling import Sampled, sample
from wildodds.engine.spot import Deal, Seat
from wildodds.errors import NotACard, RangesClash, WildoddsError, quote
from wildodds.game.compiling import dealing_of, shares_of
from wildodds.game.game import HOLDEM, Game, GameLike, game_or
from wildodds.game.rules import Share
from wildodds.limits import LONGEST_EQUITY
from wildodds.questions.equity.answer import Equity, LowShares, Player, Takings
from wildodds.questions.pricing import priced, read_price
from wildodds.questions.ranges.combos import EVERY_COMBO, class_of, ways, weights_of
from wildodds.questions.ranges.range import Range
from wildodds.questions.ranges.seats import is_any_hand, read_hands
from wildodds.questions.ranges.top_hands import read_top_against
from wildodds.text.quantities import Amount
from wildodds.text.values import yes_or_no
from wildodds.text.words import listed

# In estimated seconds on one thread: what is enumerated unasked.
_QUICK = 1.5


def _read_seat(game: Game, hand: Cards, top_against: int, run: Run) -> tuple[Seat, str]:
    """A seat, and how to write it."""
    if isinstance(hand, str) and is_any_hand(hand):
        hand = ()
    if read := read_hands(hand, game, top_against, run):
        combos = sorted(weights_of(read.groups).items())
        return Seat((), tuple((*combo, weight) for combo, weight in combos)), read.text
    try:
        seat = read_seat(game, hand)
    except NotACard as error:
        raise WildoddsError(f"{error} Ranges are for games whose hand_size is 2.") from None
    return seat, " ".join(written(seat.cards)) or "random"


def _combos(seat: Seat, left: Sequence[int]) -> int:
    if seat.combos:
        return sum(ways((a, b), left) for a, b, _ in seat.combos)
    return math.comb(sum(left), seat.cards.count(None))


def _grid(game: Game, seat: Seat) -> dict[str, float]:
    held: dict[str | None, float] = defaultdict(float)
    whole: Counter[str | None] = Counter()
    weights = {(a, b): weight for a, b, weight in seat.combos}
    for combo in EVERY_COMBO:
        whole[class_of(combo)] += ways(combo, dealing_of(game).deck)
        held[class_of(combo)] += ways(combo, dealing_of(game).deck) * weights.get(combo, 0)
    return {name: float(f"{held[name] / whole[name]:.12g}") for name in held if name and held[name]}


def _takings(shares: Iterable[tuple[Fraction, int]], deals: int | None = None) -> Takings:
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
    return Takings(
        win=whole / total, tie=(total - whole - nothing) / total, equity=float(mean), margin=margin
    )


def _player(
    deal: Deal, seat: Seat, text: str, found: SeatCount, deals: int | None, grid: bool
) -> Player:
    parts = [(part_of_pot(split), split.count) for split in found.splits]
    categories = found.categories
    total = sum(categories.values())
    return Player(
        **vars(_takings(parts, deals)),
        hand=text,
        combos=_combos(seat, unseen(deal)),
        quarter=sum(count for part, count in parts if part * 4 == 1) / total,
        categories={category: categories[category] / total for category in CATEGORIES},
        grid=_grid(deal.game, seat) if grid and seat.combos else None,
    )


def _low(seats: list[SeatCount], deals: int | None, share: Share) -> LowShares:
    def takings(seat: SeatCount) -> Takings:
        return _takings(((part_of_share(s, share), s.count) for s in seat.splits), deals)

    splits = seats[0].splits
    unclaimed = sum(split.count for split in splits if is_unclaimed(split, share))
    return LowShares(
        players=tuple(map(takings, seats)),
        no_low_probability=unclaimed / sum(split.count for split in splits),
    )


def _worst_margin(found: Sampled) -> float:
    return max(
        _takings(((part_of_pot(s), s.count) for s in seat.splits), found.deals).margin
        for seat in found.counts.seats
    )


def _read_table(
    game: Game,
    hands: list[Cards],
    board: Cards | None,
    dead: Cards | None,
    top_against: int,
    run: Run,
) -> tuple[Deal, list[str]]:
    read = [_read_seat(game, hand, top_against, run) for hand in hands]
    known = [written(seat.cards) for seat, _ in read]
    if not any("?" in hand for hand in hands if isinstance(hand, str)):
        refuse_loose_cards(game, known)
    note_missing_board(game, (2 if seat.combos else len(written(seat.cards)) for seat, _ in read))
    read += [(read_seat(game, ()), "random")] * (game.players - len(read))
    if len(read) != game.players:
        game = game.replace(players=len(read))
    deal = read_deal(game, [seat for seat, _ in read], board, dead)
    left = unseen(deal)
    for seat, text in read:
        if not _combos(seat, left):
            raise WildoddsError(f"The known cards leave nothing of the range {quote(text)}.")
    return deal, [text for _, text in read]


@takes(LongSampling)
def equity(
    hands: Iterable[Cards],
    game: GameLike = None,
    *,
    players: int | None = None,
    board: Cards | None = (),
    dead: Cards | None = (),
    exact: bool | None = None,
    grid: bool = False,
    pot: Amount | None = None,
    call: Amount | None = None,
    top_against: int = 1,
    **options: Unpack[LongSampling],
) -> Equity:
    """Each seat's chance to win and to tie, and its share of the pot. The default game is hold'em.

    A hand is whole or partial cards, a range, or "random"; the game's other seats are random too.
    It enumerates when that takes about a second, and otherwise samples. `exact` forces either,
    and `deals`, `precision` or `seconds` ask for a sample.

    >>> round(equity(["AsKs", "QdQc"]).players[0].equity, 4)
    0.4621
    """
    started = time.perf_counter()
    run, price = Run.read(options, LongSampling), read_price(pot, call)
    exact, grid = None if exact is None else yes_or_no("exact", exact), yes_or_no("grid", grid)
    if exact and run.asks_for_sample:
        raise WildoddsError(
            "exact goes through every deal. Leave out deals, precision and seconds."
        )
    game = game_or(game, HOLDEM, players)
    each = each_seat([hands] if isinstance(hands, Range) else hands)
    if players is not None and game.players < len(each):
        raise WildoddsError(f"There are {len(each)} hands, but players is {game.players}.")
    deal, texts = _read_table(game, each, board, dead, read_top_against(top_against), run)

    budget = LONGEST_EQUITY if exact else 0 if exact is not None or run.asks_for_sample else _QUICK
    enumerator = deal.spot().enumerator(budget) if budget else None
    found = None
    try:
        if enumerator and enumerator.seconds <= budget:
            counts = enumerator.count("takings", run)
        elif enumerator and exact:
            raise too_large("An exact answer", enumerator.seconds, "Leave out exact to sample it.")
        else:
            found = sample(deal, "takings", run, _worst_margin)
            counts = found.counts
    except RangesClash as error:
        blocked = listed(
            [quote(t) for t, seat in zip(texts, deal.seats, strict=True) if seat.combos]
        )
        raise RangesClash(f"{error}: {blocked}. Widen or drop one.") from None
    seats, sampled, later = counts.seats, found.deals if found else None, shares_of(deal.game)[1:]
    seated = tuple(
        _player(deal, *seat, sampled, grid) for seat in zip(deal.seats, texts, seats, strict=True)
    )
    table = Equity(
        game=deal.game,
        board=written(deal.board),
        dead=names(deal.dead),
        exact=found is None,
        deals=counts.deals,
        seed=run.seed if found else None,
        backend=run.backend,
        seconds=time.perf_counter() - started,
        cut_short=bool(found and found.cut_short),
        players=seated,
        low=_low(seats, sampled, *later) if later else None,
        **priced(price, seated[0].equity),
    )
    return found.deliver(table) if found else table
