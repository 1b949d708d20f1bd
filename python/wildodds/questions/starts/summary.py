"""The kinds of start in a few rows, with the line between play and fold."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from wildodds.cards.categories import label
from wildodds.game.compiling import shares_of
from wildodds.game.game import Game
from wildodds.questions.starts.hands import Kind, together, wild_words
from wildodds.results.report import Block, Heat, Table
from wildodds.text.figures import percent, whole_percent

_RARE = 0.001


def level(equity: float, fair: float, reach: float) -> float:
    """On the heat scale, whose middle is the fair share."""
    return (
        0.5 + (equity - fair) / 2 / (reach if equity > fair else min(reach, fair)) if reach else 0.5
    )


def _runs(ranks: set[str], best_first: str) -> str:
    runs = ("".join(run) for held, run in groupby(best_first, ranks.__contains__) if held)
    return ", ".join(run if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)


def _name(kind: Kind) -> str:
    made = [label(kind.category).lower().replace("high card", "no pair")] if kind.category else []
    name = ", ".join([*wild_words(kind.wilds), *made, *kind.traits])
    return name[:1].upper() + name[1:]


def summary(game: Game, kinds: Sequence[Kind], fair: float, is_listed: bool) -> Iterator[Block]:
    """Kinds that differ only in rank share a row, unless the line falls between them."""
    alike, all_ways = defaultdict(list), sum(kind.combos for kind in kinds)
    for kind in kinds:
        alike[_name(kind), kind.equity >= fair].append(kind)
    rows = [(together(name, some), some) for (name, _), some in alike.items()]
    shown = [row for row in rows if is_listed or row[0].combos >= _RARE * all_ways]
    reach = max(abs(row.equity - fair) for row, _ in rows)
    # A rank that never leads, as a wild one, makes no gap in a run of them.
    leads = {kind.rank for kind in kinds}
    ranks = "".join(r for r in shares_of(game)[0].ranking.best_ranks_first if r in leads)
    ordered = sorted(shown, key=lambda row: -row[0].equity)
    for plays, part in groupby(ordered, lambda row: row[0].equity >= fair):
        lines: list[list[str | Heat]] = []
        for row, some in part:
            ends = dict.fromkeys(str(whole_percent(kind.equity)) for kind in (some[0], some[-1]))
            lines.append(
                [
                    row.hand,
                    _runs({kind.rank or "" for kind in some}, ranks),
                    percent(row.combos / all_ways, 1),
                    Heat("-".join(ends) + "%", level(row.equity, fair, reach)),
                ]
            )
        yield Table(["Play" if plays else "Fold", "Rank", "Dealt", "Of the pot"], lines, align="<<")
    rare = " Kinds dealt less than once in 1,000 are only in the JSON and CSV." * (
        len(shown) < len(rows)
    )
    yield (
        "Rank is that of the pair or the top card. Each kind is an average, so "
        f"near the line, look up the hand itself.{rare}"
    )
