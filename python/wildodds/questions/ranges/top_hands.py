"""Two-card hands in order of their equity against one random hand, for ranges such as `15%`."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache

from wildodds.cards.notation import JOKER
from wildodds.engine.pots import part_of_pot
from wildodds.engine.running import Run
from wildodds.engine.sampling import sample
from wildodds.engine.spot import Deal, Seat
from wildodds.game.compiling import dealing_of
from wildodds.game.game import HOLDEM, Game
from wildodds.questions.ranges.combos import EVERY_COMBO, Combo, class_of, ways

# From exact enumeration; tests/exhaustive works it out again.
HOLDEM_ORDER = """
    AA KK QQ JJ TT 99 88 AKs 77 AQs AJs AKo ATs AQo AJo KQs 66 A9s ATo KJs A8s KTs KQo A7s A9o
    KJo 55 QJs K9s A5s A6s A8o KTo QTs A4s A7o K8s A3s QJo K9o A5o A6o Q9s K7s JTs A2s QTo 44
    A4o K6s K8o Q8s A3o K5s J9s Q9o JTo K7o A2o K4s Q7s K6o K3s T9s J8s 33 Q6s Q8o K5o J9o K2s
    Q5s T8s K4o J7s Q4s Q7o T9o J8o K3o Q6o Q3s 98s T7s J6s K2o 22 Q2s Q5o J5s T8o J7o Q4o 97s
    J4s T6s J3s Q3o 98o 87s T7o J6o 96s J2s Q2o T5s J5o T4s 97o 86s J4o T6o 95s T3s 76s J3o 87o
    T2s 85s 96o J2o T5o 94s 75s T4o 93s 86o 65s 84s 95o T3o 92s 76o 74s T2o 54s 85o 64s 83s 94o
    75o 82s 73s 93o 65o 53s 63s 84o 92o 43s 74o 72s 54o 64o 52s 62s 83o 42s 82o 73o 53o 63o 32s
    43o 72o 52o 62o 42o 32o
""".split()  # noqa: SIM905
_DEALS_EACH = 300_000


def _sampled_equity(game: Game, combos: list[Combo]) -> Fraction:
    combo = max(combos, key=lambda combo: ways(combo, dealing_of(game).deck))
    deal = Deal(game, (Seat(combo), Seat((None, None))), (None,) * game.board_size)
    # One seed for all, so that the order is the same every time.
    found = sample(deal, "takings", Run.read({})._replace(deals=_DEALS_EACH, seed=0))
    return sum((part_of_pot(s) * s.count for s in found.counts.seats[0].splits), Fraction(0))


@lru_cache(maxsize=16)
def _best_first(game: Game) -> list[list[Combo]]:
    def kind(combo: Combo) -> object:
        # Wild cards are all alike, and have no rank or suit.
        alike = sorted(JOKER if card in dealing_of(game).wild else card for card in combo)
        return class_of((alike[0], alike[1])) or tuple(c if c >= JOKER else c // 4 for c in alike)

    classes = defaultdict(list)
    for combo in EVERY_COMBO:
        if ways(combo, dealing_of(game).deck):
            classes[kind(combo)].append(combo)
    if game == HOLDEM:
        return [classes[name] for name in HOLDEM_ORDER]
    dealing_of(game).check_seats(2)
    return sorted(classes.values(), key=lambda combos: -_sampled_equity(game, combos))


def top_share(game: Game, share: Fraction) -> list[Combo]:
    """Whole classes of hand, best first, that come nearest to this share of all hands."""
    game = game.replace(players=2) if game.hand_size == 2 else HOLDEM
    sizes = [
        (combos, sum(ways(c, dealing_of(game).deck) for c in combos))
        for combos in _best_first(game)
    ]
    wanted = share * sum(size for _, size in sizes)
    chosen: list[Combo] = []
    for combos, size in sizes:
        if not share or (chosen and 2 * wanted < size):
            break
        chosen, wanted = chosen + combos, wanted - size
    return chosen
