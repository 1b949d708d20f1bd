"""Names side by side: which of `2 jokers`, `K ♥` and `3 9` is one thing, and which is a list.

Where a phrase could be either it stays a list, with a note.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from wildodds.errors import WildoddsError, note, quote
from wildodds.limits import MOST_CARDS

_ANY_NUMBER = ("Joker", "Bug")
_SUIT_LAST = "(?i) of | [cdhs]$"
_SUIT_FIRST = "(?i)([cdhs]|club|diamond|heart|spade) "


class Term(NamedTuple):
    """A word, or the few words of one name."""

    kind: Literal["rank", "suit", "card", "group", "span", "cards", "number", "times", "filler"]
    text: str
    names: tuple[str, ...] = ()
    size: int = 0
    """The cards of one deck that it names."""
    number: int | None = None
    """Its value, if it can be a count."""
    plural: bool = False

    @property
    def is_bare_rank(self) -> bool:
        return self.kind == "rank" and not self.plural

    @property
    def is_sign(self) -> bool:
        return self.kind == "suit" and len(self.text) == 1

    @property
    def is_spelt(self) -> bool:
        return len(self.text) > 3 or self.text.lower() in ("two", "six", "ten", "ace", "bug")


_NOTHING = Term("filler", "")


class Phrase:
    def __init__(self, field: str, terms: list[Term]) -> None:
        self.field = field
        self.terms = _with_suits_joined(terms)

    def names(self) -> Iterator[str]:
        at = 0
        while at < len(self.terms):
            names, at = self._read(at)
            yield from names

    def _at(self, at: int) -> Term:
        return self.terms[at] if 0 <= at < len(self.terms) else _NOTHING

    def _words(self, first: int, last: int) -> str:
        text = " ".join(term.text for term in self.terms[first : last + 1])
        return f"In {self.field}, {quote(text)}"

    def _skip(self, at: int, *fillers: str) -> int:
        while self._at(at).text.lower() in fillers:
            at += 1
        return at

    def _read(self, at: int) -> tuple[tuple[str, ...], int]:
        """The names that start here, and where the next ones do."""
        term, after = self.terms[at], self._at(at + 1)
        if term.kind == "card" and after.kind == "times" and after.text[0] in "xX":
            return self._copies(after.number or 0, term, self._words(at, at + 1)), at + 2
        if term.number is not None:
            noun = self._skip(at + 1, "wild", "extra", "more")
            if (counted := self._counted(at, noun)) is not None:
                return counted, noun + 1
        is_many = term.plural or self._at(at - 1).text.lower() == "all"
        if term.kind == "card" and is_many and self.field != "wild":
            note(
                f"{self._words(at, at)} was read as one card. For more, say how many: "
                f"2x {term.names[0]}."
            )
        if at == 0 and len(self.terms) == 2 and self.field != "wild":
            self._note_count_after(term, after)
        self._note_reach(at)
        return term.names, at + 1

    def _note_count_after(self, card: Term, rank: Term) -> None:
        if card.kind == "card" and rank.kind == "rank" and rank.text.isdecimal():
            note(
                f"{self._words(0, 1)} was read as a list, with every {rank.text}. If so, add a "
                f"comma. If it is a count, write {rank.text}x {card.names[0]}."
            )

    def _copies(self, copies: int, card: Term, words: str) -> tuple[str, ...]:
        if not 1 <= copies <= MOST_CARDS:
            raise WildoddsError(f"{words} must count from 1 to {MOST_CARDS} cards.")
        if self.field == "wild" and copies > 1 and card.names[0] not in _ANY_NUMBER:
            note(f"{words} makes every copy of that card wild.")
        return card.names * copies

    def _counted(self, at: int, noun_at: int) -> tuple[str, ...] | None:
        """What a count and its noun name, or None if the count is a rank after all."""
        count, noun, before = self.terms[at], self._at(noun_at), self._at(at - 1)
        words, number = self._words(at, noun_at), count.number or 0
        is_article = count.text == "a" and noun.is_spelt and not noun.plural
        is_whole = noun.plural and number == noun.size and count.kind != "times"
        is_all = before.text.lower() in ("all", "the")
        if count.kind != "rank" or (is_article and not before.is_bare_rank):
            if noun.kind == "card":
                return self._copies(number, noun, words)
            if is_whole:
                return noun.names
            raise WildoddsError(f"{words} does not say which cards. Name them, as in Ah or 2x Ah.")
        # In wild, 2 jacks and 2 jokers are how people list deuces with something else.
        is_sure = (count.is_spelt or is_all) and noun.plural
        if not before.is_bare_rank and (is_sure or self.field != "wild"):
            if noun.kind == "card" and noun.plural and number > 1:
                return self._copies(number, noun, words)
            if count.text == "A" and noun.text.lower() in ("joker", "bug"):
                note(f"{words} was read as one card. For the aces too, add a comma.")
                return noun.names
            if is_whole:
                # With several decks, remove takes more than were counted.
                if not is_sure or (self.field == "remove" and not is_all):
                    note(f"{words} was read as all the {noun.text}. For a list, add a comma.")
                return noun.names
        if self._may_count(at, noun_at):
            note(
                f"{words} was read as a list: every {count.names[0]}, and {noun.text}. If so, add "
                "a comma. If it is a count, name the cards, as in 'Ah As' or '2x Ah'."
            )
        return None

    def _may_count(self, at: int, noun_at: int) -> bool:
        count, noun = self.terms[at], self._at(noun_at)
        if noun.kind not in ("rank", "suit", "card", "group"):
            return False
        if count.number != 1:
            return noun.plural or (noun.kind == "card" and self.field != "wild")
        in_list = self._at(at - 1).is_bare_rank or self._at(noun_at + 1).is_bare_rank
        if noun.plural or in_list:
            return False
        return noun.is_spelt or (count.text == "a" and self.field != "wild")

    def _note_reach(self, at: int) -> None:
        """A suit or colour beside other names may have been meant for them as well."""
        term, after = self.terms[at], self._at(at + 1)
        next_at = self._skip(at + 1, "and")
        later = self._at(next_at)
        if term.kind in ("rank", "span") and after.kind == "suit":  # K hearts
            reaches = not (after.plural and (term.plural or (term.number or 0) > 1))
        elif term.is_bare_rank:  # king and queen of hearts
            reaches = later.kind == "card" and bool(re.search(_SUIT_LAST, later.text))
        elif term.kind == "card":  # K ♥ ♦, or ♥ K Q
            reaches = after.is_sign or (
                later.is_bare_rank and bool(re.match(_SUIT_FIRST, term.text))
            )
        elif term.kind == "suit" and after.is_bare_rank and after.number in (None, 1):
            reaches = True  # hearts K
        else:  # ♥ kings, or black aces and eights
            has_colour = term.text.lower().startswith(("red ", "black "))
            reaches = (term.is_sign or has_colour) and later.kind in ("rank", "span")
        if reaches:
            note(
                f"{self._words(at, next_at)} was read as two separate names. If so, put a comma "
                "between them. If not, name each card, as in 'Kh Qh'."
            )


def _with_suits_joined(terms: list[Term]) -> list[Term]:
    """`K ♥`, `♥ K` and `heart king` are each one card."""
    joined: list[Term] = []
    for term in terms:
        last = joined[-1] if joined else _NOTHING
        if last.is_bare_rank and term.is_sign:
            rank, suit = last, term
        elif last.kind == "suit" and not last.plural and term.is_bare_rank:
            rank, suit = term, last
        else:
            joined.append(term)
            continue
        name = rank.names[0] + suit.names[0][0]
        joined[-1] = Term("card", f"{last.text} {term.text}", (name,), 1)
    return joined
