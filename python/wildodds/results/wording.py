"""Lines that several answers share."""

from collections.abc import Sequence

CUT_SHORT = "Cut short: this is from the deals made so far."


def run_words(deals: int, seed: int, backend: str, seconds: float, hands: int) -> str:
    rate = hands / max(seconds, 1e-9) / 1e6
    return (
        f"{deals:,} deal{'s' * (deals != 1)} in {seconds:.2f} s "
        f"({rate:,.{0 if rate >= 10 else 2}f} M hands/s on {backend}), seed {seed}"
    )


def table_words(board: Sequence[str], dead: Sequence[str]) -> list[str]:
    return [
        f"{name}: {' '.join(cards)}" for name, cards in (("Board", board), ("Dead", dead)) if cards
    ]


def keep_words(keep: tuple[str, ...]) -> str:
    return " ".join(keep) or "nothing"
