"""Reading a range of larger hands, into the patterns that the engine takes."""

import re
from collections.abc import Callable, Sequence, Set
from fractions import Fraction

from wildodds.cards.notation import cards_in
from wildodds.engine.patterns import Band, Listing, Part, Pattern, Weighed
from wildodds.errors import WildoddsError, quote
from wildodds.questions.ranges.grammar import NotARange, Reader, tidied
from wildodds.questions.ranges.larger.words import SLOT, part_named, seems_suited, slots_in
from wildodds.questions.ranges.parts import ANY_HAND

_SUITS = str.maketrans("♣♧♦♢♥♡♠♤", "ccddhhss", "\ufe0e\ufe0f")
_END = r"(?![^\s,;()\[\]{}!:@])"
_SUITING = rf"\$?(?:ds|ss|r){_END}"
_LOOSE_CARDS = re.compile(rf"(?i)(?<![^\s,;(\[\]{{!])(?:(?:{SLOT})[ -])+(?:{SLOT}){_END}")
_SUITING_APART = re.compile(
    rf"(?i)(?<=[2-9tjqkacdhsx*0])(?: ?: ?| )({_SUITING})|(?<=[\w*]) ?\((ds|ss|r)\)"
)
_OF_SEVERAL = re.compile(rf"(?i)(?:[%)\]}}] ?:? ?{_SUITING})")
_INTERSECTION = re.compile(r"\s?:\s?(?:[a-zA-Z*$(\[{]|[2-9]{1,5}[tjqkaTJQKAx*cdhs])")
_TOUCHING = re.compile(r"[(\[{](?!\s?/|\s?[0-9.][0-9.eE+-]* ?%?\s?[)\]}])")
_AFTER_BRACKET = re.compile(r"[)\]}]$")
_AFTER_TAG = re.compile(r"\[\s?/?\s?[0-9.][0-9.eE+-]* ?%?\s?\]$")


def _joined(text: str, size: int) -> str:
    """With no space inside a hand: `As Ks Qh Jh`, `A-A-x-x`, `AAxx ds`."""

    def hands(match: re.Match[str]) -> str:
        cards = re.split("[ -]", match[0])
        if len(cards) % size:
            return match[0]
        return " ".join("".join(cards[at : at + size]) for at in range(0, len(cards), size))

    text = _LOOSE_CARDS.sub(hands, tidied(text if text.isascii() else text.translate(_SUITS)))
    return _SUITING_APART.sub(lambda match: match[1] or match[2], text)


class _Larger(Reader[Part]):
    def __init__(
        self, text: str, size: int, deck: Sequence[int], top: Callable[[Fraction, Fraction], Band]
    ) -> None:
        super().__init__(_joined(text, size))
        self.size, self.deck, self.top = size, deck, top
        for several in _OF_SEVERAL.finditer(self.text):
            if not _AFTER_TAG.search(self.text, max(several.start() - 130, 0), several.start() + 1):
                raise self._intersection(*several.span())

    def _intersection(self, start: int, end: int) -> WildoddsError:
        return WildoddsError(
            f"{quote(self.text[max(start - 8, 0) : end + 4])} cannot be read, as it has an "
            "intersection. Leave hands out instead, as in 15% !AA** or AA** !r. For both parts, "
            "put a comma between them."
        )

    def _names_hands(self, number: str) -> bool:
        return 2 <= slots_in(number) <= self.size

    def _unreadable(self, part: str) -> NotARange:
        stars = "*" * (self.size - 2)
        return NotARange(
            f"Cannot read {quote(part)} as cards or as part of a range. Parts look like AA{stars}, "
            f"AsKs{stars}, JT9{stars[1:]}, AA{stars}ds, QQ+, KK{stars}:0.5, !AAA{stars[1:]} or 15%."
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
        if _INTERSECTION.match(self.text, match.end()):
            raise self._intersection(match.start(), match.end() + 2)
        if slots_in(self.beside) and 0 < slots_in(word) <= self.size - slots_in(self.beside):
            raise NotARange(
                f"{quote(f'{self.beside} {word}')} could be one hand or two parts of a range. "
                "Take out the space, or put a comma there."
            )

    def _hands(self, match: re.Match[str]) -> Part:
        first, plus, dash, last = match.groups("")
        word = first + plus + dash.strip() + last
        self._check_neighbours(match, word)
        part = Pattern() if word.lower() in ANY_HAND else self._named(word)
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
        if isinstance(item, Listing):
            return {w for part, out in item.parts if not out for w in self._weights(part)}
        return {item.weight if isinstance(item, Weighed) else None}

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


def read_patterns(
    text: str, size: int, deck: Sequence[int], top: Callable[[Fraction, Fraction], Band]
) -> Part:
    """It may name no hand. `top` gives the band between two top shares."""
    reader = _Larger(text, size, deck, top)
    part = reader.read()
    reader.tell(not isinstance(part, Pattern))
    return part
