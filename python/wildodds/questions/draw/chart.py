"""The solved holds of a draw game, as a chart that a person can use."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from wildodds.cards.categories import label
from wildodds.cards.notation import RANK_WORDS, RANKS, names
from wildodds.engine.records import HoldKind
from wildodds.engine.running import Run
from wildodds.engine.strategies import solved
from wildodds.game.compiling import shares_of
from wildodds.game.game import Game
from wildodds.game.rules import Share
from wildodds.questions.draw.answer import Advice
from wildodds.text.words import counted, listed

# A row is left out below this share of its kind of hand, and a rank below this share of its row.
_RARE = 0.02
_NUMBERS = ("no", "one", *RANK_WORDS[:4])
_GROUPS = {(2,): "the pair", (2, 2): "both pairs", (3,): "the three", (4,): "the four"}


def _kept(kind: HoldKind) -> int:
    return len(kind.ranks) + kind.wilds_kept


def _span(ranks: str, game: Game) -> int:
    """From the lowest rank to the highest, with an ace at whichever end is nearer."""
    high = [RANKS.index(rank) for rank in ranks]
    low = [RANKS.index(game.ace_below) - 1 if rank == "A" else RANKS.index(rank) for rank in ranks]
    return min(max(places) - min(places) for places in (high, low))


def _draw_to(kind: HoldKind, game: Game) -> str | None:
    """What unpaired cards are a draw to, if anything."""
    kept, played = _kept(kind), game.cards_played
    if len(kind.ranks) < 2 or kept < 2 + (played > 3) or game.hand_size < played:
        return None
    span = _span(kind.ranks, game)
    if shares_of(game)[1:] and set(kind.ranks) <= set("A2345678"):
        return "a low"
    if kind.suited:
        return "a straight flush" if span < played else "a flush"
    if span < played and kept == played - 1:
        is_inside = (span == kept or "A" in kind.ranks) and not kind.wilds_kept
        return "an inside straight" if is_inside else "a straight"
    return None


def _for_high(kind: HoldKind, game: Game) -> str:
    groups = tuple(sorted((n for n in Counter(kind.ranks).values() if n > 1), reverse=True))
    odd = len(kind.ranks) - sum(groups)
    if not groups and (wanted := _draw_to(kind, game)):
        return f"{_NUMBERS[_kept(kind)]} to {wanted}"
    parts = ["the wild" + "s" * (kind.wilds_kept > 1)] * bool(kind.wilds_kept)
    parts += [_GROUPS[groups]] if groups else []
    if odd:
        parts.append(f"{_NUMBERS[odd]} {'kicker' if groups else 'card'}{'s' * (odd > 1)}")
    return listed(parts) if parts else "nothing"


def _keep(kind: HoldKind, game: Game) -> str:
    kept = _kept(kind)
    if kept == game.hand_size:
        return "all"
    if not shares_of(game)[0].is_low or not kept:
        return _for_high(kind, game)
    return f"{_NUMBERS[kept]} card{'s' * (kept > 1)}"


def _dealt(kind: HoldKind, share: Share) -> tuple[int, int, bool]:
    """A low is drawn to by its best cards, whatever the others make."""
    return kind.wilds, 0 if share.is_low else -share.order.index(kind.category), not kind.has_low


def _dealt_words(kind: HoldKind, share: Share) -> str:
    extras = ["a low"] * kind.has_low + [counted(kind.wilds, "wild")] * bool(kind.wilds)
    name = "Any hand" if share.is_low else label(kind.category)
    return f"{name}, {', '.join(extras)}" if extras else name


def _lead(kind: HoldKind, share: Share) -> str:
    """The rank that says most about a hold: its highest unpaired, or for a low its worst."""
    order = share.ranking.best_ranks_first
    if share.is_low:
        return max(kind.ranks, key=order.index, default="")
    return max(
        kind.ranks, key=lambda rank: (kind.ranks.count(rank) == 1, -order.index(rank)), default=""
    )


def _ranks(kinds: list[HoldKind], share: Share) -> str:
    ways: defaultdict[str, float] = defaultdict(float)
    for kind in kinds:
        ways[_lead(kind, share)] += kind.ways
    least = _RARE * sum(ways.values())
    usual = [rank for rank in share.ranking.best_ranks_first if ways.get(rank, 0) >= least]
    ends = dict.fromkeys(usual[:1] + usual[-1:])
    return "-".join(ends if share.is_low else reversed(ends))


def _rows(kinds: list[HoldKind], game: Game, all_ways: float) -> Iterator[Advice]:
    share, dealt = shares_of(game)[0], sum(kind.ways for kind in kinds)
    by_keep = defaultdict(list)
    for kind in kinds:
        by_keep[_kept(kind), _keep(kind, game)].append(kind)
    weighed = [(key, some, sum(kind.ways for kind in some)) for key, some in by_keep.items()]
    for (kept, keep), some, ways in sorted(weighed, key=lambda row: (-row[0][0], row[2])):
        # Pat lows are rare, and the first thing to look for.
        if ways >= _RARE * dealt or (share.is_low and kept == game.hand_size):
            example = max(some, key=lambda kind: kind.ways).example
            yield Advice(
                dealt=_dealt_words(kinds[0], share),
                dealt_probability=dealt / all_ways,
                keep=keep,
                ranks=_ranks(some, share) if ways < (1 - _RARE) * dealt else "",
                draws=game.hand_size - kept,
                share=ways / dealt,
                example_keep=names(sorted(example[:kept], reverse=True)),
                example_discard=names(sorted(example[kept:], reverse=True)),
            )


def chart(game: Game, left: int, run: Run) -> tuple[Advice, ...]:
    """For each kind of dealt hand, best first, its usual holds, those of most cards first."""
    kinds, by_dealt = solved(game, game.players, run)[0].chart(left), defaultdict(list)
    for kind in kinds:
        by_dealt[_dealt(kind, shares_of(game)[0])].append(kind)
    all_ways = sum(kind.ways for kind in kinds)
    return tuple(row for key in sorted(by_dealt) for row in _rows(by_dealt[key], game, all_ways))
