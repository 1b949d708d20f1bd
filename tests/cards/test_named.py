"""Names in wild, add and remove: one meaning in many styles, or else a note."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wildodds as wo
from wildodds.cards.named import read_names

pytestmark = pytest.mark.filterwarnings("error::wildodds.WildoddsWarning")
WORDS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
WORDS += ["jack", "queen", "king", "ace"]
FIELDS = st.sampled_from(["wild", "add", "remove"])
CASES = st.sampled_from([str, str.lower, str.upper, str.title])


@st.composite
def spelt(draw):
    """A rank or a card, and one way to write it."""
    rank, suit = draw(st.integers(0, 12)), draw(st.integers(0, 3))
    letter, word, sign = "23456789TJQKA"[rank], WORDS[rank], "♣♦♥♠"[suit]
    short, many = letter.replace("T", "10"), word + ("es" if word == "six" else "s")
    suits = ["clubs", "diamonds", "hearts", "spades"][suit]
    if draw(st.booleans()):
        styles = [short, word, many, f"{short}'s", f"all four {many}", f"the 4 {many}"]
        return letter, draw(st.sampled_from([*styles, f"all the {many}"]))
    styles = [f"{short}{sign}", f"{short} {sign}", f"{sign} {short}", f"{sign}{letter}"]
    styles += [f"{short} of {sign}", f"the {word} of {suits}", f"one {word} of {suits}"]
    styles += [f"{suits[:-1]} {word}", f"{word}-of-{suits}", f"1x {short}{sign}"]
    return letter + suits[0], draw(st.sampled_from(styles))


@given(FIELDS, st.lists(spelt(), max_size=4, unique_by=lambda pair: pair[0]), CASES, st.data())
def test_names_in_every_style(field, pairs, case, data):
    texts = [case(text) for _, text in pairs]
    typed = data.draw(st.sampled_from([texts, ", ".join(texts), "; ".join(texts)]))
    assert sorted(read_names(field, typed)) == sorted(name for name, _ in pairs)


@given(st.sampled_from(["add", "remove"]), st.integers(2, 10), CASES)
def test_counts_in_every_style(field, count, case):
    word = WORDS[count - 2]
    for text in (f"{count} jokers", f"{word} jokers", f"the {word} wild jokers", f"Joker×{count}"):
        assert read_names(field, case(text)) == ("Joker",) * count, text
    for text in (f"{count}x Ah", f"{count} x A♥", f"Ah x{count}", f"{word} aces of hearts"):
        assert read_names(field, case(text)) == ("Ah",) * count, text


@pytest.mark.parametrize(
    ("field", "text", "names"),
    [
        ("add", "a joker and 2 bugs", "Joker Bug Bug"),
        ("add", "12 jokers", "Joker " * 12),
        ("add", "four aces", "A"),
        ("remove", "both jokers", "Joker Joker"),
        ("remove", "2 3 4 5", "2 3 4 5"),
        ("remove", "2 to 5", "2 3 4 5"),
        ("wild", "a k q", "Q K A"),
        ("wild", "2 Jh Js", "2 Jh Js"),
        ("wild", "2, jacks", "2 J"),
        ("wild", "K, ♥", "K hearts"),
        ("wild", "two one-eyed jacks & a suicide king", "Jh Js Kh"),
    ],
)
def test_phrases_with_one_meaning(field, text, names):
    assert read_names(field, text) == tuple(names.split())


@pytest.mark.parametrize(
    ("field", "text", "names"),
    [
        ("remove", "2 aces", "2 A"),
        ("remove", "four aces", "A"),
        ("remove", "jokers", "Joker"),
        ("add", "4 aces", "A"),
        ("add", "2 Ah", "2 Ah"),
        ("add", "7 Joker", "7 Joker"),
        ("add", "a 5", "5 A"),
        ("add", "A JOKER", "Joker"),
        ("wild", "2 jacks", "2 J"),
        ("wild", "4 jacks", "4 J"),
        ("wild", "2 jokers", "2 Joker"),
        ("wild", "K hearts", "K hearts"),
        ("wild", "king and queen of hearts", "K Qh"),
        ("wild", "black aces and eights", "8 Ac As"),
        ("wild", "J+", "J"),
        ("wild", "two-five", "2 5"),
    ],
)
def test_a_phrase_with_two_meanings_is_quoted_once(field, text, names):
    with pytest.warns(wo.WildoddsWarning, match=re.escape(repr(text))) as notes:
        read = read_names(field, text)
    assert (read, len(notes)) == (tuple(names.split()), 1)
    assert read_names(field, read) == read


@pytest.mark.parametrize(
    "text", ["a king", "one ace", "2x aces", "0 jokers", "641 jokers", "all wild", "2c-5c", "Ah 11"]
)
def test_a_phrase_that_names_no_cards_is_refused(text):
    with pytest.raises(wo.WildoddsError, match="add"):
        read_names("add", text)


def test_flags_files_and_the_shell_agree(run, tmp_path):
    (tmp_path / "game.toml").write_text("add = 2 jokers\nwild = K ♥\n", "utf-8")
    (tmp_path / "script").write_text("add a joker\nadd a joker\nwild K ♥\ncount\n", "utf-8")
    for line in ("count --add '2 jokers' --wild 'K ♥'", "count --game game.toml", "shell script"):
        done = run(line)
        assert (done.status, done.err) == (0, "")
        assert "3,162,510" in done.out  # five of 54 cards
        assert "the king of hearts wild" in done.out


@pytest.mark.parametrize(
    ("field", "text", "names"),
    [
        ("add", "joker 2", ("2", "Joker")),
        ("remove", "Ah 2", ("2", "Ah")),
        ("wild", "hearts ace", ("A", "hearts")),
        ("wild", "ace, king, queen of spades", ("K", "A", "Qs")),
    ],
)
def test_a_count_or_suit_that_may_reach_further_gets_a_note(field, text, names):
    with pytest.warns(wo.WildoddsWarning, match=f"In {field}"):
        assert read_names(field, text) == names


def test_the_word_wild_gets_a_note_where_it_makes_nothing_wild():
    assert read_names("add", "two wild jokers") == ("Joker", "Joker")
    with pytest.warns(wo.WildoddsWarning, match="makes no card wild"):
        assert read_names("add", "joker; wild 5") == ("5", "Joker")
