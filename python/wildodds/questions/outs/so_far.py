"""The table as it stands, with nothing more to come."""

from collections.abc import Iterable

from wildodds.cards.notation import GAP, gapped
from wildodds.engine.spot import Deal, Seat


def known(places: Iterable[int | None]) -> list[int]:
    return [card for card in places if card is not None and card != GAP]


def so_far(deal: Deal, card: int | None = None) -> Deal:
    """`card` comes next: to the first seat if that lacks one, and otherwise to the board."""
    hand, board = list(deal.seats[0].cards), list(deal.board)
    if card is not None:
        takes_it = hand if None in hand else board
        takes_it[takes_it.index(None)] = card
    seats = Seat(tuple(gapped(hand))), *deal.seats[1:]
    return Deal(deal.game, seats, tuple(gapped(board)), deal.dead)
