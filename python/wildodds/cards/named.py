"""The names that go in a game's `wild`, `add` and `remove`: ranks, suits, cards and nicknames."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import Any, TypeAlias

from wildodds._core import card_names
from wildodds.cards.notation import (
    ACE,
    NAMES,
    RANK_OF,
    RANK_WORDS,
    RANKS,
    SUIT_WORDS,
    SUITS,
    CardObject,
    cards_in,
    name_of,
    names,
    plural,
    refuse_span,
    tidy_cards,
)
from wildodds.cards.phrases import Term, read_phrases
from wildodds.errors import WildoddsError, quote, suggest
from wildodds.limits import LONGEST_TEXT, MOST_CARDS
from wildodds.text.values import after_none, tidy, whole_number
from wildodds.text.words import listed

Named: TypeAlias = str | int | Iterable[str | int | CardObject] | None


class Name(str):
    """A name in its one spelling. Reading it again is exact."""

    __slots__ = ()


_COLOURS = ("red", "black")
_NAMED = {name: (words, tuple(cards)) for name, words, cards in card_names()}
EVERY_NAME = tuple(_NAMED)
_PLACE = {name: place for place, name in enumerate(_NAMED)}
_RANK_SPELLINGS = RANK_OF | {"10's": 8, "deuces": 0, "treys": 1}
_RANK_SPELLINGS |= {word: n for n in range(13) for word in (f"{RANKS[n].lower()}'s", plural(n))}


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
    return spellings


_RANK = "|".join(sorted(_RANK_SPELLINGS, key=len, reverse=True))
_JOINS = {"and": "&", "of": "o", "the": "t", "all": "t", ",": ",", ";": ";"}
_COUNTS = {"an": 1, "one": 1, "both": 2, "eleven": 11, "twelve": 12, "thirteen": 13}
# Each pattern, and its plainer form.
_PLAINER = (
    (r"\b(wild|are|(extra|more)(?=\s+(?!and\b)\w))\b", " "),
    (r"\s+", " "),
    (r'[;\[\]"]', " ; "),
    (rf"(?<![\w'-])({_RANK})\+(?= ?($|[,;&]|(and|of)\b))", r"\1-A"),
    (r"[,/]|\+(?=\w)| \+", " , "),
    ("&", " and "),
    (rf"\b({_RANK})(?: ?- ?| (?:to|through|thru) )(?=(?:{_RANK})(?![\w']))", r"\1~"),
    (r"(?<=[a-z]{3})[-_](?=[a-z]{2})|(?<=[-_ ]of)[-_]", " "),
    (" ?- ?", "-"),
    (r"(?<!\S)(\d+) ?[x×*] ?", r"\1x "),
    (r"(?<![\dia])[x×*] ?(\d+)(?!\S)", r" x\1"),
    # An article, and not an ace as in `a k q`.
    (r"(?<![\w'] )(?<![\w~])(?-i:a) (?=(?:\d+|(?-i:[TJQKA]\w?))(?: of|$| *[,;]))", "an "),
    (r"(?<!\b\w )(?<![\w~])(?-i:a) (?=(?!and|the|all)[a-z]{3,}(?<!s)\b)", "an "),
)


def _named_term(text: str, name: str) -> Term:
    rank = _RANK_SPELLINGS.get(text.lower(), ACE)
    if name in NAMES:
        kind = "j" if name in ("Joker", "Bug") else "c"
    elif name in SUIT_WORDS or len(name) == 1:
        kind = "s" if name in SUIT_WORDS else "r"
    else:
        kind = "k" if name.startswith(_COLOURS) else "g"
    if kind in "cjrs" and len(text) > 1 and text[-1] in "sS":
        kind = kind.upper()
    elif rank <= 8 and text.lower() in (str(rank + 2), RANK_WORDS[rank]):
        kind = "d"
    return Term(kind, text, (name,), members(name), rank + 2)


def _word_term(word: str) -> Term | None:
    lower = word.lower()
    if lower in _JOINS:
        return Term(_JOINS[lower], word)
    if lower in _COUNTS or re.fullmatch(r"\d{1,9}", word):
        return Term("n", word, number=_COUNTS.get(lower) or int(word))
    if re.fullmatch(r"\d{1,9}x|x\d{1,9}", lower):
        return Term("y" if lower[0] == "x" else "x", word, number=int(lower.strip("x")))
    if span := re.fullmatch(f"({_RANK})~({_RANK})", lower):
        first, last = (_RANK_SPELLINGS[end] for end in span.groups())
        if first == ACE and last < RANKS.index("T"):
            return None  # the ace could be high or low
        low, high = sorted((first, last))
        cards = tuple(range(4 * low, 4 * high + 4))
        return Term("~", word.replace("~", "-"), tuple(RANKS[low : high + 1]), cards)
    found = cards_in(word)
    if not found or None in found:
        return None
    refuse_span(word)
    return Term("c", word, names(card for card in found if card is not None))


def terms_in(field: str, typed: str) -> Iterator[Term]:
    text = tidy_cards(typed).removesuffix(".")
    for pattern, plain in _PLAINER:
        text = re.sub(pattern, plain, text, flags=re.IGNORECASE)
    words, at = text.split(), 0
    while at < len(words):
        for length in (4, 3, 2, 1):
            text = " ".join(words[at : at + length])
            if name := spellings().get(text.lower()):
                break
        term = _named_term(text, name) if name else _word_term(text)
        if text.lower() == "none":
            raise WildoddsError(f"In {field}, none clears the list, so it must come first.")
        if term is None:
            known = (name for name in spellings() if len(name) > 3)
            raise WildoddsError(
                f"{quote(text.replace('~', '-'))} in {field} is not a rank, suit or card. "
                + suggest(typed, known, "Write, say, 5, fives, hearts or Jh.")
            )
        yield term
        at += length


def _read_text(field: str, typed: str) -> list[str]:
    terms = list(terms_in(field, typed))
    if len(terms) > 4 * MOST_CARDS:
        raise WildoddsError(f"{field} lists more than {MOST_CARDS} cards.")
    found = read_phrases(field, terms)
    if not found and any(map(str.isalnum, typed)):
        raise WildoddsError(f"{quote(typed)} in {field} names no rank, suit or card.")
    if field != "wild" and "wild" in typed.lower() and set(found) - {"Joker", "Bug"}:
        raise WildoddsError(
            f"In {field}, {quote(typed)} makes no card wild. Leave out that word, and set wild."
        )
    return found


def _check_plurals(field: str, text: str) -> None:
    """`3s and 9s` are ranks to a home player and spades to a programmer. `3s 9h` are cards.

    So are `As` and `Ks` in `add` and `remove`, where whole ranks of those are seldom meant.
    """
    text = unicodedata.normalize("NFKC", text)  # unlike `tidy`, this keeps the suit symbols
    plurals = re.findall(r"(?i)(?<!\w)(?<!red )(?<!black )(10|[2-9tjqka])s\b", text)
    has_card = re.search(r"(?i)\w ?[♠-♧]|[♠-♧] ?\w|(?<![a-z])(10|[2-9tjqka])[cdh]\b", text)
    if any(field == "wild" or rank.isdecimal() for rank in plurals) and not has_card:
        ranks, spades = (",".join(rank + sign for rank in plurals) for sign in ("", "♠"))
        raise WildoddsError(
            f"In {field}, {quote(text)} can be read in two ways. In place of "
            f"{listed(rank + 's' for rank in plurals)}, write {ranks} for every card of the rank, "
            f"or {spades} for the spade alone, which is also '{plurals[0]} of spades'."
        )


def _read_item(field: str, item: object) -> list[str]:
    if isinstance(item, Name):
        return [item]
    if isinstance(item, str):
        return _read_text(field, item)
    name = name_of(item)
    return [name if name in NAMES else RANKS[whole_number(f"A rank in {field}", item, 2, 10) - 2]]


def read_names(field: str, value: Named) -> tuple[str, ...]:
    """What a field names, in one spelling and order, so that equal games compare equal.

    >>> read_names("wild", "Suicide King, deuces and one-eyed jacks")
    ('2', 'Jh', 'Js', 'Kh')
    """
    is_list = isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
    given: Any = value if is_list else [] if value is None else [value]
    items = list(islice(given, MOST_CARDS + 1))
    every = (name for item in after_none(items) for name in _read_item(field, item))
    found = list(islice(every, LONGEST_TEXT + 1))
    if len(items) > MOST_CARDS or len(found) > LONGEST_TEXT:
        raise WildoddsError(f"{field} lists more than {MOST_CARDS} cards.")
    _check_plurals(field, ", ".join(i for i in items if isinstance(i, str) and type(i) is not Name))
    if field != "remove":  # there a nickname takes every copy, and a card only one
        found = [
            part for name in found for part in (names(members(name)) if " " in name else [name])
        ]
    if field == "wild":
        found = list(set(found))
    return tuple(Name(name) for name in sorted(found, key=_PLACE.__getitem__))


def exact_names(value: object) -> object:
    """A list that was written out from names, marked so that it is not read as typed."""
    if not isinstance(value, list):
        return value
    return [Name(item) if isinstance(item, str) and item in _PLACE else item for item in value]


def spelt_out(found: Sequence[str]) -> tuple[str, ...]:
    """Names as they are safe to type again, since `2s` with no other suit could be twos."""
    is_plain = any(re.fullmatch(".[cdh]", name) for name in found)
    return tuple(str(name) if is_plain else re.sub("^(.)s$", r"\1♠", name) for name in found)


def read_rank(field: str, value: object) -> str:
    """One rank, as its letter."""
    if not isinstance(value, str):
        return RANKS[whole_number(field, value, 2, 10) - 2]
    rank = _RANK_SPELLINGS.get(tidy(value).lower())
    if rank is None:
        raise WildoddsError(f"{field} must be one rank, such as 4 or Q, not {quote(value)}.")
    return RANKS[rank]


def members(name: str) -> tuple[int, ...]:
    return _NAMED[name][1]


def in_words(name: str) -> str:
    return _NAMED[name][0]
