"""The heat scale for pages and pictures: blue for losing, through white, to orange for winning.

The two hues stay apart for colour-blind readers, and black text can be read on all of it.
"""

_LOSING, _EVEN, _WINNING = (110, 160, 215), (250, 250, 247), (244, 150, 90)
_DARK = (36, 88, 148), (44, 46, 51), (160, 76, 20)  # for white text


def shade(level: float, *, dark: bool = False) -> str:
    losing, even, winning = _DARK if dark else (_LOSING, _EVEN, _WINNING)
    end, weight = winning if level > 0.5 else losing, min(abs(level - 0.5) * 2, 1)
    return "#" + "".join(
        f"{round(a + (b - a) * weight):02x}" for a, b in zip(even, end, strict=True)
    )
