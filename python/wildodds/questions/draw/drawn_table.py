"""What a hold is worth in a game where the opponents draw too."""

from typing import Any

from wildodds.cards.notation import read_cards
from wildodds.engine.known_cards import check_deal
from wildodds.engine.records import CellCounts
from wildodds.engine.running import Run
from wildodds.engine.sampling import sample
from wildodds.engine.spot import Deal, Seat
from wildodds.engine.strategies import solved
from wildodds.text.words import counted

_USUAL_DEALS = 1_000_000


class DrawnTable:
    """`deal` has one seat, with `left` draws to come."""

    def __init__(self, deal: Deal, left: int, run: Run) -> None:
        game = deal.game
        others = (Seat((None,) * game.hand_size),) * (game.players - 1)
        self._table = deal._replace(seats=(*deal.seats, *others), rounds_left=left)
        check_deal(self._table)
        self._left, (self._strategy, self.run) = left, solved(game, game.players, run)

    @property
    def means(self) -> str:
        opponents, left = counted(len(self._table.seats) - 1, "opponent"), self._left
        later = ", and that later draws may bring any card not then in your hand" * (left > 1)
        return (
            f"an estimate of your share of the pot against {opponents}, with "
            f"{counted(left, 'draw')} to come. It assumes that each opponent is dealt and draws "
            f"from a whole deck of their own{later}"
        )

    def value(self, deal: Deal, run: Run, _: CellCounts | None = None) -> float:
        """Of a deal whose discards are dead, and whose places are open."""
        kept = [card for card in deal.seats[0].cards if card is not None]
        return self._strategy.value(kept, deal.dead, self._left, run)

    def dealt(self, keep: tuple[str, ...]) -> dict[str, Any]:
        """The fields of a result for this hold's equity, with one deck for all."""
        run = self.run.stage(0.5, 1)._replace(deals=self.run.deals or _USUAL_DEALS)
        found = sample(self._table._replace(keep=tuple(read_cards(keep))), "takings", run)
        if found.interrupted:
            raise KeyboardInterrupt  # part of an equity is no answer about holds
        pot = found.equities.seats[0].pot
        return {"equity": pot.equity, "margin": pot.margin, "seed": found.seed}
