"""A line of a pay table: the hands that it pays, read from its name or spelt out."""

import contextlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from wildodds.cards.categories import CATEGORIES, read_category
from wildodds.cards.named import read_rank
from wildodds.cards.notation import RANKS, plural
from wildodds.errors import WildoddsError, note, quote, suggest
from wildodds.limits import LARGEST_PAY
from wildodds.text import files
from wildodds.text.quantities import read_amount
from wildodds.text.values import snake_case, tidy, whole_number

ANY_WILDS = (0, 1, 2, 3, 4, 5)
_ROYAL = {"category": "straight_flush", "ranks": "A"}
_NAMED: dict[str, dict[str, Any]] = {
    **dict.fromkeys(("royal_flush", "royal"), _ROYAL),
    **dict.fromkeys(("natural_royal", "natural_royal_flush"), _ROYAL | {"wilds": 0}),
    **dict.fromkeys(("wild_royal", "wild_royal_flush"), _ROYAL | {"wilds": "1-5"}),
    "four_wilds": {"wilds": "4-5"},
    **{
        f"{plural(rank)}_or_better": {"category": "one_pair", "ranks": RANKS[rank:]}
        for rank in range(13)
    },
    **{category: {"category": category} for category in CATEGORIES},
}


@dataclass(frozen=True, kw_only=True)
class PayLine:
    """It pays hands that hold `category`, led by one of `ranks`, with so many `wilds`."""

    name: str
    pays: Fraction
    category: str | None
    ranks: str
    kickers: str
    wilds: tuple[int, ...]

    def _precedence(self) -> tuple[bool, int, int]:
        """Lines for a count of wilds, then higher categories, then those that pay fewer hands."""
        ordinary = self.category is not None and self.wilds[0] < 4
        height = CATEGORIES.index(self.category) if self.category else -1
        return ordinary, -height, len(self.ranks) * len(self.kickers) * len(self.wilds)

    def _within(self, other: "PayLine") -> bool:
        """Whether it is a special case of the other line."""
        return (
            other.category in (None, self.category)
            and set(self.ranks) <= set(other.ranks)
            and set(self.kickers) <= set(other.kickers)
            and set(self.wilds) <= set(other.wilds)
        )


def _ranks(field: str, value: object, doubts: list[str]) -> str:
    """Ranks as in `A`, `234`, `5-K`, `5 to K`, `J+` or `aces`."""
    items = value if isinstance(value, list | tuple) else [value]
    text = tidy(",".join(map(str, items))).lower().replace("_", " ")
    text = re.sub(r"\b(\d+|[tjqka])'?s\b", r"\1", text)
    found: set[int] = set()
    for part in re.findall(r"[^\s,]+", re.sub(r"\s*-\s*|\s+to\s+", "-", text)):
        if re.fullmatch("(10|[2-9tjqka])+", part):
            found.update(RANKS.index(letter) for letter in part.replace("10", "t").upper())
            continue
        ends = [
            RANKS.index(read_rank(field, end)) for end in re.sub(r"\+$", "-a", part).split("-", 1)
        ]
        # An ace that starts a span is low, as in A-4.
        span = (
            [12, *range(ends[1] + 1)]
            if ends[0] == 12 > ends[-1] < 4
            else range(min(ends), max(ends) + 1)
        )
        found.update(span)
        # Machines print A-4 for the low cards. Any longer span could run either way.
        if ends[0] == 12 > ends[-1] > 2:
            end, low = RANKS[ends[1]], ends[1] < 4
            other = f"high, write {end}-A" if low else f"low, write A{RANKS[: ends[1] + 1]}"
            read = " ".join(RANKS[rank] for rank in span)
            doubts.append(f"A-{end} is read as {read}. For the ace {other}.")
    if not found:
        raise WildoddsError(f"{field} names no rank.")
    return "".join(RANKS[rank] for rank in sorted(found))


def _wilds(value: object) -> tuple[int, ...]:
    if isinstance(value, str):
        ends = [
            whole_number("wilds", end, 0, 5) for end in tidy(value).replace("+", "-5").split("-", 1)
        ]
        return tuple(range(min(ends), max(ends) + 1))
    items = value if isinstance(value, list | tuple) and value else [value]
    return tuple(sorted({whole_number("wilds", item, 0, 5) for item in items}))


def line_name(name: str) -> str:
    """One spelling for a line's name. The dash in `Four 2-4` is a span, not a separator."""
    end = "(10|[2-9tjqka])s?"
    span = rf"(?i)(?<![^\s_])((?:four-)?){end} ?- ?{end}(?![^\s_])"
    return snake_case(re.sub(span, r"\1\2 to \3", tidy(name)))


def _dashes_read_as_lists(name: str) -> list[str]:
    """As in `four_twos-fours`, where `line_name` sees no span."""
    doubts, spans = [], re.findall(r"([^_]+)_to_([^_]+)", line_name(name))
    spanned = {end for span in spans for end in span}
    words = re.sub(r" ?- ?", "-", tidy(name).lower().removeprefix("four"))
    for pair in re.findall(r"(?<![^\s_,-])(?=([^\s_,-]+)-([^\s_,-]+))", words):
        with contextlib.suppress(WildoddsError):
            first, last = (_ranks("ranks", end, []) for end in pair)
            adjoin = first + last in f"A{RANKS}" or last + first in f"A{RANKS}"
            if len(first + last) == 2 and not adjoin and pair[0].rstrip("s") not in spanned:
                typed = "-".join(pair)
                doubts.append(f"{typed} is read as two ranks. For a span, write {first}_to_{last}.")
    return doubts


def _by_name(name: str, wild: tuple[str, ...], doubts: list[str]) -> dict[str, Any]:
    if name in _NAMED:
        return _NAMED[name]
    if re.search(r"(four|kicker)_\w_\w(_kicker|$)", name):
        raise WildoddsError("it could be two ranks or a span. Write them as 24, or as 2_to_4.")
    try:
        quads = re.fullmatch("four_(?!of_)(.+?)(?:_(?:with_)?kicker_(.+))?", name)
        if not quads:
            return {"category": read_category(name)}
        ranks = _ranks("ranks", quads[1], doubts)
        if ranks in wild:
            # Beside four wilds, the kicker decides which five of a kind it is.
            five = {
                "category": "five_of_a_kind",
                "ranks": _ranks("kickers", quads[2] or RANKS, doubts),
            }
            return _NAMED["four_wilds"] | (five if quads[2] else {})
        return {
            "category": "four_of_a_kind",
            "ranks": ranks,
            "kickers": _ranks("kickers", quads[2] or RANKS, doubts),
        }
    except WildoddsError:
        hint = suggest(name, [*_NAMED, "four_aces", "four_deuces"])
        raise WildoddsError(
            f"it is an unknown pay line. {hint if len(hint) < 60 else ''} A line of your own is "
            'spelt out, as in { pays = 80, category = "four_of_a_kind", ranks = "A" }.'
        ) from None


def read_pay(value: Any) -> Fraction:
    pays = read_amount("A pay", value)
    if pays > LARGEST_PAY:
        raise WildoddsError(f"A pay is at most {LARGEST_PAY:,}, not {quote(value)}.")
    return pays


def _line(name: str, given: Mapping[str, Any], doubts: list[str]) -> PayLine:
    return PayLine(
        name=line_name(name),
        pays=read_pay(given.get("pays")),
        category=read_category(given["category"]) if "category" in given else None,
        ranks=_ranks("ranks", given.get("ranks", RANKS), doubts),
        kickers=_ranks("kickers", given.get("kickers", RANKS), doubts),
        wilds=_wilds(given.get("wilds", ANY_WILDS)),
    )


def _against_its_name(line: PayLine, wild: tuple[str, ...]) -> list[str]:
    """For a line that is spelt out, and pays hands that its name would not."""
    try:
        named = _line(line.name, _by_name(line.name, wild, []) | {"pays": 0}, [])
    except WildoddsError:
        if line.category or re.fullmatch(r"[^_]+_(wild|joker|deuce)s?(_cards?)?", line.name):
            return []
        return ["it has no category, so it pays any hand with so many wilds, before other lines."]
    if line._within(named):
        return []
    return ["it pays hands that its name does not describe. The keys are followed, not the name."]


def read_line(name: str, value: Any, wild: tuple[str, ...]) -> PayLine:
    """`value` is the pay, or a table with `pays` and what the line matches."""
    doubts: list[str] = []
    try:
        keys = ("pays", "category", "ranks", "kickers", "wilds")
        given = files.known_keys(value, keys) if isinstance(value, Mapping) else {"pays": value}
        if "category" not in given:
            try:
                given = _by_name(line_name(name), wild, doubts) | given
                doubts += _dashes_read_as_lists(name)
            except WildoddsError:
                if given.keys() - {"pays"} != {"wilds"}:  # a count of wilds may have any name
                    raise
        line = _line(name, given, doubts)
        if line.kickers != RANKS and line.category != "four_of_a_kind":
            raise WildoddsError("only four_of_a_kind has kickers.")
        if line.ranks != RANKS and not line.category:
            raise WildoddsError("ranks needs a category.")
    except WildoddsError as error:
        raise WildoddsError(f"In {quote(name)}: {error}") from None
    for doubt in dict.fromkeys(doubts + _against_its_name(line, wild)):
        note(f"In {quote(name)}: {doubt}")
    return line
