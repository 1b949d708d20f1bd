"""From a game's fields, which are shorthand, to its rules."""

from collections.abc import Callable
from typing import TypeVar

from wildodds.cards.categories import CATEGORIES, ordered
from wildodds.cards.named import in_words, members
from wildodds.cards.notation import JOKER, NAMES, RANKS
from wildodds.errors import WildoddsError
from wildodds.game.fields import RANKINGS, Fields, face_up
from wildodds.game.rules import Dealing, Rules, Share
from wildodds.limits import MOST_CARDS

Derived = TypeVar("Derived")


def once_per_game(derive: Callable[[Fields], Derived]) -> Callable[[Fields], Derived]:
    """Keeps the result on the game, which is frozen. That is quicker than hashing the game."""
    key = f"_{derive.__name__}"

    def derived(game: Fields) -> Derived:
        kept: dict[str, Derived] = game.__dict__
        if key not in kept:
            kept[key] = derive(game)
        return kept[key]

    return derived


def _deck(game: Fields) -> tuple[int, ...]:
    deck = [game.decks] * 52 + [game.jokers, game.bugs]
    for name in reversed(game.remove):  # single cards first, while their rank is still there
        if not any(deck[card] for card in members(name)):
            raise WildoddsError(f"Cannot remove {in_words(name)}: the deck has none left.")
        for card in members(name):
            deck[card] = deck[card] - 1 if name in NAMES else 0
    for name in game.add:
        for card in members(name):
            deck[card] += 1
    if sum(deck) > MOST_CARDS:
        raise WildoddsError(
            f"The deck has {sum(deck):,} cards, and the limit is {MOST_CARDS}. "
            "Use fewer decks, jokers or added cards."
        )
    return tuple(deck)


@once_per_game
def dealing_of(game: Fields) -> Dealing:
    discards = min(game.max_discards or game.hand_size, game.hand_size)
    return Dealing(
        deck=_deck(game),
        wild=frozenset({JOKER}.union(*map(members, game.wild))),
        hand_size=game.hand_size,
        board_size=game.board_size,
        face_up=face_up(game),
        wild_lowest=game.wild_lowest,
        wild_board=game.wild_board - 1 if game.wild_board else None,
        follow=RANKS.index(game.follow) if game.follow else None,
        extra_card=RANKS.index(game.extra_card) if game.extra_card else None,
        draw_rounds=game.draw_rounds,
        max_discards=discards if game.draw_rounds else 0,
    )


@once_per_game
def shares_of(game: Fields) -> tuple[Share, ...]:
    copies = game.decks > 1 if game.double_ace_flush is None else game.double_ace_flush
    return tuple(
        Share(
            number=number,
            parts=1,
            inherits=1 if RANKINGS[game.ranking][number + 1 :] else None,
            ranking=ranking,
            qualified=number > 0,
            use_hole=game.use_hole,
            cards_played=game.cards_played,
            order=CATEGORIES if ranking.is_low else ordered(game.order),
            ace_below=0 if ranking.is_low else RANKS.index(game.ace_below),
            double_ace_flush=copies,
            natural_wins=game.natural_wins,
        )
        for number, ranking in enumerate(RANKINGS[game.ranking])
    )


def rules_of(game: Fields) -> Rules:
    return Rules(dealing_of(game), shares_of(game))
