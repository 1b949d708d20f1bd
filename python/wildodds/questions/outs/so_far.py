"""The table as it stands, with nothing more to come."""

from collections.abc import Iterable

from wildodds.engine.spot import Deal, Seat
from wildodds.game.game import Game


def known(places: Iterable[int | None]) -> list[int]:
    return [card for card in places if card is not None]


def _with_gaps_closed(game: Game, board: list[int | None]) -> Game:
    """A game in which the same shared card is wild, once the unknown ones are left out."""
    place = game.wild_board
    if not place or None not in board[:place] or not known(board[place - 1 :]):
        return game
    return game.replace(wild_board=None if board[place - 1] is None else len(known(board[:place])))


def so_far(deal: Deal, card: int | None = None) -> Deal:
    """`card` comes next: to the first seat if that lacks one, and otherwise to the board."""
    hand, board = list(deal.seats[0].cards), list(deal.board)
    if card is not None:
        takes_it = hand if None in hand else board
        takes_it[takes_it.index(None)] = card
    seats = Seat(tuple(known(hand))), *deal.seats[1:]
    return Deal(_with_gaps_closed(deal.game, board), seats, tuple(known(board)), deal.dead)
