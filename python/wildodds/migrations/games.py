"""A game's fields as format 1 meant them, in the words that mean the same today.

Versions 0.1.0 and 0.2.0 wrote that format in game files, saved results and pickles.
"""

import re
from collections.abc import Callable
from typing import Any

from wildodds.cards.categories import changed_stretch, misfires, read_moves
from wildodds.cards.named import Name, terms_in
from wildodds.cards.phrases import kinds, read_phrases

_CARD = "(?:[drR]o[sS]|[dr]s|s[dr]|[cCjJ])"


def _names(field: str, text: str) -> list[str]:
    """Format 1 took words side by side for a list, unless they were one card or plainly a count."""
    text = re.sub(r"(?i)^\s*none\s*$|\b(extra|more)\b", "", text).replace("+", ";")
    text = re.sub(r"(?i)(?<=[a-z]{3})-(?=[a-z]{2})|(?<=\w[cdhs])-", " ", text)
    text = re.sub(r"\ba(?= [\dTJQKA])", "A", text)
    text = text if field == "wild" else re.sub(r"\bA(?= (?i:joker|bug))", "a", text)
    terms, found = list(terms_in(field, text)), list[str]()
    for at, term in enumerate(terms):
        if term.kind == "s" and term.text[1:] and kinds(terms[:at]).endswith(("d", "r")):
            terms[at] = term._replace(kind="S")
        is_plain = field != "wild" or len(term.text) > 2 or kinds(terms[:at]).endswith("t")
        if term.kind == "d" and is_plain and not kinds(terms[:at]).endswith(("d", "r")):
            noun = terms[at + 1 : at + 4]
            is_whole = noun and noun[0].kind in "RSgk" and len(noun[0].cards) == term.number
            if is_whole or re.match("[CJ]|Ro[sS]", kinds(noun)):
                terms[at] = term._replace(kind="n")
    for match in re.finditer(f"[nxy]{_CARD}|n[RSgk]|{_CARD}y?|.", kinds(terms)):
        some = terms[slice(*match.span())]
        found += read_phrases("wild", some) if some[1:] else some[0].names
    return found


def _each_name(field: str, value: object) -> list[object]:
    items = value if isinstance(value, list | tuple) else [value]
    each = ([*map(Name, _names(field, i))] if isinstance(i, str) else [i] for i in items)
    return [name for names in each for name in names if name is not None]


def upgraded(stored: dict[str, Any], read: Callable[..., Any]) -> dict[str, Any]:
    """`read` makes a record of fields that are each read, but not checked together."""
    fields = {"draw_rounds": 0} | stored  # max_discards did not add one
    for key, value in stored.items():
        if key in ("wild", "add", "remove"):
            fields[key] = _each_name(key, value)
        elif key == "order" and misfires(moves := read_moves(key, value)):
            fields[key] = ">".join(changed_stretch(moves))
        elif key != "name" and isinstance(value, str):
            fields[key] = value.removesuffix(".000")
    game = read(**fields)
    if any(len(line) == game.board_size for line in game.lines):
        fields["lines"] = ()  # such a line let a hand use any shared cards
    is_stud = game.up_cards is None and not game.board_size and not game.draw_rounds
    if game.split in ("high-spade", "low-spade") and is_stud and 1 < game.hand_size < 6:
        fields["up_cards"] = range(2, game.hand_size + 1)
    return fields
