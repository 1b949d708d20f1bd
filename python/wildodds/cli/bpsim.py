"""A win table as the Berg Poker Simulator prints it."""

from collections.abc import Iterator, Mapping
from typing import Any

from wildodds.cards.notation import RANK_WORDS, RANKS
from wildodds.game import cells
from wildodds.game.fields import changed_fields
from wildodds.game.game import PLAIN
from wildodds.game.readers import lines_words
from wildodds.questions.simulate.answer import Rate, WinTable, break_words, safe_words
from wildodds.results.report import Block, Headline, Heat, Report, Table
from wildodds.results.wording import CUT_SHORT, draw_words, run_words
from wildodds.text.figures import whole_percent

LABELS = {
    "decks": "Decks",
    "jokers": "Jokers",
    "players": "Players",
    "hand_size": "Hand size",
    "wild": "Wildcards",
    "add": "Added cards",
    "remove": "Removed cards",
}


def setting_line(field: str, value: Any) -> str:
    """Such as `Wildcards: Five, Seven`."""
    if field in ("wild", "add", "remove"):
        value = [
            RANK_WORDS[RANKS.index(n)].capitalize() if len(n) == 1 else n[0].upper() + n[1:]
            for n in value
        ]
    if field == "lines":
        value = lines_words(value) or None
    if isinstance(value, list | tuple):
        value = ", ".join(map(str, value)) or None
    if isinstance(value, bool):
        value = "on" if value else "off"
    return f"{LABELS.get(field) or field.replace('_', ' ').capitalize()}: {value}"


def setting_lines(settings: Mapping[str, Any]) -> list[str]:
    """The settings that bpsim has, and then any others that were changed."""
    others = [key for key in settings if key not in LABELS and settings[key] != getattr(PLAIN, key)]
    return [setting_line(key, settings.get(key, getattr(PLAIN, key))) for key in (*LABELS, *others)]


def _entry(rate: Rate, marked: bool = False) -> Heat:
    return Heat(f"{whole_percent(rate.unbeaten or 0)}%", rate.unbeaten, marked)


def _blocks(table: WinTable) -> Iterator[Block]:
    yield from setting_lines(changed_fields(table.game))
    yield run_words(table.deals, table.seed, table.backend, table.seconds, table.hands)
    yield from draw_words(table.game)
    if table.cut_short:
        yield Headline(CUT_SHORT)
    header = ["HAND", "WINS", *(word.upper() for word in reversed(RANK_WORDS))]
    for share, part in table._parts():
        marked = part.break_hand and (part.break_hand.category, part.break_hand.rank)
        rows: list[list[str | Heat]] = []
        for category in cells.worst_first(share):
            row = part.categories[category]
            title = category.replace("_", " ").title().replace("Of A", "of a")
            name = "Low" if share.is_eight_or_better else title
            ranks = (_entry(rate, (category, rank) == marked) for rank, rate in row.ranks.items())
            rows.append([name, _entry(row), *ranks])
        yield Table(header, rows, gap=1, ruled=True)
        which = f" for {share.name}" if share.number or table.game.boards > 1 else ""
        yield Headline(f"Break hand{which}: {break_words(part.break_hand)}")
        yield from safe_words(table.game, share, part)


def report(table: WinTable) -> Report:
    return Report("", list(_blocks(table)))
