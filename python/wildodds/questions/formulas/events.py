"""Named events, whose chance is derived from the game rather than typed in."""

import math
import re
from fractions import Fraction

from wildodds.cards.categories import BADUGI_CATEGORIES, CATEGORIES, read_category
from wildodds.cards.notation import RANK_WORDS, RANKS, plural
from wildodds.engine.exact import WORTH_WAITING, exact_cells, one_hand
from wildodds.engine.running import Run
from wildodds.errors import WildoddsError, note, quote
from wildodds.game import cells
from wildodds.game.compiling import dealing_of, shares_of
from wildodds.game.fields import describe
from wildodds.game.game import Game, with_one_board
from wildodds.limits import MOST_HELD
from wildodds.questions.ranges.combos import ways, weights_of
from wildodds.questions.ranges.grammar import NotARange
from wildodds.questions.ranges.range import Range, read_two_cards, share_of_larger
from wildodds.text.values import slip_for, snake_case, tidy, whole_number

_STARTING_HANDS = {
    **{f"pocket_{plural(rank)}": RANKS[rank] * 2 for rank in range(13)},
    **dict.fromkeys(("any_pair", "pocket_pair", "any_pocket_pair"), "22+"),
    **{
        f"{RANK_WORDS[first]}_{RANK_WORDS[second]}{word}": RANKS[high] + RANKS[low] + letter
        for high in range(13)
        for low in range(high)
        for first, second in ((high, low), (low, high))
        for word, letter in (("", ""), ("_suited", "s"), ("_offsuit", "o"))
    },
}
_SIZES = "|".join(RANK_WORDS[:9])
_HAND = re.compile(rf"(?:an?_)?(.+?)(_or_better)?(?:(?:_in)?_(\d+|{_SIZES})(?:_cards?)?)?")
_LONGEST_NAME = 200
"""Longer text can only be a range."""


def _is_hand(name: str) -> bool:
    try:
        return name in ("royal", "royal_flush") or bool(
            read_category(name, CATEGORIES + BADUGI_CATEGORIES)
        )
    except WildoddsError:
        return False


def _made_hand(game: Game, name: str, or_better: bool) -> Fraction:
    royal = name in ("royal", "royal_flush")
    game = with_one_board(game)
    among = {c: share for share in shares_of(game)[::-1] for c in share.ranking.categories}
    category = read_category("straight_flush" if royal else name, list(among))
    share = among[category]
    order = cells.worst_cells_first(share)
    wanted = [cell for cell in order if cell[0] == category and (cell[1] == "A" or not royal)]
    if or_better:
        wanted = order[order.index(wanted[0]) :]
    counts = exact_cells(one_hand(game), Run.read({}), WORTH_WAITING)
    if counts is None:
        raise WildoddsError("This game is too large to count exactly. Give the chance from count.")
    return Fraction(sum(counts.of(share)[cell] for cell in wanted), counts.total)


def _with_cards(game: Game, size: int) -> Game:
    dealing = dealing_of(game)
    reads_board = game.use_hole or game.wild_board or dealing.divides_board
    if reads_board or dealing.seats_interact or game.up_cards:
        raise WildoddsError(
            f"This game's rules need its own {game.hand_size + game.board_size} cards, not {size}. "
            "Leave the number of cards out of the event."
        )
    return game.replace(hand_size=size, board_size=0, players=1)


def _two_cards(hands: str | Range, name: str, game: Game) -> tuple[Fraction, str]:
    read, deck = read_two_cards(hands, game, 1, Run.read({})), dealing_of(game).deck
    weight = sum(
        Fraction(str(w)) * ways(combo, deck) for combo, w in weights_of(read.groups).items()
    )
    order = f". {read.order.removesuffix('.')}" if read.order else ""
    words = f"{name} (two cards, {describe(game, seats=False, deal=False, drawn=False)}){order}"
    return Fraction(weight, math.comb(sum(deck), 2)), words


def event_chance(event: str | Range, game: Game) -> tuple[Fraction, str]:
    """An event's chance in one deal, and the event in words."""
    if isinstance(event, Range):
        if (share := share_of_larger(event, game)) is not None:
            return share, f"{event} ({describe(game, seats=False, drawn=False)})"
        return _two_cards(event, str(event), game)
    if not isinstance(event, str):
        raise TypeError(f"event must be text, such as 'pocket aces', not {quote(event)}.")
    words = " ".join(event.split())
    name = snake_case(tidy(words)) if len(words) <= _LONGEST_NAME else ""
    match = _HAND.fullmatch(name)
    if match and _is_hand(match[1]):
        if match[3]:
            size = RANK_WORDS.index(match[3]) + 2 if match[3] in RANK_WORDS else match[3]
            size = whole_number("The cards in an event", size, 1, MOST_HELD)
            if not re.search("_in_|_card", name[match.end(1) :]):
                note(
                    f"The event {quote(event)} was read as that hand in {size} cards, of any "
                    f"rank. If so, write 'in {size} cards'."
                )
            if size != game.hand_size + game.board_size:
                game = _with_cards(game, size)
        words = f"{match[1]}{match[2] or ''}".replace("_", " ")
        words += " on a given board" if game.boards > 1 else ""
        return _made_hand(
            game, match[1], bool(match[2])
        ), f"{words} ({describe(game, seats=False, drawn=False)})"
    try:
        return _two_cards(_STARTING_HANDS.get(name.removeprefix("a_"), event), event.strip(), game)
    except NotARange:
        slip = slip_for(name, ["royal_flush", *CATEGORIES, *_STARTING_HANDS])
        hint = f"Did you mean {slip.replace('_', ' ')!r}? " if slip else ""
        raise WildoddsError(
            f"Unknown event {quote(event)}. {hint}Name a hand, such as "
            "'royal flush in seven cards', or two cards, such as 'pocket aces' or 'AKs'."
        ) from None
