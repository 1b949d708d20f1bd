"""What a call is worth with cards to come: if it sees them all, and if it buys just one."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from wildodds.cards.notation import GAP
from wildodds.engine.known_cards import read_seat
from wildodds.engine.options import Run
from wildodds.engine.spot import Deal
from wildodds.game.game import on_one_board
from wildodds.game.rules import shares_of
from wildodds.questions.equity.solving import outlooks, solve
from wildodds.questions.equity.table import Table
from wildodds.questions.outs.answer import Helpers
from wildodds.questions.outs.streets import FLOP, Streets
from wildodds.questions.pricing import as_given, priced
from wildodds.questions.targets import Target
from wildodds.questions.verdict import WEIGHED, Chance, Outlook, Price
from wildodds.results.result import low_share

_LOW_DEALS = 1_000_000


def _is_before_flop(deal: Deal) -> bool:
    has_flop = deal.game.board_size > FLOP and not deal.game.lines
    return has_flop and {*deal.board} == {None} and None not in deal.seats[0].cards


def _up_to(deal: Deal, streets: int) -> Deal:
    """The deal as if it ended now, or after the next street. Own cards come before shared ones."""
    game, now = deal.game, deal.spot().dealt_so_far
    shared = 0 if now < game.hand_size else streets * (FLOP if _is_before_flop(deal) else 1)
    late = range(now + streets, game.hand_size)
    seats = tuple(
        seat._replace(
            cards=tuple(GAP if at in late else card for at, card in enumerate(seat.cards))
        )
        for seat in deal.seats
    )
    board, size = list(deal.board), game.board_size
    for number in range(game.boards):
        for at in [at for at in range(number * size, (number + 1) * size) if board[at] is None][
            shared:
        ]:
            board[at] = GAP
    return deal._replace(seats=seats, board=tuple(board))


def _fields(
    price: Price, deal: Deal, end: Outlook, first: Outlook | None, condition: str = ""
) -> dict[str, Any]:
    street = "the flop" if _is_before_flop(deal) else "the next card"
    # A hand that is ahead after one more card must still get past the rest.
    first = first and {best: min(chance, end[best]) for best, chance in first.items()}
    gain = float(price.gain(as_given(first).equity)) if first else None
    return priced(price, end, first, street, condition) | {"next_card_ev": gain}


def by_equity(price: Price, table: Table, all_in: bool, run: Run) -> tuple[dict[str, Any], bool]:
    """The fields of a result, and whether any was sampled."""
    deal = table.deal
    deals = (
        [deal] if all_in or _up_to(deal, 1) == deal else [deal, _up_to(deal, 1), _up_to(deal, 0)]
    )
    (end, *early), is_sampled = outlooks(deals, table.is_open, run)
    is_behind = early and min(early[1].get(best, as_given(early[1])) for best in WEIGHED)[0] < 0.5
    worth = {"equity": float(as_given(end).equity), "margin": as_given(end).margin}
    fields = _fields(price, deal, end, early[0] if is_behind else None)
    return fields | worth | {"priced_by": "equity"}, is_sampled


def _prize(deal: Deal, target: Target, run: Run) -> Fraction | float:
    """In high-low, a high hand takes the other half only as often as nobody has a low."""
    game, low = deal.game, low_share(deal.game)
    if low is None or not target.share.is_high:
        return target.prize(game)
    others = (read_seat(game, ()),) * (game.players - 1)
    table = deal._replace(seats=(*deal.seats, *others))
    unclaimed = (
        solve(table, Run(run.threads, run.backend, deals=_LOW_DEALS)).whole().equities.unclaimed
    )
    lows = [unclaimed[share.number] for share in shares_of(game) if share.qualified]
    return target.prize(game) * (1 + sum(lows) / len(lows)) / 2


def by_target(
    price: Price, deal: Deal, target: Target, parts: Sequence[Helpers], all_in: bool, run: Run
) -> dict[str, Any]:
    """Making the target on a board is taken to win that share, and missing it to lose."""
    game = deal.game
    shares = [share for share in shares_of(game) if on_one_board(game, share) == target.share]
    prize, mine = _prize(deal, target, run), [parts[share.number] for share in shares]
    margin = float(prize * sum(part.by_end_margin for part in mine))
    end = Chance(prize * sum(part.by_end for part in mine), margin)
    soon = [part.next_card for part in mine]
    if _is_before_flop(deal) and not all_in:
        flop = Streets(_up_to(deal, 1).on_board(0), run)
        soon = [flop.to_reach(target).by_end] * len(mine)
    is_open = not all_in and _up_to(deal, 1) != deal
    first: Outlook | None = {None: Chance(prize * sum(soon))} if is_open else None
    fields = _fields(price, deal, {None: end}, first, target.condition(game))
    return fields | {"priced_by": "low.by_end" if shares[0] == low_share(game) else "by_end"}
