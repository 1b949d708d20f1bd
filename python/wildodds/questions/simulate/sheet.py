"""`sheet`: one page for dealer's choice night."""

import os
from collections.abc import Iterable, Iterator
from itertools import islice, product, takewhile
from typing import Any, Unpack

from wildodds.engine.options import LongSampling, Run, takes
from wildodds.errors import WildoddsError
from wildodds.game.fields import describe
from wildodds.game.game import PLAIN, Game, GameLike, game_or
from wildodds.game.presets import PRESETS
from wildodds.game.rules import Share, dealing_of, shares_of
from wildodds.limits import LONGEST_NAME, MOST_SHEET_GAMES, MOST_SHEET_SIZES
from wildodds.questions.simulate.answer import BreakHand, WinTable
from wildodds.questions.simulate.question import in_turn, table_sizes
from wildodds.results.report import Block, Detail, Headline, Report, Table
from wildodds.results.result import Pot, Record, Result, pots_of, share_record
from wildodds.results.wording import CUT_SHORT, draw_words
from wildodds.text.words import counted


class Hands(Record):
    break_hand: BreakHand | None = None
    safe_hand: BreakHand | None = None


class PotHands(Hands, Pot):
    pass


class Size(Hands):
    """`deals` is 0 where the cards do not suffice."""

    players: int
    deals: int = 0
    pots: tuple[PotHands, ...] = ()


class SheetGame(Record):
    name: str
    rules: str
    game: Game
    sizes: tuple[Size, ...]

    def _hands(self, share: Share) -> list[Hands]:
        return [size.pots[share.number] if size.pots else size for size in self.sizes]

    def _rows(self) -> Iterator[tuple[str, list[Hands]]]:
        """Each share's name, and its hands at each size. Every board fares as the first does."""
        for share in shares_of(self.game):
            if not share.board:
                is_alone = all(one.ranking == share.ranking for one in shares_of(self.game))
                name = "" if is_alone else share.name.removeprefix("board 1 ")
                yield name, self._hands(share)


def _entry(hands: Hands, size: Size) -> str:
    if not size.deals:
        return "too few cards"
    if not hands.break_hand:
        return "none"
    weakest = hands.break_hand.text.removeprefix("a ")
    if not hands.safe_hand or hands.safe_hand == hands.break_hand:
        return weakest
    return f"{weakest} (safe: {hands.safe_hand.text.removeprefix('a ')})"


class Sheet(Result):
    """The break hand and the safe hand of each game, at each table size."""

    games: tuple[SheetGame, ...]
    seed: int
    cut_short: bool

    def to_records(self) -> list[dict[str, Any]]:
        return [
            {"name": game.name, "rules": game.rules, "players": size.players}
            | share_record(share)
            | {"break_hand": hands.break_hand and hands.break_hand.text}
            | {"safe_hand": hands.safe_hand and hands.safe_hand.text}
            | {"seed": self.seed, "deals": size.deals}
            for game in self.games
            for share in shares_of(game.game)
            for size, hands in zip(game.sizes, game._hands(share), strict=True)
        ]

    def _blocks(self) -> Iterator[Block]:
        if self.cut_short:
            yield Headline(CUT_SHORT)
        yield "The break hand: the weakest that mostly wins or ties, if everyone stays in."
        sizes = max(([size.players for size in game.sizes] for game in self.games), key=len)
        rows = [
            [
                f"{game.name}, {half}" if half else game.name,
                *map(_entry, row, game.sizes),
                *[""] * (len(sizes) - len(row)),
                "" if number else game.rules,
            ]
            for game in self.games
            for number, (half, row) in enumerate(game._rows())
        ]
        header = ["Game", *(counted(size, "player") for size in sizes), "Rules"]
        yield Table(header, rows, align="<" * len(header), wrap=True, stacks=True)
        if any("(safe:" in entry for row in rows for entry in row[1:-1]):
            yield (
                "Where a safe hand is given, some hands between the two mostly lose, as when the "
                "board plays for everyone. For the first cards, use starts."
            )
        if drawn := next((game.game for game in self.games if game.game.draw_rounds), None):
            yield from (f"In a draw: {line[0].lower()}{line[1:]}" for line in draw_words(drawn))
        yield Detail(f"Sampled from seed {self.seed}.")

    def _report(self) -> Report:
        return Report("What wins tonight", list(self._blocks()))


def _size(table: WinTable) -> Size:
    game, parts = table.game, (part for _, part in table._parts())
    hands: list[Any] = [{"break_hand": p.break_hand, "safe_hand": p.safe_hand} for p in parts]
    pots = pots_of(game, PotHands, hands)
    return Size(**hands[0], players=game.players, deals=table.deals, pots=pots)


def _listed(game: Game, sizes: list[Size]) -> SheetGame:
    rules = describe(game.replace(name=""), seats=False)
    if game.name in PRESETS and game.replace(players=1) == Game.preset(game.name, players=1):
        rules = PRESETS[game.name].rules
    return SheetGame(name=game.name or "Unnamed", rules=rules, game=game, sizes=tuple(sizes))


def _named(given: GameLike) -> Game:
    """A game file with no name goes by the file's."""
    game = game_or(given, PLAIN)
    if game.name or not isinstance(given, str | os.PathLike):
        return game
    return game.replace(name=os.path.splitext(os.path.basename(given))[0][:LONGEST_NAME])


@takes(LongSampling)
def sheet(
    games: GameLike | Iterable[GameLike],
    *,
    players: int | str | Iterable[int] = "4-8",
    **options: Unpack[LongSampling],
) -> Sheet:
    """The break hand of each game at each table size, with its rules in a line.

    `deals` and `precision` hold for each table, and `seconds` for all of them together.

    >>> sheet(["baseball"], players=6, seed=1).games[0].sizes[0].break_hand.text
    'four kings'
    """
    games = [games] if isinstance(games, str) or not isinstance(games, Iterable) else games
    each = list(islice(games, MOST_SHEET_GAMES + 1))
    sizes, run = table_sizes(players), Run.read(options, LongSampling)
    if not 1 <= len(each) <= MOST_SHEET_GAMES or len(sizes) > MOST_SHEET_SIZES:
        raise WildoddsError(
            f"A sheet holds 1 to {MOST_SHEET_GAMES} games, at up to {MOST_SHEET_SIZES} table sizes."
        )
    read = [_named(game) for game in each]

    def fits(game: Game, size: int) -> bool:
        return size <= dealing_of(game).most_seats

    def answer(tables: list[WinTable], cut_short: bool) -> Sheet:
        dealt, listed = map(_size, tables), []
        for game in read:
            found = (next(dealt, None) if fits(game, n) else Size(players=n) for n in sizes)
            # The tables run out where the run was stopped.
            if row := list(filter(None, takewhile(bool, found))):
                listed.append(_listed(game, row))
        return Sheet(games=tuple(listed), seed=run.seed, cut_short=cut_short)

    seated = [game.replace(players=n) for game, n in product(read, sizes) if fits(game, n)]
    return in_turn(seated, run, answer)
