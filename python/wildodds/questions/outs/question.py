"""`outs`: the cards that improve a hand, or put it ahead."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Unpack

from wildodds.cards.notation import Cards, names
from wildodds.engine.known_cards import (
    each_seat,
    note_missing_board,
    read_deal,
    read_seat,
    written,
)
from wildodds.engine.options import Sampling, takes
from wildodds.engine.pots import part_of_pot
from wildodds.engine.running import Run
from wildodds.errors import CutShort, RangeBlocked, RangesClash, WildoddsError, note
from wildodds.game.compiling import shares_of
from wildodds.game.draws import lacks_its_draw, note_undrawn_price
from wildodds.game.game import HOLDEM, GameLike, game_or
from wildodds.game.rules import Share
from wildodds.questions.equity.question import equity
from wildodds.questions.equity.table import Seated, with_names
from wildodds.questions.outs.answer import Helpers, Outs
from wildodds.questions.outs.opponents import each_opponent, read_opponent
from wildodds.questions.outs.so_far import known
from wildodds.questions.outs.streets import Streets, is_made
from wildodds.questions.pricing import priced, read_price
from wildodds.questions.ranges.range import Range
from wildodds.questions.ranges.top_hands import read_top_against
from wildodds.questions.targets import read_target
from wildodds.text.quantities import Amount


@takes(Sampling)
def outs(
    hand: Cards,
    game: GameLike = None,
    *,
    players: int | None = None,
    board: Cards | None = (),
    dead: Cards | None = (),
    to: str | None = None,
    against: Cards | Iterable[Cards | Range] | None = None,
    pot: Amount | None = None,
    call: Amount | None = None,
    top_against: int = 1,
    **options: Unpack[Sampling],
) -> Outs:
    """The cards that get a hand there, with exact chances. The default game is hold'em.

    "There" is `to` or better; or ahead of the hands in `against`, and of a range more often than
    not; or by default, a better category that the board alone does not give. With neither, `pot`
    and `call` price a made hand by its equity against random hands. Only that is ever sampled, by
    `deals` and `seed`.

    >>> outs("9h8h", board="7h6h2c", to="straight").count
    15
    """
    game, price = game_or(game, HOLDEM, players), read_price(pot, call)
    run = Run.read(options, Sampling)
    asked = game
    if game.draw_rounds:
        game = game.replace(draw_rounds=0, max_discards=None, up_cards=(), name="")
    others = each_opponent(game, against)
    if to is not None and others:
        raise WildoddsError("Give to or against, not both: each says what an out is.")
    target = None if to is None else read_target(game, to)
    own, top_against = read_seat(game, each_seat([hand, *others])[0]), read_top_against(top_against)
    table = [Seated(own, ""), *(read_opponent(game, one, top_against, run) for one in others)]
    deal = read_deal(game, [one.seat for one in table], board, dead)
    if not all(seat.range or known(seat.cards) for seat in deal.seats):
        raise WildoddsError(
            "outs needs at least one known card in each hand. For unknown hands, use equity."
        )
    note_missing_board(game, [len(known(deal.seats[0].cards))])
    to_come = (*deal.seats[0].cards, *deal.board).count(None)
    if not to_come:
        raise WildoddsError(
            "No cards are to come, so there are no outs. To discard and redraw, use draw."
        )
    try:
        streets = Streets(deal, run)
    except (RangeBlocked, RangesClash) as error:
        raise with_names(error, table) from None

    if price and asked.draw_rounds:
        note("Call or fold here is for hands as dealt. For the draw too, use equity or draw.")
    elif price and lacks_its_draw(game):
        note_undrawn_price(game)

    def helpers(share: Share) -> Helpers:
        if target and target.share == share:
            return streets.helpers(share, streets.to_reach(target))
        return streets.helpers(
            share, streets.to_lead(share) if others else streets.to_improve(share)
        )

    flop = None
    if not known(deal.board):
        from wildodds.questions.outs.flops import flop_table

        flop = flop_table(deal, streets.run)
    first, *later = map(helpers, shares_of(game))
    worth: Fraction | float
    priced_by, found = "equity", None
    if streets.ranges:
        worth = streets.ranges.by_end.pot.equity
    elif others:
        worth = part_of_pot(streets.claims, shares_of(game))
    elif price and not target and is_made(game, streets.now):
        held, shared = written(own.cards), written(deal.board)
        try:
            found = equity([held], game, board=shared, dead=deal.dead, **options)
        except CutShort:
            raise KeyboardInterrupt from None  # part of an equity is no answer about outs
        worth = found.players[0].equity
    elif target and target.share.qualified:
        priced_by, worth = "low.by_end", later[0].by_end * target.prize
    else:
        priced_by, worth = "by_end", first.by_end
    return Outs(
        **vars(first),
        game=asked,
        hand=written(deal.seats[0].cards),
        board=written(deal.board),
        dead=names(deal.dead),
        against=tuple((text,) if s.range else written(s.cards) for s, text, _ in table[1:]),
        orders=tuple(one.order for one in table if one.order),
        unseen=sum(streets.left),
        to_come=to_come,
        priced_by=priced_by,
        equity=float(worth) if priced_by == "equity" else None,
        margin=found.players[0].margin if found else 0.0,
        seed=found.seed if found else None,
        flop=flop,
        low=later[0] if later else None,
        **priced(price, worth),
    )
