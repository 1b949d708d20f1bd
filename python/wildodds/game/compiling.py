"""From a game's fields, which are shorthand, to its rules."""

from collections.abc import Callable
from typing import TypeVar

from wildodds.cards.categories import CATEGORIES, ordered
from wildodds.cards.named import in_words, members
from wildodds.cards.notation import JOKER, NAMES, RANKS
from wildodds.errors import WildoddsError
from wildodds.game.fields import Fields, face_up, hole_range, is_high_low, rankings
from wildodds.game.rules import BADUGI, HIGH, SPADES, Dealing, Ranking, Rules, Share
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
        boards=game.boards,
        lines=tuple(tuple(place - 1 for place in line) for line in game.lines),
        face_up=face_up(game),
        wild_lowest=game.wild_lowest,
        wild_board=game.wild_board - 1 if game.wild_board else None,
        follow=RANKS.index(game.follow) if game.follow else None,
        extra_card=RANKS.index(game.extra_card) if game.extra_card else None,
        draw_rounds=game.draw_rounds,
        max_discards=discards if game.draw_rounds else 0,
    )


def _use_hole(game: Fields, played: int) -> tuple[int, int] | None:
    ends = hole_range(game)
    return ends and (ends[0], min(ends[1], played))


def _name(game: Fields, board: int, ranking: Ranking) -> str:
    words = [one.word for one in rankings(game) if one not in SPADES]
    word = ranking.name if words.count(ranking.word) > 1 else ranking.word
    if game.boards == 1 or ranking in SPADES:
        return word
    return f"board {board + 1} {word}" if words[1:] else f"board {board + 1}"


@once_per_game
def shares_of(game: Fields) -> tuple[Share, ...]:
    """Board by board. A spade is the same on every board, so it has one share, which is last."""
    copies = game.decks > 1 if game.double_ace_flush is None else game.double_ace_flush
    each = [(b, one) for b in range(game.boards) for one in rankings(game) if one not in SPADES]
    each += [(0, one) for one in rankings(game) if one in SPADES]
    shares = []
    for number, (board, ranking) in enumerate(each):
        is_high, is_spade = ranking == HIGH, ranking in SPADES
        played = game.cards_played if is_high else 4 if ranking == BADUGI else 5
        inherits = number + 1 if is_high and is_high_low(game) else None
        shares.append(
            Share(
                number=number,
                name=_name(game, board, ranking),
                parts=game.boards if is_spade else 1,
                inherits=len(each) - 1 if each[-1][1] in SPADES and not is_spade else inherits,
                ranking=ranking,
                qualified=is_spade or (is_high_low(game) and not is_high),
                board=board,
                use_hole=None if is_spade else _use_hole(game, played),
                cards_played=played,
                order=ordered(game.order) if is_high else CATEGORIES,
                ace_below=RANKS.index(game.ace_below) if is_high else 0,
                double_ace_flush=copies,
                natural_wins=game.natural_wins,
            )
        )
    return tuple(shares)


def pot_parts(game: Fields) -> int:
    return sum(share.parts for share in shares_of(game))


def rules_of(game: Fields) -> Rules:
    return Rules(dealing_of(game), shares_of(game))
