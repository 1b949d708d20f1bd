"""The heat scale for pages and pictures: blue for losing, through white, to orange for winning.

The two hues stay apart for colour-blind readers, and black text can be read on all of it.
"""

_LOSING, _EVEN, _WINNING = (110, 160, 215), (250, 250, 247), (244, 150, 90)


def shade(level: float) -> str:
    end, weight = _WINNING if level > 0.5 else _LOSING, min(abs(level - 0.5) * 2, 1)
    return "#" + "".join(
        f"{round(a + (b - a) * weight):02x}" for a, b in zip(_EVEN, end, strict=True)
    )
