"""Outs against ranges, where a card puts a hand ahead of some of them and not of the rest."""

from functools import cached_property

from wildodds.engine.exact import too_large
from wildodds.engine.records import Equities, PotPart
from wildodds.engine.running import Run
from wildodds.engine.spot import By, Deal
from wildodds.game.rules import Share
from wildodds.limits import LONGEST_COUNT
from wildodds.questions.outs.so_far import known, so_far


class AgainstRanges:
    """The first seat's standing now, after each next card, and at the end."""

    def __init__(self, deal: Deal, run: Run) -> None:
        self._deal, self._run = deal, run
        self.by_end = self._solve(deal).seats[0]
        self._now = self._after(None)

    def _solve(self, deal: Deal, by: By | None = None) -> Equities:
        solver = deal.spot().solver(by, LONGEST_COUNT)
        if solver.seconds > LONGEST_COUNT:
            fix = "Give more of the cards, or use equity, which can sample."
            raise too_large("Going through every card to come", solver.seconds, fix)
        return solver.solve(self._run)

    def _after(self, card: int | None) -> list[PotPart]:
        return self._solve(so_far(self._deal, card)).seats[0].shares

    @cached_property
    def chances(self) -> dict[int, float]:
        """Of each card that can come next. One that the ranges often hold comes less often."""
        if None not in (*self._deal.seats[0].cards, *self._deal.board):
            return {}
        # Any card still unseen is as likely to be next, so a shared one stands for an own one too.
        now = so_far(self._deal)
        one_more = now._replace(board=(None,), dead=(*now.dead, *known(now.board)))
        return {key.cards[0]: key.weight for key in self._solve(one_more, "card").by}

    @cached_property
    def _next(self) -> dict[int, list[PotPart]]:
        return {card: self._after(card) for card in self.chances}

    def standing(self, share: Share, card: int | None) -> PotPart:
        """With no card, as things are."""
        return (self._now if card is None else self._next[card])[share.number]
