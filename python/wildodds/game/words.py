"""A game stated in words, as every answer begins."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from wildodds.cards.categories import label
from wildodds.cards.named import in_words
from wildodds.cards.notation import RANK_WORDS, RANKS
from wildodds.text.words import counted, listed

if TYPE_CHECKING:
    from wildodds.game.game import Game


def _cards(names: Iterable[str]) -> str:
    copies = Counter(map(in_words, names))
    return listed(name + f" ({times} times)" * (times > 1) for name, times in copies.items())


def _deal(game: "Game") -> Iterator[str]:
    yield f"{counted(game.hand_size, 'card')} each"
    if game.board_size:
        yield f"{game.board_size} shared"
    if game.use_hole:
        yield f"play exactly {game.use_hole} of your own"
    if game._face_up and (game.follow or game.extra_card or game.wild_lowest == "hole"):
        places = listed(str(place + 1) for place in game._face_up)
        yield f"card{'s' * (len(game._face_up) > 1)} {places} face up"
    yield counted(game.decks, "deck")
    for number, noun in ((game.jokers, "joker"), (game.bugs, "bug")):
        if number:
            yield counted(number, noun) + " (an ace for low)" * (
                noun == "bug" and game.ranking != "high"
            )
    for names, fate in ((game.remove, "removed"), (game.add, "added"), (game.wild, "wild")):
        if names:
            yield f"{_cards(names)} {fate}"


def _rules(game: "Game") -> Iterator[str]:
    if game.wild_lowest:
        yield f"each player's lowest {'rank' if game.wild_lowest == 'hand' else 'hole card'} wild"
    if game.wild_board:
        yield f"the rank of shared card {game.wild_board} wild"
    if game.follow:
        yield f"the rank after the last face-up {RANK_WORDS[RANKS.index(game.follow)]} wild"
    if game.extra_card:
        yield f"an extra card for a face-up {RANK_WORDS[RANKS.index(game.extra_card)]}"
    if game.ranking != "high":
        yield "high-low, eight or better" if game.ranking == "high-low" else f"{game.ranking} low"
    if game.cards_played != 5:
        yield f"{game.cards_played} cards play"
    if game.ace_below != "2":
        yield f"an ace also plays below the {RANK_WORDS[RANKS.index(game.ace_below)]}"
    for move in game.order:
        yield " beats ".join(label(category).lower() for category in move.split(">"))
    if game.double_ace_flush is not None:
        yield "double-ace flushes" if game.double_ace_flush else "no double-ace flushes"
    if game.natural_wins:
        yield "fewer wilds win ties"


def describe(game: "Game", *, seats: bool = True, deal: bool = True) -> str:
    """Leave out `seats` where one hand is asked about, and `deal` where hands are any size."""
    parts = [counted(game.players, "player")] * seats + list(_deal(game))[not deal :]
    return f"{game.name}: " * bool(game.name) + ", ".join([*parts, *_rules(game)])
