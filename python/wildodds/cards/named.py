"""The names that go in a game's `wild`, `add` and `remove`: ranks, suits, cards and nicknames."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import islice
from typing import TypeAlias

from wildodds.cards.notation import (
    NAMES,
    RANK_WORDS,
    RANKS,
    SUIT_WORDS,
    SUITS,
    CardObject,
    cards_in,
    may_be_span,
    name_of,
    names,
    plural,
    tidy_cards,
)
from wildodds.cards.phrases import Phrase, Term
from wildodds.errors import WildoddsError, note, quote, suggest
from wildodds.limits import LONGEST_TEXT, MOST_CARDS
from wildodds.text.values import tidy, whole_number

Named: TypeAlias = str | int | Iterable[str | int | CardObject] | None


class Name(str):
    """A name in its one spelling. Reading it again is exact, and needs no note."""

    __slots__ = ()


_COLOURS = {"red": (1, 2), "black": (0, 3)}
_MEMBERS: dict[str, tuple[int, ...]] = {
    **{RANKS[rank]: tuple(range(4 * rank, 4 * rank + 4)) for rank in range(13)},
    **{SUIT_WORDS[suit]: tuple(range(suit, 52, 4)) for suit in range(4)},
    **{
        f"{colour} {plural(rank)}": tuple(4 * rank + suit for suit in suits)
        for colour, suits in _COLOURS.items()
        for rank in range(13)
    },
    "one-eyed jacks": (NAMES.index("Jh"), NAMES.index("Js")),
    "face cards": tuple(range(NAMES.index("Jc"), NAMES.index("Ac"))),
    **{name: (card,) for card, name in enumerate(NAMES)},
}
EVERY_NAME = tuple(_MEMBERS)
_PLACE = {name: place for place, name in enumerate(_MEMBERS)}


def _rank_spellings() -> dict[str, int]:
    spellings = {"10": 8, "10's": 8, "deuce": 0, "deuces": 0, "trey": 1, "treys": 1}
    for rank, letter in enumerate(RANKS.lower()):
        spellings |= dict.fromkeys((letter, f"{letter}'s", RANK_WORDS[rank], plural(rank)), rank)
    return spellings


@cache
def spellings() -> dict[str, str]:
    spellings = {"jokers": "Joker", "bugs": "Bug", "face cards": "face cards"}
    spellings |= {"joker": "Joker", "bug": "Bug"}
    spellings |= dict.fromkeys(("one eyed jacks", "one eyed jack"), "one-eyed jacks")
    spellings |= dict.fromkeys(("suicide king", "suicide kings"), "Kh")
    spellings |= dict.fromkeys(("one eyed king", "man with the axe", "man with the ax"), "Kd")
    for letter, suit in zip(SUITS, SUIT_WORDS, strict=True):
        spellings |= dict.fromkeys((letter, suit, suit[:-1]), suit)
    for word, rank in _RANK_SPELLINGS.items():
        spellings[word] = RANKS[rank]
        for colour in _COLOURS:
            spellings[f"{colour} {word}"] = f"{colour} {plural(rank)}"
            if len(word) == 1 or word == "10":
                spellings[f"{colour} {word}s"] = f"{colour} {plural(rank)}"
        for letter, suit in zip(SUITS, SUIT_WORDS, strict=True):
            for spelt in (suit, suit[:-1], letter):
                spellings[f"{word} of {spelt}"] = RANKS[rank] + letter
    return spellings


_RANK_SPELLINGS = _rank_spellings()
# Not from an ace, which could be high or low.
_SPAN = re.compile("(10|[2-9tjqk])-(10|[2-9tjqk])")
_FILLERS = ("and", "the", "all", "wild", "are", "extra", "more")
_COUNTS = {"an": 1, "one": 1, "both": 2, "eleven": 11, "twelve": 12, "thirteen": 13}
_RANK_COUNTS = {"a": 1} | {
    word: rank + 2 for rank in range(9) for word in (str(rank + 2), RANK_WORDS[rank])
}


def _named_term(text: str, name: str) -> Term:
    noun = text.lower().partition(" of ")[0]
    is_plural = len(noun) > 1 and noun.endswith("s")
    term = Term("group", text, (name,), len(_MEMBERS[name]), _RANK_COUNTS.get(text.lower()))
    if name in NAMES:
        return term._replace(kind="card", plural=is_plural)
    if name in SUIT_WORDS:
        return term._replace(kind="suit", plural=is_plural)
    return term._replace(kind="rank" if len(name) == 1 else "group", plural=is_plural)


def _word_term(word: str) -> Term | None:
    lower = word.lower()
    if lower in _FILLERS:
        return Term("filler", word)
    if lower in _COUNTS or re.fullmatch(r"\d{1,9}", word):
        return Term("number", word, number=_COUNTS.get(lower) or int(word))
    if re.fullmatch(r"\d{1,9}x|x\d{1,9}", lower):
        return Term("times", word, number=int(lower.strip("x")))
    if span := _SPAN.fullmatch(lower):
        low, high = sorted(_RANK_SPELLINGS[end] for end in span.groups())
        return Term("span", word, tuple(RANKS[low : high + 1]))
    found = cards_in(word)
    if not found or None in found or may_be_span(word, found):
        return None
    cards = names(card for card in found if card is not None)
    return Term("card" if len(cards) == 1 else "cards", word, cards, len(cards))


def _words(phrase: str) -> list[str]:
    phrase = " ".join(phrase.split())
    for pattern, plain in (
        ("&", " and "),
        (r"(?<=one)-(?=eyed)|(?<=[a-z]{3})[-_](?=[a-z]{2})|(?<=[-_ ]of)[-_]", " "),
        (r" ?- ?|(?<!\w\w\w) (?:to|through|thru) ", "-"),
        (r"(?<!\S)(\d+) ?[x×*] ?", r"\1x "),
        (r"(?<![\dia])[x×*] ?(\d+)(?!\S)", r" x\1"),
    ):
        phrase = re.sub(pattern, plain, phrase, flags=re.IGNORECASE)
    return phrase.split()


def _terms(field: str, phrase: str) -> Iterator[Term]:
    words, at = _words(phrase), 0
    while at < len(words):
        for length in (4, 3, 2, 1):
            text = " ".join(words[at : at + length])
            if name := spellings().get(text.lower()):
                break
        term = _named_term(text, name) if name else _word_term(text)
        if term is None or (not term.names and len(words) == 1):
            hint = suggest(phrase, (name for name in spellings() if len(name) > 3))
            raise WildoddsError(
                f"{quote(text)} in {field} is not a rank, suit or card. "
                + (hint if len(hint) < 60 else "Write, say, 5, fives, hearts or Jh.")
            )
        yield term
        at += length


def _note_spellings(field: str, typed: str, text: str) -> None:
    """Spellings that have one reading here, and another at some tables."""
    for digits in re.findall(r"(?i)(?<![\w-])(10|[2-9])s(?![\w-])", text):
        if not re.search(f"{digits}[♠♤]", typed) and f"{digits}s" in typed.lower():
            rank = _RANK_SPELLINGS[digits]
            note(
                f"In {field}, {digits}s was read as the {RANK_WORDS[rank]} of spades. "
                f"For all the {plural(rank)}, write {digits}."
            )
    if match := re.search(r"[^\s,;+]+\+\s*(?=[,;]|$)", text):
        note(
            f"In {field}, the + of {quote(match[0])} adds no higher ranks. List them, as in J-K,A."
        )
    ranks = "|".join(RANK_WORDS)
    if match := re.search(rf"(?i)(?:^|,) ?((?:{ranks}), ?(?:and )?(?:{ranks}) of \w+)", text):
        note(
            f"In {field}, the suit in {quote(match[1])} goes with the last rank alone. If so, "
            "write the others as plurals. If not, name each card, as in 'Kh Qh'."
        )
    for match in re.finditer(r"(?i)\b([a-z]{3,})-([a-z]{3,})\b", text):
        first, last = (_RANK_SPELLINGS.get(end.lower()) for end in match.groups())
        if first is not None and last is not None and abs(first - last) > 1:
            note(f"In {field}, {quote(match[0])} was read as two ranks. A span is written 2-5.")


def _read_text(field: str, typed: str) -> Iterator[str]:
    text = tidy_cards(typed).removesuffix(".")
    phrases = re.split(r"[,;+/\[\]\"]|&(?! ?\w)|(?<![\w ])&", text)
    terms = [list(_terms(field, phrase)) for phrase in phrases]
    if any(terms) and not any(term.names for phrase in terms for term in phrase):
        raise WildoddsError(f"{quote(typed)} in {field} names no rank, suit or card.")
    for phrase in terms:
        found = list(Phrase(field, phrase).names())
        says_wild = any(term.text.lower() == "wild" for term in phrase)
        if says_wild and field != "wild" and set(found) - {"Joker", "Bug"}:
            note(f"In {field}, the word 'wild' makes no card wild. For that, set wild on its own.")
        yield from found
    _note_spellings(field, typed, text)


def _read_items(field: str, value: Named) -> Iterator[str]:
    items: Iterable[object] = [] if value is None else [value]
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping):
        items = value
    for count, item in enumerate(items):
        if count > MOST_CARDS:
            raise WildoddsError(f"{field} lists more than {MOST_CARDS} cards.")
        if isinstance(item, Name):
            yield item
        elif isinstance(item, str):
            if tidy(item).lower() != "none":
                yield from _read_text(field, item)
        elif (name := name_of(item)) in NAMES:
            yield name
        else:
            yield RANKS[whole_number(f"A rank in {field}", item, 2, 10) - 2]


def read_names(field: str, value: Named) -> tuple[str, ...]:
    """What a field names, in one spelling and order, so that equal games compare equal.

    >>> read_names("wild", "Suicide King, deuces and one-eyed jacks")
    ('2', 'Jh', 'Js', 'Kh')
    """
    found = list(islice(_read_items(field, value), LONGEST_TEXT + 1))
    if len(found) > LONGEST_TEXT:
        raise WildoddsError(f"{field} lists more than {MOST_CARDS} cards.")
    if field != "remove":  # there a nickname takes every copy, and a card only one
        found = [
            part for name in found for part in (names(members(name)) if " " in name else [name])
        ]
    if field == "wild":
        found = list(set(found))
    return tuple(Name(name) for name in sorted(found, key=_PLACE.__getitem__))


def read_rank(field: str, value: object) -> str:
    """One rank, as its letter."""
    if not isinstance(value, str):
        return RANKS[whole_number(field, value, 2, 10) - 2]
    rank = _RANK_SPELLINGS.get(tidy(value).lower())
    if rank is None:
        raise WildoddsError(f"{field} must be one rank, such as 4 or Q, not {quote(value)}.")
    return RANKS[rank]


def members(name: str) -> tuple[int, ...]:
    return _MEMBERS[name]


def in_words(name: str) -> str:
    if len(name) == 2:  # spelled out, since `Ks` would read as kings
        return f"the {RANK_WORDS[RANKS.index(name[0])]} of {SUIT_WORDS[SUITS.index(name[1])]}"
    return plural(RANKS.index(name)) if len(name) == 1 else name
