"""A pay table as format 1 meant it, in the words that mean the same today."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from wildodds.errors import WildoddsError
from wildodds.migrations import games
from wildodds.text.files import spelling
from wildodds.text.values import snake_case, tidy

_SHORT_END = "(10|[2-9tjqka])s?"
_SHORT_SPAN = rf"(?i)(?<![^\s_])((?:four-)?){_SHORT_END} ?- ?{_SHORT_END}(?![^\s_])"
_LOW = "[2-5]|two|deuce|three|trey|four|five"
_FROM_ACE = rf"(?<![^\s_,])(a|a'?s|aces?)([\s_]*-[\s_]*|[\s_]+to[\s_]+)(?!{_LOW})([^\s_,]+)"


def _line_name(name: str) -> str:
    """A dash was a span only between single letters or numbers, and otherwise parted a list."""
    return snake_case(re.sub(_SHORT_SPAN, r"\1\2 to \3", tidy(name)))


def _ace_high(ranks: str) -> str:
    """A span from an ace to a six or more ran downwards."""
    return re.sub(_FROM_ACE, r"\3\2\1", tidy(ranks).lower())


def _number(value: Any) -> Any:
    """A lone dot was a decimal point, and spaces and commas in threes marked thousands."""
    if isinstance(value, list):
        return list(map(_number, value))
    if not isinstance(value, str):
        return value
    text = " ".join(tidy(value).split()).strip("$€£ ")
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):
        return text + "0"
    thousands = r"^(?!0[, ])\d{1,3}([,_ ']\d{3})+(?!\d)"
    return re.sub(thousands, lambda match: re.sub(r"\D", "", match[0]), text)


def _value(key: str, value: Any) -> Any:
    if spelling(key) not in ("ranks", "kickers"):
        return value if spelling(key) == "category" else _number(value)
    return _ace_high(",".join(map(str, value)) if isinstance(value, list) else str(value))


def _line(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _value(key, one) for key, one in value.items()}
    return _number(value)


def upgraded(
    settings: dict[str, Any], read: Callable[..., Any]
) -> tuple[dict[str, Any], list[str]]:
    """Settings that pay the same hands, and the name that each line was shown by.

    `read` is for the fields of its deck, as in `games.upgraded`.
    """
    names = list(map(_line_name, settings["pays"]))
    pays = dict(zip(map(_ace_high, names), map(_line, settings["pays"].values()), strict=True))
    if len(pays) < len(names):
        raise WildoddsError("Two of its lines are the same line. Keep one.")
    deck = {"wild": settings.get("wild", ()), "jokers": _number(settings.get("jokers", 0))}
    today = games.upgraded(deck, read)
    return settings | {key: today[key] for key in deck} | {"pays": pays}, names
