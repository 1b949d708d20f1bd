"""The frame of a range, as people type them and as other tools export them.

    range = (["!"] item [":" weight | "@" weight | "(" weight ")"])*
    item  = hands | share | band | [weight] "(" range ")" | "[50]" range "[/50]"

Commas, semicolons, spaces and line breaks come between items. Square brackets and braces group
as round ones do, and quotes count as spaces. The text is read once, from left to right. What a
word names, and how hands are kept, is up to a reader for their size.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Set
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Generic, TypeVar

from wildodds.errors import WildoddsError, note, quote
from wildodds.limits import DEEPEST_RANGE
from wildodds.questions.ranges.allowance import Allowance
from wildodds.questions.ranges.weights import (
    NUMBER,
    read_loose_weight,
    read_tag_weight,
    read_weight,
)
from wildodds.text.quantities import read_chance
from wildodds.text.values import tidy

Item = TypeVar("Item")

_WEIGHT, _WORD = rf"{NUMBER}(?: ?%)?", r"[^\s,;()\[\]{}!:@+-]+"
_GAP = re.compile(r"[\s,;]+")
_TAG = re.compile(rf"\[ ?({_WEIGHT}) ?\]")
_END_TAG = re.compile(rf"\[ ?/ ?({_WEIGHT}) ?\]")
_WEIGHT_BEFORE = re.compile(rf"({_WEIGHT})( ?)([(\[{{])")
_IN_BRACKETS = re.compile(rf"( ?)([(\[{{]) ?({_WEIGHT}) ?([)\]}}])")
_WEIGHT_AFTER = re.compile(r"\s?([:@])\s?([^\s,;()\[\]{}!]*(?: %)?)")
_DECIMAL_COMMA = re.compile(r"[0-9]{1,3},([0-9]+)( ?%)?(?![^\s,;)\]}])")
_SHARE = re.compile(rf"(?:({NUMBER})(?: ?%)?\s?-\s?)?({NUMBER})\s?%(?!\w)")
_HANDS = re.compile(rf"({_WORD})(?:\s?(\+)|(\s?-\s?)({_WORD})?)?")
_SUIT_APART = re.compile(r"(?i)\b(10|[2-9tjqka]) ([cdhs])\b")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


class NotARange(WildoddsError):
    """A word is none of the things that a range is made of."""


def tidied(text: str) -> str:
    if not text.isascii():
        text = re.sub(r"[^\s,;]+", lambda word: tidy(word[0]), text)
    text = _SUIT_APART.sub(r"\1\2", text)
    lines = (" ".join(line.split()) for line in re.sub("['\"]", " ", text).splitlines())
    return "\n".join(filter(None, lines))


def _tag_number(weight: str) -> float:
    return float(weight.rstrip(" %"))


@dataclass
class Bracket(Generic[Item]):
    """What has been listed since a bracket or a tag opened."""

    opener: str = ""
    closer: str | float = ""
    """A bracket, or a tag's number."""
    weight: float | None = None
    leaves_out: bool = False
    listed: list[tuple[Item, bool]] = field(default_factory=list)
    """Each item, and whether it had a `!`."""
    held: int = 0
    """For a reader that keeps track: the mask of the hands so far."""


class Reader(ABC, Generic[Item]):
    def __init__(self, text: str, allowance: Allowance) -> None:
        self.text, self.at, self.allowance = text, 0, allowance
        self.open: list[Bracket[Item]] = [Bracket()]
        self.tags = {_tag_number(weight) for weight in _END_TAG.findall(text)}
        self.largest_tag = max(self.tags, default=0)
        self.leaves_out = False
        # The part before this one, if no comma has come since.
        self.beside = ""
        self.absent: list[str] = []
        # The first note of each kind, so that a long export cannot bring thousands.
        self.notes: dict[str, str] = {}

    @abstractmethod
    def _names_hands(self, number: str) -> bool:
        """Whether a number, such as 22, could be hands."""

    @abstractmethod
    def _hands(self, match: re.Match[str]) -> Item | None:
        """From a word, a plus, a dash and the word after that. None if more must follow."""

    @abstractmethod
    def _band(self, least: Fraction, most: Fraction) -> Item: ...

    @abstractmethod
    def _settled(self, listed: list[tuple[Item, bool]]) -> Item:
        """The last listing of a hand counts."""

    @abstractmethod
    def _weights(self, item: Item) -> Set[float | None]:
        """None is for hands that have not been given one."""

    @abstractmethod
    def _weighed(self, item: Item, weight: float) -> Item: ...

    @abstractmethod
    def _is_absent(self, item: Item) -> bool:
        """Whether it names hands, none of which the deck can deal."""

    @abstractmethod
    def _notice(self, item: Item, part: str) -> None:
        """Before an item is listed."""

    @abstractmethod
    def _no_lone_card(self) -> None: ...

    @abstractmethod
    def _examples(self, part: str) -> str:
        """What parts look like, for one that cannot be read."""

    def _unreadable(self, part: str) -> NotARange:
        return NotARange(
            f"Cannot read {quote(part)} as cards or as part of a range. "
            f"Parts look like {self._examples(part)}"
        )

    def tell(self, has_hands: bool) -> None:
        """Gives the notes, once the range has been read."""
        for message in self.notes.values():
            note(message)
        if has_hands and self.absent:
            absent = quote(", ".join(self.absent))
            note(f"This game's deck cannot deal {absent}, so the range goes without.")

    def read(self) -> Item:
        while self.at < len(self.text):
            self._step()
        self._no_lone_card()
        while len(self.open) > 1:
            last = self.open[-1]
            if last.weight is not None or last.leaves_out:
                raise WildoddsError(f"{quote(last.opener)} in the range is never closed.")
            self.notes["bracket"] = f"{quote(last.opener)} in the range is never closed."
            self._close(last.closer, "")
        self._no_lone_mark()
        return self._settled(self.open[0].listed)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self.text, self.at)
        self.at = match.end() if match else self.at
        return match

    def _step(self) -> None:
        start, letter = self.at, self.text[self.at]
        if gap := self._take(_GAP):
            self.beside = self.beside if gap[0] == " " else ""
        elif letter == "!":
            self._no_lone_mark()
            self._no_lone_card()
            self.at, self.leaves_out, self.beside = start + 1, True, ""
        elif end := self._take(_END_TAG):
            self._close(_tag_number(end[1]), end[0])
        elif tag := self._tag_at(start):
            self.at = tag.end()
            self._enter(
                tag[0], _tag_number(tag[1]), read_tag_weight(tag[1], tag[0], self.largest_tag)
            )
        elif letter in _CLOSERS:
            self.at += 1
            self._enter(letter, _CLOSERS[letter], None)
        elif letter in _CLOSERS.values():
            self.at += 1
            self._close(letter, letter)
        elif before := self._weight_before():
            self.at = before.end()
            self._enter(before[0], _CLOSERS[before[3]], read_loose_weight(before[1], before[0]))
        elif share := self._take(_SHARE):
            least, most = sorted(
                read_chance("A top share of hands", f"{end or 0}%") for end in share.groups()
            )
            self._part(self._band(least, most), start)
        elif hands := self._take(_HANDS):
            if (item := self._hands(hands)) is not None:
                self._part(item, start)
        else:
            raise self._unreadable(re.split("[,;\n]", self.text[start : start + 40])[0])

    def _tag_at(self, place: int) -> re.Match[str] | None:
        """`[22]` with no `[/22]` is a pair in brackets, and `[15%]` a top share."""
        tag = _TAG.match(self.text, place)
        if tag and _tag_number(tag[1]) not in self.tags:
            runs_on = self.text[tag.end() : tag.end() + 1].isalnum()
            if runs_on or not (tag[1].endswith("%") or self._names_hands(tag[1])):
                raise WildoddsError(f"{quote(tag[0])} in the range is never closed by [/{tag[1]}].")
            return None
        return tag

    def _weight_before(self) -> re.Match[str] | None:
        match = _WEIGHT_BEFORE.match(self.text, self.at)
        if not match:
            return None
        is_pair_or_class, is_share = bool(self._names_hands(match[1])), match[1].endswith("%")
        if not (is_pair_or_class or is_share):
            return match
        if _END_TAG.match(self.text, match.end() - 1):
            return None
        inside = _IN_BRACKETS.match(self.text, match.end(1))
        if inside and (is_pair_or_class or inside[2] == "[" or not self._names_hands(inside[3])):
            return None  # hands, and then their weight or a tag
        if is_pair_or_class and match[2]:
            return None
        if is_pair_or_class or match[2]:
            raise WildoddsError(
                f"In {quote(match[0])}, {match[1]} could be hands or a weight. For hands, put a "
                f"comma after it. For a weight, write {match[1].rstrip(' %')}%{match[3]}."
            )
        return match

    def _no_lone_mark(self) -> None:
        if self.leaves_out:
            raise NotARange("A '!' in the range has no hands after it. Write it as in TT+ !AA.")

    def _part(self, item: Item, start: int) -> None:
        part = self.text[start : self.at]
        self.allowance.take_parts(1)
        self._no_lone_card()
        if self.beside and part.endswith("%") != self.beside.endswith("%"):
            self.notes.setdefault(
                "share",
                f"The percentage in {quote(f'{self.beside} {part}')} was read as a top share of "
                "hands. For a weight, write it as in AKs:50%.",
            )
        self.beside = part
        if not self.leaves_out and self._is_absent(item):
            self.absent.append(part)
        self._add(item, part)

    def _enter(self, opener: str, closer: str | float, weight: float | None) -> None:
        if len(self.open) > DEEPEST_RANGE:
            raise WildoddsError(f"The range has brackets more than {DEEPEST_RANGE} deep.")
        self.allowance.take_parts(1)
        self.open.append(Bracket(opener, closer, weight, self.leaves_out))
        self.leaves_out, self.beside = False, self.beside if weight is None else ""

    def _close(self, closer: str | float, typed: str) -> None:
        self._no_lone_mark()
        last = self.open[-1]
        if closer != last.closer:
            if isinstance(closer, float) or last.weight is not None or last.leaves_out:
                opened = quote(last.opener) if last.opener else "anything"
                raise WildoddsError(f"{quote(typed)} in the range does not close {opened}.")
            self.notes["bracket"] = f"{quote(typed)} in the range has no bracket to match it."
            if not last.opener:
                return
        self.open.pop()
        self.leaves_out, item, part = (
            last.leaves_out,
            self._settled(last.listed),
            f"{last.opener}...{typed}",
        )
        if last.weight is not None:
            item, self.beside = self._weigh(item, last.weight, part), ""
        self._add(item, part)

    def _weigh(self, item: Item, weight: float, part: str) -> Item:
        self._no_lone_card()
        if self.leaves_out:
            raise WildoddsError(f"{quote('!' + part)} both leaves hands out and weighs them.")
        if not (weights := self._weights(item)):
            raise WildoddsError(f"The weight in {quote(part)} is for no hands.")
        if weights != {None}:
            raise WildoddsError(f"Some hands in {quote(part)} have two weights. Keep one.")
        return self._weighed(item, weight)

    def _weight_after(self, part: str) -> tuple[float, str] | None:
        """The weight, and the part with it as typed."""
        if match := self._take(_WEIGHT_AFTER):
            typed, whole = match[2], part + match[0]
            comma = _DECIMAL_COMMA.match(self.text, match.start(2))
            if comma and (typed == "0" or match[1] == "@" or not comma[1].strip("0")):
                whole, meant = part + match[1] + comma[0], comma[0].replace(",", ".")
                if not (comma[2] or self._names_hands(comma[1])):
                    self.at, typed = comma.end(), meant
                elif typed == "0" or comma[2]:
                    self.notes.setdefault(
                        "comma",
                        f"{quote(whole)} was read as a weight of {typed}, and then the hands "
                        f"{comma[0].partition(',')[2]}. For one weight, write {meant}.",
                    )
            return (read_weight if match[1] == ":" else read_loose_weight)(typed, whole), whole
        match = _IN_BRACKETS.match(self.text, self.at)
        if not match or (match[2] == "[" and _tag_number(match[3]) in self.tags):
            return None
        if self._names_hands(match[3]):
            if part[-1] in ")]}":
                return None  # (AA) (22) is a list
            if match[1] and match[3][0] == match[3][1]:
                raise WildoddsError(
                    f"In {quote(part + match[0])}, {match[3]} could be a pair or a weight. For "
                    f"the pair, put a comma before it. For a weight, write {match[3]}%."
                )
        if _CLOSERS[match[2]] != match[4]:
            raise WildoddsError(f"The brackets in {quote(part + match[0])} do not match.")
        if match[2] == "[" and self.text[match.end() : match.end() + 1].isalnum():
            return None  # a tag that is never closed
        self.at = match.end()
        return read_loose_weight(match[3], part + match[0]), part + match[0]

    def _add(self, item: Item, part: str) -> None:
        while after := self._weight_after(part):
            weight, part = after
            item = self._weigh(item, weight, part)
        inside = self.open[-1]
        if self.leaves_out and not inside.listed:
            raise WildoddsError(
                f"{quote('!' + part)} has no hands before it to leave those out of. "
                "Write it as in TT+ !AA, or random !AA."
            )
        self._notice(item, part)
        inside.listed.append((item, self.leaves_out))
        self.leaves_out = False
