"""Two-card hands in order of their equity against one random hand, for ranges such as `15%`."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache

from wildodds import pots
from wildodds.cards import JOKER
from wildodds.categories import CATEGORIES
from wildodds.game import HOLDEM, Game
from wildodds.ranges import EVERY_COMBO, Combo, class_of, ways
from wildodds.running import how_to_run
from wildodds.sampling import Deal, Goal, Seat, sample

# From exact enumeration; tests/exhaustive works it out again.
HOLDEM_ORDER = """
ORDER
""".split()
_DEALS_EACH = 300_000


def _sampled_equity(game: Game, combos: list[Combo]) -> Fraction:
    combo = max(combos, key=lambda combo: ways(combo, game._deck))
    deal = Deal(game, (Seat(combo), Seat((None, None))), (None,) * game.board_size)
    # One seed for all, so that the order is the same every time.
    counts = sample(deal, "shares", Goal.read(_DEALS_EACH), 0, how_to_run()).counts
    first_seat = counts[len(CATEGORIES) : len(counts) // 2]
    return sum((split.share * count for split, count in pots.splits(first_seat, 2)), Fraction(0))


@lru_cache(maxsize=16)
def _best_first(game: Game) -> list[list[Combo]]:
    def kind(combo: Combo) -> object:
        # Wild cards are all alike, and have no rank or suit.
        alike = sorted(JOKER if card in game._wilds else card for card in combo)
        return class_of((alike[0], alike[1])) or tuple(c if c >= JOKER else c // 4 for c in alike)

    classes = defaultdict(list)
    for combo in EVERY_COMBO:
        if ways(combo, game._deck):
            classes[kind(combo)].append(combo)
    if game == HOLDEM:
        return [classes[name] for name in HOLDEM_ORDER]
    game._check_seats(2)
    return sorted(classes.values(), key=lambda combos: -_sampled_equity(game, combos))


def top_share(game: Game, share: Fraction) -> list[Combo]:
    """Whole classes of hand, best first, that come nearest to this share of all hands."""
    game = game.replace(players=2) if game.hand_size == 2 else HOLDEM
    sizes = [(combos, sum(ways(c, game._deck) for c in combos)) for combos in _best_first(game)]
    wanted = share * sum(size for _, size in sizes)
    chosen: list[Combo] = []
    for combos, size in sizes:
        if not share or (chosen and 2 * wanted < size):
            break
        chosen, wanted = chosen + combos, wanted - size
    return chosen
