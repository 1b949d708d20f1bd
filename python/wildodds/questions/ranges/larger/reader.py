"""Reading a range of larger hands, into the patterns that the engine takes."""

import re
from collections.abc import Callable, Sequence, Set
from fractions import Fraction
from typing import TypeAlias

from wildodds.cards.notation import cards_in
from wildodds.engine.patterns import Band, Listing, Part, Pattern, Weighed
from wildodds.errors import WildoddsError, note, quote
from wildodds.questions.ranges.allowance import Allowance
from wildodds.questions.ranges.grammar import NotARange, Reader, tidied
from wildodds.questions.ranges.larger.whole_hands import with_suit_letters
from wildodds.questions.ranges.larger.words import (
    SLOT,
    part_named,
    pattern_text,
    seems_suited,
    slots_in,
)
from wildodds.questions.ranges.parts import ANY_HAND

_Top: TypeAlias = Callable[[Fraction, Fraction], Band]

_END = r"(?![^\s,;()\[\]{}!:@])"
_START = r"(?<![^\s,;(\[\]{!])"
_LOOSE = rf"(?:{SLOT}|(?:10|[2-9tjqka])x)"
_LOOSE_CARDS = re.compile(rf"(?i){_START}(?:{_LOOSE}[ -])+{_LOOSE}{_END}")
# A pattern, any run of pairs, and a suiting that follows them.
_SUITING_APART = re.compile(
    rf"(?i){_START}((?:{SLOT}){{1,6}}?)(\+|-(?:{SLOT}){{0,6}}?)??"
    rf"(?:(?: ?: ?| )?\$?(ds|ss|r){_END}| ?\((ds|ss|r)\))"
)
_SUITING = re.compile(r"(?i)\$?(?:ds|ss|r)")
_PART_MAY_START = re.compile(r"(?:^|[,;\n!(\[{]|\[ ?[0-9.][0-9.eE+-]* ?%? ?\]) ?$")
_RANKS_IN_BRACKETS = re.compile(r" ?[(\[{]([2-9]+)[)\]}]")
_INTERSECTION = re.compile(r"\s?:\s?(?:[a-zA-Z*$(\[{]|[2-9]{1,5}[tjqkaTJQKAx*cdhs])")
_TOUCHING = re.compile(r"[(\[{](?!\s?/|\s?[0-9.][0-9.eE+-]* ?%?\s?[)\]}])")
_AFTER_BRACKET = re.compile(r"[)\]}][(\[{]?$")
_AFTER_TAG = re.compile(r"\[\s?/?\s?[0-9.][0-9.eE+-]* ?%?\s?\][(\[{]?$")


def _joined(text: str, size: int) -> str:
    """With no space inside a hand: `As Ks Qh Jh`, `A-A-x-x`, `AAxx ds`."""

    def hands(match: re.Match[str]) -> str:
        cards = re.split("[ -]", match[0])
        if len(cards) % size:
            return match[0]
        return " ".join("".join(cards[at : at + size]) for at in range(0, len(cards), size))

    text = _LOOSE_CARDS.sub(hands, tidied(with_suit_letters(text)))
    return _SUITING_APART.sub(lambda m: m[1] + (m[3] or m[4]) + (m[2] or ""), text)


def weights_in(part: Part) -> Set[float | None]:
    """None is for hands that have not been given one."""
    if isinstance(part, Listing):
        return {weight for one, out in part.parts if not out for weight in weights_in(one)}
    return {part.weight if isinstance(part, Weighed) else None}


class _Larger(Reader[Part]):
    def __init__(
        self, text: str, size: int, deck: Sequence[int], top: _Top, allowance: Allowance
    ) -> None:
        super().__init__(_joined(allowance.take_text(text), size), allowance)
        self.size, self.deck, self.top = size, deck, top
        self.follows_whole = False

    def _intersection(self, start: int, end: int) -> WildoddsError:
        return WildoddsError(
            f"{quote(self.text[max(start - 8, 0) : end + 4])} cannot be read, as it has an "
            "intersection. Leave hands out instead, as in 15% !AA** or AA** !r. For both parts, "
            "put a comma between them."
        )

    def _names_hands(self, number: str) -> bool:
        return slots_in(number) == self.size

    def _examples(self, part: str) -> str:
        stars = "*" * (self.size - 2)
        return (
            f"AA{stars}, AsKs{stars}, JT9{stars[1:]}, AA{stars}ds, QQ+, "
            f"KK{stars}:0.5, !AAA{stars[1:]} or 15%."
        )

    def _check_neighbours(self, match: re.Match[str], word: str) -> None:
        """Each of these would be read as a union, which is not what other tools mean by it."""
        before = self.text[max(match.start() - 130, 0) : match.start()]
        in_brackets = _AFTER_BRACKET.search(before) and not _AFTER_TAG.search(before)
        if in_brackets or _TOUCHING.match(self.text, match.end()):
            raise WildoddsError(
                f"{quote(before[-8:] + self.text[match.start() : match.end() + 8])} cannot be "
                "read, as it has brackets inside a hand. List each pattern, as in AK**, AQ**."
            )
        follows = _SUITING.fullmatch(word) and not _PART_MAY_START.search(before)
        if follows or _INTERSECTION.match(self.text, match.end()):
            raise self._intersection(match.start(), match.end() + 2)
        if slots_in(self.beside) and 0 < slots_in(word) <= self.size - slots_in(self.beside):
            raise NotARange(
                f"{quote(f'{self.beside} {word}')} could be one hand or two parts of a range. "
                "Take out the space, or put a comma there."
            )

    def _check_digits(self, match: re.Match[str], word: str) -> None:
        """A few digits may be ranks or a weight."""
        spare = self.size - slots_in(word)
        inside = _RANKS_IN_BRACKETS.match(self.text, match.end())
        if inside and len(inside[1]) <= spare < self.size:
            raise WildoddsError(
                f"In {quote(word + inside[0])}, {inside[1]} could be ranks or a weight. Write "
                f"{word}{inside[1]} or {word}:{inside[1]}%."
            )
        listed = self.open[-1].listed
        follows_weight = listed and isinstance(listed[-1][0], Weighed)
        is_after_hand = listed and not self.leaves_out and (self.follows_whole or follows_weight)
        if word.isdigit() and 0 < spare < self.size and is_after_hand:
            raise WildoddsError(
                f"{quote(word)} in the range could be ranks or a weight. For ranks, write "
                f"{word}{'*' * spare}. For a weight, write it as in AsKsQhJh:25%."
            )
        self.follows_whole = not spare

    def _hands(self, match: re.Match[str]) -> Part:
        first, plus, dash, last = match.groups("")
        word = first + plus + dash.strip() + last
        self._check_neighbours(match, word)
        self._check_digits(match, word)
        part = Pattern() if word.lower() in ANY_HAND else self._named(word)
        if isinstance(part, Listing):
            self.allowance.take_parts(len(part.parts) - 1)
        if seems_suited(word):
            self.notes.setdefault(
                "suited",
                f"The s in {quote(word)} was read as a spade. For one suit with two or more "
                f"cards, write {word}s.",
            )
        return part

    def _named(self, word: str) -> Part:
        cards = None if word.isascii() else cards_in(word)
        if cards and len(cards) == self.size and None not in cards:
            return Pattern(cards=tuple(sorted(card for card in cards if card is not None)))
        part = part_named(word, self.size)
        if part is None:
            raise self._unreadable(word)
        return part

    def _band(self, least: Fraction, most: Fraction) -> Part:
        if _INTERSECTION.match(self.text, self.at):
            raise self._intersection(self.at, self.at + 2)
        return self.top(least, most)

    def _settled(self, listed: list[tuple[Part, bool]]) -> Part:
        return listed[0][0] if len(listed) == 1 else Listing(tuple(listed))

    def _weights(self, item: Part) -> Set[float | None]:
        return weights_in(item)

    def _weighed(self, item: Part, weight: float) -> Part:
        return Weighed(weight, item)

    def _is_absent(self, item: Part) -> bool:
        if not isinstance(item, Pattern):
            return False
        ranks = [*item.ranks, *(card // 4 for card in item.cards)]
        return any(item.cards.count(card) > self.deck[card] for card in item.cards) or any(
            ranks.count(rank) > sum(self.deck[4 * rank : 4 * rank + 4]) for rank in item.ranks
        )

    def _notice(self, item: Part, part: str) -> None:
        """What a `!` leaves out is not known until the engine counts it."""

    def _no_lone_card(self) -> None:
        """One card is a pattern."""


def note_loose_cards(part: Part, size: int) -> None:
    """Where parts of a few cards each would make just one hand."""
    if not isinstance(part, Listing) or not 1 < len(part.parts) <= size:
        return
    counts = [
        len(one.cards) if isinstance(one, Pattern) and not (one.ranks or out) else 0
        for one, out in part.parts
    ]
    if all(counts) and sum(counts) == size:
        read = pattern_text(part, size)
        note(f"The range was read as {read}. For one hand, put its cards together.")


def read_patterns(
    text: str, size: int, deck: Sequence[int], top: _Top, allowance: Allowance
) -> Part:
    """It may name no hand. `top` gives the band between two top shares."""
    reader = _Larger(text, size, deck, top, allowance)
    part = reader.read()
    if "*" not in text and "x" not in text:
        note_loose_cards(part, size)
    reader.tell(not isinstance(part, Pattern))
    return part
