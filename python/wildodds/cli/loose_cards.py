"""Cards that were typed after a flag with no quotes, which a shell hands over one by one."""

import re
from collections.abc import Callable
from itertools import takewhile

import click

from wildodds.errors import note, quote

_LISTS = ("--board", "--dead", "--keep")
_OF_THE_DECK = ("--wild", "--add", "--remove")
_FLAGS = (*_LISTS, *_OF_THE_DECK, "--against", "--hand")
_RANK = re.compile(r"(?i)(10|[2-9TJQKA]),?")
_VERSUS = ("v", "vs", "vs.", "versus")


def _is_card(word: str) -> bool:
    from wildodds.cards.notation import cards_in

    return len(word) < 10 and len(cards_in(word) or ()) == 1


def _rest(flag: str, value: str, later: list[str], awaits_cards: bool) -> list[str]:
    """The words that go on where a flag's value leaves off, and are not the command's own cards."""
    if flag in _OF_THE_DECK and _RANK.fullmatch(value):
        return [*takewhile(_RANK.fullmatch, later)]
    cards = [*takewhile(lambda word: _is_card(word) or (flag, word) == ("--board", "/"), later)]
    if not cards or not (flag in _LISTS or _is_card(value)):
        return []
    has_hand_next = later[len(cards) :] and not later[len(cards)].startswith("--")
    is_flop = flag == "--board" and _is_card(value) and has_hand_next
    return cards if is_flop or not awaits_cards else []


def gathered(command: click.Command, words: list[str], spelling: Callable[[str], str]) -> list[str]:
    """The words, with `--board 2c 7d Jh` as if it were quoted, and no "vs" between seats."""
    options = [one for one in command.params if isinstance(one, click.Option)]
    valued = {flag for one in options if not one.is_flag for flag in one.opts}
    arguments = {one.name for one in command.params if isinstance(one, click.Argument)}
    awaits_cards, found, at = bool(arguments & {"hand", "hands", "parts"}), [], 0
    while at < len(words) and words[at] != "--":
        word, at = words[at], at + 1
        flag, equals, value = word.partition("=")
        flag = spelling(flag)
        if flag not in valued or (not equals and at == len(words)):
            awaits_cards = awaits_cards and word.startswith("--")
            if word.lower() not in _VERSUS or "hands" not in arguments:
                found.append(word)
            continue
        if not equals:
            value, at = words[at], at + 1
        more = _rest(flag, value, words[at:], awaits_cards) if flag in _FLAGS else []
        value, at = " ".join([value, *more]), at + len(more)
        if more and arguments != {"words"}:
            note(f"{flag} took {quote(value)}. Quotes would say where its cards end.")
        found += [flag, value]
    return found + words[at:]
