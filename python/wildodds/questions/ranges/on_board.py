"""What a hand has on a board: a made hand, a kind of pair, and draws."""

from collections.abc import Sequence
from typing import NamedTuple

from wildodds.cards.notation import JOKER, RANKS
from wildodds.engine.spot import plan_of
from wildodds.game.compiling import dealing_of, shares_of
from wildodds.game.game import Game
from wildodds.questions.ranges.combos import Combo

PAIRS = ("overpair", "top_pair", "second_pair", "weak_pair", "board_pair")
DRAWS = ("flush", "open_ended", "gutshot")


class Value(NamedTuple):
    score: int
    category: str
    lead: int
    """The leading rank."""


def _wild_cards(game: Game, board: list[int]) -> set[int]:
    """Those that are wild for everyone by now."""
    wild = set(dealing_of(game).wild)
    if game.wild_board and game.wild_board <= len(board):
        turned = board[game.wild_board - 1]
        wild.update(card for card in range(JOKER) if card // 4 == turned // 4)
    return wild


class Board:
    """`left` is the copies of each card that are neither on the board nor dead."""

    def __init__(self, game: Game, cards: list[int], left: Sequence[int]) -> None:
        self._plan, self.cards, self._left = plan_of(game), cards, left
        self._share, wild = shares_of(game)[0], _wild_cards(game, cards)
        self._values: dict[int, Value] = {}
        self.has_pairs = not self._share.is_low
        self.has_draws = self.has_pairs and len(cards) < game.board_size
        self._ranks = sorted({c // 4 for c in cards if c < JOKER and c not in wild}, reverse=True)
        self._alone = self._value((), cards)
        coming = [c for c in range(JOKER) if self.has_draws and left[c] and c not in wild]
        self._next = {card: self._value((), [*cards, card]) for card in coming}

    def _value(self, own: Sequence[int], board: list[int]) -> Value:
        return self.read(self._plan.scores([own], board, [], "auto")[0][0])

    def read(self, score: int) -> Value:
        if score not in self._values:
            found = self._plan.read(score, 0)
            self._values[score] = (
                Value(score, found.category, RANKS.index(found.ranks[0]))
                if found and found.ranks
                else Value(score, "", -1)
            )
        return self._values[score]

    def coming(self) -> list[tuple[int, int]]:
        """The cards that count as outs, each with the score of the board alone once it comes."""
        return [(card, alone.score) for card, alone in self._next.items()]

    def _is_below(self, now: Value, goal: str) -> bool:
        order = self._share.order
        return order.index(now.category) < order.index(goal)

    def made(self, combo: Combo) -> Value:
        return self._value(combo, self.cards)

    def has_low(self, combo: Combo) -> bool:
        """In high-low."""
        return (
            self._plan.read(self._plan.scores([combo], self.cards, [], "auto")[0][1], 1) is not None
        )

    def kind_of_pair(self, pair: Value) -> str:
        if (self._alone.category, self._alone.lead) == (pair.category, pair.lead):
            return "board_pair"
        top, second, *_ = *self._ranks, -1, -1
        if pair.lead >= top:
            return "overpair" if pair.lead > top else "top_pair"
        return "second_pair" if pair.lead >= second else "weak_pair"

    def draws(self, combo: Combo, now: Value) -> list[str]:
        """What one more natural card can make, that beats the hand now and the board alone."""
        outs: dict[str, set[int]] = {
            goal: set() for goal in ("flush", "straight") if self._is_below(now, goal)
        }
        for card, alone in self._next.items() if outs else ():
            if self._left[card] > combo.count(card):
                then = self._value(combo, [*self.cards, card])
                for goal, ranks in outs.items():
                    if then.category in (goal, "straight_flush") and then.score > alone.score:
                        ranks.add(card // 4)
        return self.draws_named(now, bool(outs.get("flush")), len(outs.get("straight", ())))

    def draws_named(self, now: Value, makes_flush: bool, straight_ranks: int) -> list[str]:
        """From whether one more card can make a flush, and how many ranks make a straight."""
        found = ["flush"] if makes_flush and self._is_below(now, "flush") else []
        if straight_ranks and self._is_below(now, "straight"):
            found.append("open_ended" if straight_ranks > 1 else "gutshot")
        return found
