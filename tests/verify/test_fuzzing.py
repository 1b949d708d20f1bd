from types import SimpleNamespace

import pytest
from hypothesis import Phase, given, settings

import wildodds as wo
from wildodds.cards.categories import CATEGORIES
from wildodds.engine import spot
from wildodds.engine.options import BACKENDS
from wildodds.game.compiling import rules_of
from wildodds.game.rules import ACE_TO_FIVE, DEUCE_TO_SEVEN, Dealing, Rules, Share
from wildodds.verify import fuzzing, oracle
from wildodds.verify.strategies import cases


@settings(max_examples=250)
@given(cases())
def test_every_back_end_has_the_oracles_order(case):
    assert fuzzing.check(case, BACKENDS) > 0


def test_fuzz_shrinks_a_wrong_score_and_repeats_it(monkeypatch, run):
    def blind_to_kickers(*arguments, **keywords):
        return wo.evaluate_many(*arguments, **keywords) & 0xFFFF0000

    with monkeypatch.context() as patch:
        patch.setattr(fuzzing, "evaluate_many", blind_to_kickers)
        found = wo.fuzz(seconds=5, seed=1)
        assert found.counterexample.startswith("in Game(")
        assert run(found.repeat.removeprefix("wildodds")).status == 1
    assert run(found.repeat.removeprefix("wildodds")).status == 0


@given(cases())
@settings(max_examples=30)
def test_the_oracle_needs_only_the_public_fields(case):
    bare, table = SimpleNamespace(**case.game.to_dict()), (case.hands, case.board, case.pool)
    assert oracle.showdown(bare, *table) == oracle.showdown(case.game, *table)
    assert oracle.deck(bare) == oracle.deck(case.game)


# For each compiled rule, a mistake in compiling it that the engine would accept.
MISTAKES = {
    "deck": lambda it: tuple(min(copies, 1) for copies in it.deck),
    "wild": lambda it: frozenset(card for card in it.wild if card % 4 != 1),
    "hand_size": lambda it: max(
        [it.hand_size - (not it.divides_board), *(place + 1 for place in it.face_up)]
    ),
    "board_size": lambda it: 0 if it.wild_board is None and not it.divides_board else it.board_size,
    "boards": lambda it: 4 if it.boards == 1 and it.board_size else it.boards,
    "lines": lambda it: it.lines[1:],
    "board": lambda it: 0,
    "face_up": lambda it: it.face_up[1:],
    "wild_lowest": lambda it: it.wild_lowest and "hand",
    "wild_board": lambda it: it.wild_board and 0,
    "follow": lambda it: None,
    "extra_card": lambda it: None,
    "ranking": lambda it: ACE_TO_FIVE if it.ranking == DEUCE_TO_SEVEN else it.ranking,
    "qualified": lambda it: it.qualified and not it.is_low,
    "use_hole": lambda it: None,
    "cards_played": lambda it: 5 if it.is_high else it.cards_played,
    "order": lambda it: CATEGORIES,
    "ace_below": lambda it: 0,
    "double_ace_flush": lambda it: False,
    "natural_wins": lambda it: False,
}


# No hand's value depends on these. test_draw_oracle.py and test_pots.py hold them to the oracle.
UNSEEN = {"number", "name", "parts", "inherits", "draw_rounds", "max_discards"}
RULES = sorted({*Dealing._fields, *Share._fields} - UNSEEN)


@pytest.mark.parametrize("rule", RULES)
def test_a_rule_that_is_compiled_wrongly_is_caught(rule, monkeypatch):
    def broken(part):
        return part._replace(**{rule: MISTAKES[rule](part)}) if rule in part._fields else part

    def miscompiled(game):
        dealing, shares = rules_of(game)
        if rule == "qualified" and game.ranking == "high-low":
            shares = [share._replace(inherits=None) for share in shares]
        return Rules(broken(dealing), tuple(map(broken, shares)))

    monkeypatch.setattr(spot, "rules_of", miscompiled)
    monkeypatch.setattr(fuzzing, "dealing_of", lambda game: miscompiled(game).dealing)

    @settings(max_examples=20_000, phases=[Phase.generate], report_multiple_bugs=False)
    @given(cases().filter(lambda case: miscompiled(case.game) != rules_of(case.game)))
    def fuzz(case):
        fuzzing.check(case, BACKENDS[:1])

    with pytest.raises(fuzzing.Disagreement):
        fuzz()
