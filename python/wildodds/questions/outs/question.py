"""`outs`: the cards that improve a hand, or put it ahead."""

import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple, SupportsIndex

from wildodds.cards.categories import CATEGORIES, ordered
from wildodds.cards.notation import NAMES, Cards, names, read_places
from wildodds.engine.exact import PATIENCE, exact_cells, too_large
from wildodds.engine.known_cards import (
    each_seat,
    note_missing_board,
    read_deal,
    read_seat,
    unseen,
    written,
)
from wildodds.engine.pots import Split
from wildodds.engine.running import Progress, Run, how_to_run
from wildodds.engine.sampling import Goal, read_seed
from wildodds.engine.scores import CELL_SHIFT
from wildodds.engine.spot import Deal, Seat
from wildodds.errors import CutShort, WildoddsError
from wildodds.game import cells
from wildodds.game.game import HOLDEM, Game, game_or
from wildodds.game.readers import MOST_PLAYERS
from wildodds.questions.equity.question import by_seat, equity
from wildodds.questions.outs.answer import Helpers, NextCard, Outs
from wildodds.questions.pricing import priced, read_price
from wildodds.questions.rank.hands import Hand, show
from wildodds.questions.targets import Target, from_cell, read_target
from wildodds.text.quantities import Amount
from wildodds.text.values import snake_case


class _Street(NamedTuple):
    """The table as it stands, or after one more card: each seat's hand for each half."""

    hands: list[list[Hand]]
    board: list[int]


class _Goal(NamedTuple):
    words: str
    effect: Callable[[_Street], str]
    by_end: Fraction


def _known(places: Iterable[int | None]) -> list[int]:
    return [card for card in places if card is not None]


def _board_alone(game: Game, board: list[int]) -> str:
    """The category of the board, or the worst one if it has none."""
    plan = game._plan
    reading = plan.read(plan.showdown([[]], board, [], "auto")[0][0][0], 0) if board else None
    return CATEGORIES[reading[0]] if reading else ordered(game.order)[0]


class _Question:
    def __init__(self, deal: Deal, run: Run) -> None:
        self.deal, self.game, self.run, self.left = deal, deal.game, run, unseen(deal)
        self.now = self._street([])
        self.next = {card: self._street([card]) for card, copies in enumerate(self.left) if copies}

    def _street(self, more: list[int]) -> _Street:
        hands, board = [_known(seat.cards) for seat in self.deal.seats], _known(self.deal.board)
        (hands[0] if None in self.deal.seats[0].cards else board).extend(more)
        return _Street(show(self.game, hands, board, self.run.backend), board)

    def _enumerate(self, deal: Deal, question: str) -> list[int]:
        enumerator = deal.spot().enumerator(PATIENCE)
        if enumerator.seconds > PATIENCE:
            fix = "Give more of the cards, or use equity, which can sample."
            raise too_large("Going through every card to come", enumerator.seconds, fix)
        return enumerator.count(question, self.run)[1]

    @cached_property
    def cell_counts(self) -> list[int]:
        return exact_cells(self.deal, self.run) or self._enumerate(self.deal, "cells")

    @cached_property
    def splits(self) -> list[tuple[Split, int]]:
        return by_seat(self._enumerate(self.deal, "shares"), len(self.deal.seats))[0][1]

    def average(self, worth: Callable[[Split], Fraction | bool]) -> Fraction:
        total = sum(count for _, count in self.splits)
        return Fraction(sum(Fraction(worth(split)) * count for split, count in self.splits), total)

    def to_reach(self, target: Target) -> _Goal:
        def effect(street: _Street) -> str:
            hand = street.hands[0][target.half]
            whole = len(hand.ranks) == self._playable or not cells.is_low(self.game, target.half)
            return "out" if whole and target.is_met_by(hand) else "blank"

        return _Goal(target.words, effect, target.chance(self.cell_counts))

    @property
    def _playable(self) -> int:
        return min(self.game.cards_played, self.game.hand_size + self.game.board_size)

    def to_improve(self, half: int) -> _Goal:
        game, now = self.game, self.now.hands[0][half]
        if cells.is_low(game, half):
            if now.category is None or len(now.ranks) < self._playable:
                return self.to_reach(
                    from_cell(game, half, "eight low or better", ("high_card", "8"))
                )
            return self.to_reach(
                from_cell(game, half, "a better low", (now.category, now.ranks[0]), 1)
            )
        order = ordered(game.order)
        if not game.board_size:
            return self.to_reach(
                from_cell(game, 0, "a better category", (str(now.category), "A"), 1)
            )

        def improves(category: str | None, alone: str) -> bool:
            return order.index(str(category)) > max(
                order.index(str(now.category)), order.index(alone)
            )

        def effect(street: _Street) -> str:
            better = improves(street.hands[0][0].category, _board_alone(game, street.board))
            return "out" if better else "blank"

        # A seat with no cards of its own plays the board alone.
        pairs = self._enumerate(self.deal._replace(seats=(*self.deal.seats, Seat(()))), "pair")
        counts = zip(
            ((a, b) for a in CATEGORIES for b in (*CATEGORIES, order[0])), pairs, strict=True
        )
        by_end = Fraction(sum(count for pair, count in counts if improves(*pair)), sum(pairs))
        return _Goal("a better category than the board alone gives", effect, by_end)

    def to_lead(self, half: int) -> _Goal:
        order = cells.worst_first(self.game, half)

        def height(hand: Hand) -> int:
            return -1 if hand.category is None else order.index(hand.category)

        def effect(street: _Street) -> str:
            mine, best = street.hands[0][half], max(seat[half] for seat in street.hands[1:])
            if mine.score and mine >= best:
                return "out" if mine > best else "ties"
            return "still_loses" if height(mine) > height(self.now.hands[0][half]) else "blank"

        words = f"the best {('high', 'low')[half] if len(cells.halves(self.game)) > 1 else 'hand'}"
        return _Goal(words, effect, self.average(lambda split: split[half] == 1))

    def _makes(self, hand: Hand, half: int) -> str | None:
        if hand.category == "high_card" and cells.is_low(self.game, half):
            return snake_case(cells.words(self.game, half, hand.category, hand.ranks[0]))
        return hand.category

    def helpers(self, half: int, goal: _Goal) -> Helpers:
        best_first = sorted(
            self.next,
            key=lambda c: (self.next[c].hands[0][half].score >> CELL_SHIFT, c),
            reverse=True,
        )
        cards = tuple(
            NextCard(
                card=NAMES[card],
                copies=self.left[card],
                makes=self._makes(self.next[card].hands[0][half], half),
                effect=goal.effect(self.next[card]),
            )
            for card in best_first
        )
        outs, ties, still_loses = (
            tuple(card.card for card in cards if card.effect == effect)
            for effect in ("out", "ties", "still_loses")
        )
        count = sum(card.copies for card in cards if card.effect == "out")
        return Helpers(
            now=self.now.hands[0][half].text,
            goal=goal.words,
            already=goal.effect(self.now) == "out",
            outs=outs,
            count=count,
            next_card=Fraction(count, sum(self.left)),
            by_end=goal.by_end,
            ties=ties,
            still_loses=still_loses,
            cards=cards,
        )


def _opponents(game: Game, against: Cards | Iterable[Cards] | None) -> list[Any]:
    """One hand, in any form that cards take, or a list of hands."""
    items: list[Any] = (
        [against]
        if isinstance(against, str)
        else list(islice(() if against is None else against, MOST_PLAYERS))
    )
    if any(
        isinstance(item, str)
        and re.search(r"(?i)[+%:]|^\s*([2-9tjqka]{2}[so]?|random)\s*(,|-|$)", item)
        for item in items
    ):
        raise WildoddsError("against takes known cards. For a range or a random hand, use equity.")
    loose = all(isinstance(item, SupportsIndex) or len(read_places(item)) == 1 for item in items)
    return [items] if items and loose and game.hand_size > 1 else items


def _is_made(game: Game, now: _Street) -> bool:
    """Whether a hand may well win as it is, so that pricing it as a draw would mislead."""
    high, low = now.hands[0][0], now.hands[0][-1]
    has_low = low.category == "high_card" and len(low.ranks) == 5 and low.ranks[0] in "5678"
    if cells.is_low(game):
        return has_low
    order = ordered(game.order)
    beats_board = order.index(str(high.category)) > order.index(_board_alone(game, now.board))
    return beats_board or (has_low and game.ranking == "high-low")


def outs(
    hand: Cards,
    game: Game | None = None,
    *,
    board: Cards = (),
    dead: Cards = (),
    to: str | None = None,
    against: Cards | Iterable[Cards] | None = None,
    pot: Amount | None = None,
    call: Amount | None = None,
    deals: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    backend: str = "auto",
    progress: Progress | None = None,
) -> Outs:
    """The cards that get a hand there, with exact chances. The default game is hold'em.

    "There" is `to` or better; or ahead of the hands in `against`; or by default, a better
    category that the board alone does not give. With neither, `pot` and `call` price a made hand
    by its equity against random hands. Only that is ever sampled, by `deals` and `seed`.

    >>> outs("9h8h", board="7h6h2c", to="straight").count
    15
    """
    game, price = game_or(game, HOLDEM), read_price(pot, call)
    deals, seed = Goal.read(deals).deals, read_seed(seed)
    others = _opponents(game, against)
    if to is not None and others:
        raise WildoddsError("Give to or against, not both: each says what an out is.")
    target = None if to is None else read_target(game, to)
    deal = read_deal(
        game, [read_seat(game, cards) for cards in each_seat([hand, *others])], board, dead
    )
    if not all(_known(seat.cards) for seat in deal.seats):
        raise WildoddsError(
            "outs needs at least one known card in each hand. For unknown hands, use equity."
        )
    if len(_known(deal.seats[0].cards)) == 2:
        note_missing_board(game)
    to_come = (*deal.seats[0].cards, *deal.board).count(None)
    if not to_come:
        raise WildoddsError(
            "No cards are to come, so there are no outs. To discard and redraw, use draw."
        )
    question = _Question(deal, how_to_run(threads, backend, progress))

    def helpers(half: int) -> Helpers:
        if target and target.half == half:
            return question.helpers(half, question.to_reach(target))
        return question.helpers(
            half, question.to_lead(half) if others else question.to_improve(half)
        )

    flop = None
    if not _known(deal.board):
        from wildodds.questions.outs.flops import flop_table

        flop = flop_table(deal, question.run)
    halves = [helpers(half) for half in cells.halves(game)]
    share: Fraction | float
    priced_by, found = "equity", None
    if others:
        share = question.average(lambda split: split.share)
    elif price and not target and _is_made(game, question.now):
        own, shared = written(deal.seats[0].cards), written(deal.board)
        how: dict[str, Any] = {"threads": threads, "backend": backend, "progress": progress}
        try:
            found = equity([own], game, board=shared, dead=deal.dead, deals=deals, seed=seed, **how)
        except CutShort:
            raise KeyboardInterrupt from None  # part of an equity is no answer about outs
        share = found.players[0].equity
    elif target and target.half:
        priced_by, share = "low.by_end", halves[1].by_end * target.prize
    else:
        priced_by, share = "by_end", halves[0].by_end
    return Outs(
        **vars(halves[0]),
        game=game,
        hand=written(deal.seats[0].cards),
        board=written(deal.board),
        dead=names(deal.dead),
        against=tuple(written(seat.cards) for seat in deal.seats[1:]),
        unseen=sum(question.left),
        to_come=to_come,
        priced_by=priced_by,
        equity=float(share) if priced_by == "equity" else None,
        margin=found.players[0].margin if found else 0.0,
        seed=found.seed if found else None,
        flop=flop,
        low=halves[1] if halves[1:] else None,
        **priced(price, share),
    )
