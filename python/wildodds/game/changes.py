"""The fields of a game as keywords, so that a type checker can tell a wrong one."""

from collections.abc import Iterable, Sequence
from typing import Literal, TypedDict

from wildodds.cards.named import Named
from wildodds.game.fields import RankingName, SplitName


class GameFields(TypedDict, total=False):
    """What `Game` takes. `Game.preset`, `Game.load` and `replace` take any of it."""

    players: int
    hand_size: int
    decks: int
    jokers: int
    wild: Named
    add: Named
    remove: Named
    double_ace_flush: bool | None
    board_size: int
    boards: int
    lines: str | Sequence[Sequence[int]] | None
    use_hole: int | str | tuple[int, int] | None
    bugs: int
    ranking: RankingName
    split: SplitName | None
    order: str | Iterable[str] | None
    natural_wins: bool
    ace_below: str | int
    cards_played: int
    up_cards: str | Iterable[int] | None
    wild_lowest: Literal["hand", "hole"] | None
    wild_board: int | None
    follow: str | int | None
    extra_card: str | int | None
    draw_rounds: int
    max_discards: int | None
    name: str
