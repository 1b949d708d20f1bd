"""Text and boxes as PNG or SVG. Lengths are in points, from the top left.

matplotlib only lends its font. Its drawing reads settings that the whole process shares, which
cannot be set aside without disturbing the user's own plots on other threads.
"""

import io
import os
import re
from functools import cache
from html import escape
from importlib.util import find_spec
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from wildodds.errors import WildoddsError

_MARGIN, _PIXELS = 14, 130 / 72
_ANCHORS = {"start": (0, "ls"), "middle": (0.5, "ms"), "end": (1, "rs")}
_NOT_XML = re.compile("[\ufffe\uffff]")


class Text(NamedTuple):
    x: float
    baseline: float
    text: str
    size: int
    bold: bool
    anchor: str
    colour: str


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str | None
    edge: str
    thickness: float


def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    spec = find_spec("matplotlib")
    home = os.path.dirname((spec and spec.origin) or "")
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    try:
        # Where a distribution has moved the file, Pillow looks among the system's fonts.
        return ImageFont.truetype(
            os.path.join(home, "mpl-data", "fonts", "ttf", name), round(size * _PIXELS)
        )
    except OSError:
        raise WildoddsError(f"A picture needs the font {name}. Reinstall matplotlib.") from None


def _pixel(points: float) -> int:
    return round((points + _MARGIN) * _PIXELS)


class Canvas:
    def __init__(self) -> None:
        self.texts: list[Text] = []
        self.boxes: list[Box] = []
        self._font = cache(_font)  # its own, since a font cannot be shared among threads

    def _size(self) -> tuple[float, float]:
        """Without the margins."""
        corners = [(box.x + box.width, box.y + box.height) for box in self.boxes]
        for text in self.texts:
            length = self._font(text.size, text.bold).getlength(text.text) / _PIXELS
            right = text.x + length * (1 - _ANCHORS[text.anchor][0])
            corners.append((right, text.baseline + text.size / 2))
        return max(x for x, _ in corners), max(y for _, y in corners)

    def _boxes(self) -> list[Box]:
        """Outlines last, so that no neighbour covers one."""
        return sorted(self.boxes, key=lambda box: box.fill is None)

    def png(self) -> bytes:
        width, height = self._size()
        image = Image.new("RGB", (_pixel(width + _MARGIN), _pixel(height + _MARGIN)), "#fff")
        pen = ImageDraw.Draw(image)
        for box in self._boxes():
            sides = (box.x, box.y, box.x + box.width, box.y + box.height)
            pen.rectangle([*map(_pixel, sides)], box.fill, box.edge, int(box.thickness * _PIXELS))
        for text in self.texts:
            place, anchor = (_pixel(text.x), _pixel(text.baseline)), _ANCHORS[text.anchor][1]
            pen.text(place, text.text, text.colour, self._font(text.size, text.bold), anchor)
        out = io.BytesIO()
        image.save(out, "png", dpi=(_PIXELS * 72,) * 2)
        return out.getvalue()

    def svg(self) -> bytes:
        width, height = (round(side) + 2 * _MARGIN for side in self._size())
        lines = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" '
            f'viewBox="{-_MARGIN} {-_MARGIN} {width} {height}" '
            'font-family="DejaVu Sans, Verdana, sans-serif">',
            f'<rect x="{-_MARGIN}" y="{-_MARGIN}" width="{width}" height="{height}" fill="#fff"/>',
        ]
        lines += (
            f'<rect x="{box.x:.1f}" y="{box.y:.1f}" width="{box.width:.1f}" '
            f'height="{box.height:.1f}" fill="{box.fill or "none"}" stroke="{box.edge}" '
            f'stroke-width="{box.thickness}"/>'
            for box in self._boxes()
        )
        lines += (
            f'<text x="{text.x:.1f}" y="{text.baseline:.1f}" font-size="{text.size}" '
            f'font-weight="{"bold" if text.bold else "normal"}" text-anchor="{text.anchor}" '
            f'fill="{text.colour}" xml:space="preserve">'
            f"{escape(_NOT_XML.sub('', text.text))}</text>"
            for text in self.texts
        )
        head = '<?xml version="1.0" encoding="utf-8"?>'
        return "\n".join([head, *lines, "</svg>\n"]).encode()
