"""The order of a game's cells, for each half of its pot."""

from wildodds.cards.categories import CATEGORIES, cell_words, ordered
from wildodds.cards.notation import RANK_WORDS, RANKS
from wildodds.errors import WildoddsError
from wildodds.game.game import Game
from wildodds.text.values import one_of

ACE_FIRST = RANKS[::-1]
CELLS = len(CATEGORIES) * len(RANKS)


def halves(game: Game) -> range:
    """0 is the high half, or the whole pot; 1 is the low half of high-low."""
    return range(2 if game.ranking == "high-low" else 1)


def is_low(game: Game, half: int = 0) -> bool:
    return half == 1 or game.ranking in ("ace-to-five", "deuce-to-seven")


def half_record(game: Game, half: int) -> dict[str, str]:
    return {"half": "low" if is_low(game, half) else "high"}


def read_half(game: Game, half: str | None) -> int:
    if half is None:
        return 0
    low = one_of("half", half, ("high", "low")) == "low"
    if game.ranking == "high-low":
        return int(low)
    if low != is_low(game):
        raise WildoddsError(f"A game with ranking {game.ranking} has no {half} half.")
    return 0


def index(category: str, rank: str, half: int = 0) -> int:
    """Where the engine counts a cell."""
    return half * CELLS + 13 * CATEGORIES.index(category) + RANKS.index(rank)


def worst_first(game: Game, half: int = 0) -> tuple[str, ...]:
    if half:
        return ("high_card",)  # nothing else is eight or better
    return CATEGORIES[::-1] if is_low(game) else ordered(game.order)


def best_ranks_first(game: Game, half: int = 0) -> str:
    if not is_low(game, half):
        return ACE_FIRST
    return RANKS if game.ranking == "deuce-to-seven" else "A" + RANKS[:-1]


def worst_cells_first(game: Game, half: int = 0) -> list[tuple[str, str]]:
    ranks = best_ranks_first(game, half)[::-1]
    return [(category, rank) for category in worst_first(game, half) for rank in ranks]


def words(game: Game, half: int, category: str, rank: str) -> str:
    if category == "high_card" and is_low(game, half):
        return f"{RANK_WORDS[RANKS.index(rank)]} low"
    if category == "straight_flush" and rank == "A" and game.cards_played < 5:
        return "a straight flush, ace high"
    return cell_words(category, rank)
