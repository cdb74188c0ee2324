"""A caption's HTML set as text on a matplotlib figure, for a saved picture.

It knows the few tags that captions use. Sizes are in CSS pixels, and y runs down the page.
"""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from functools import cache
from html.parser import HTMLParser
from typing import Any, NamedTuple

from matplotlib.artist import Artist
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.text import Text
from matplotlib.textpath import text_to_path

from perceptron_nb.stage.style import GREY, INK, ORANGE

LINE_HEIGHT = 1.45
BLOCKS = ("p", "div", "li", "ol", "ul", "pre", "br", "h1", "h2", "h3", "h4")
FAMILIES = {False: ["Sarabun", "DejaVu Sans"], True: ["DejaVu Sans Mono", "Sarabun"]}
DASHES = {"solid": "-", "dashed": (0, (2, 1)), "dotted": (0, (1, 1))}
SWATCH = 34  # wide


@dataclass(frozen=True)
class Look:
    size: float = 16
    bold: bool = False
    code: bool = False
    rise: float = 0  # above the line, for a superscript
    marked: bool = False
    struck: bool = False
    swatch: tuple[str, str] | None = None  # a sample of a line, in place of any text: its style and colour

    @property
    def font(self) -> FontProperties:
        weight = "bold" if self.bold else "normal"
        return FontProperties(family=FAMILIES[self.code], weight=weight, size=self.size * 0.75)


class Piece(NamedTuple):
    text: str
    look: Look

    @property
    def width(self) -> float:
        return SWATCH if self.look.swatch else _width(self.text, self.look)


@cache
def _width(text: str, look: Look) -> float:
    """Between two bars, so that spaces at its ends count."""
    whole, bars = (
        text_to_path.get_text_width_height_descent(t, look.font, False)[0] for t in (f"|{text}|", "||")
    )
    return float(whole - bars) / 0.75


@dataclass
class Paragraph:
    pieces: list[Piece] = field(default_factory=list)
    current: bool = False  # the line of the rule, or of the source, that is being run


Table = list[list[Paragraph]]


class _Reader(HTMLParser):
    def __init__(self, without: str) -> None:
        super().__init__()
        self.blocks: list[Paragraph | Table] = [Paragraph()]
        self._open: list[tuple[str, Look | None]] = [("", Look())]  # no look for what is left out
        self._without = without
        self._cell: Paragraph | None = None

    def handle_starttag(self, tag: str, attributes: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attributes}
        classes, style, look = given.get("class", "").split(), given.get("style", ""), self._open[-1][1]
        if look is None or tag in ("style", "script") or self._without in classes:
            self._open.append((tag, None))
            return
        if tag == "table":
            self.blocks.append([])
        elif tag == "tr" and isinstance(self.blocks[-1], list):
            self.blocks[-1].append([])
        elif tag in ("td", "th") and isinstance(self.blocks[-1], list) and self.blocks[-1]:
            self.blocks[-1][-1].append(cell := Paragraph(current=tag == "th"))
            self._cell = cell
        elif tag in BLOCKS and not self._cell:
            self.blocks.append(Paragraph(current=given.get("aria-current", "false") != "false"))
        elif "pn-swatch" in classes:
            *_, dashes, colour = style.split()
            self._paragraph().pieces.append(Piece("", replace(look, swatch=(dashes, colour))))
        elif indent := re.search(r"margin-left: ([\d.]+)ch", style):
            self._paragraph().pieces.append(Piece("\N{NO-BREAK SPACE}" * round(float(indent[1]) + 1), look))
        if tag != "br":
            self._open.append((tag, _changed(look, tag, classes)))

    def handle_endtag(self, tag: str) -> None:
        while len(self._open) > 1 and tag in dict(self._open) and self._open.pop()[0] != tag:
            pass
        if tag in ("td", "th"):
            self._cell = None
        elif tag == "table" or (tag in BLOCKS and not self._cell):
            self.blocks.append(Paragraph())

    def handle_data(self, text: str) -> None:
        look = self._open[-1][1]
        if look is None or (not text.strip() and isinstance(self.blocks[-1], list) and not self._cell):
            return
        if "pre" not in dict(self._open):
            self._paragraph().pieces.append(Piece(re.sub(r"[ \n\t]+", " ", text), look))
            return
        for line in text.splitlines():
            self.blocks.append(Paragraph([Piece(re.sub(r"^ +", lambda m: "\xa0" * len(m[0]), line), look)]))

    def _paragraph(self) -> Paragraph:
        if self._cell:
            return self._cell
        if isinstance(last := self.blocks[-1], Paragraph):
            return last
        self.blocks.append(fresh := Paragraph())
        return fresh


def _changed(look: Look, tag: str, classes: list[str]) -> Look:
    if tag in ("sub", "sup"):
        return replace(look, size=look.size * 0.8, rise=look.size * (0.35 if tag == "sup" else -0.2))
    if tag == "s":
        return replace(look, struck=True)
    if tag == "big":
        return replace(look, size=look.size * 1.2)
    if "pn-rule" in classes:
        return replace(look, size=14)
    if tag in ("code", "pre") or "pn-source" in classes:
        return replace(look, code=True, size=13)
    return replace(look, bold=look.bold or tag in ("b", "strong"), marked=look.marked or tag == "mark")


class Lettering:
    """HTML laid out in a column. `without` is the class of anything to leave out."""

    def __init__(self, markup: str, width: float, without: str = "") -> None:
        self.width, self.height = width, 0.0
        self.texts: list[tuple[float, float, Piece]] = []  # each with its left end and its baseline
        self._boxes: list[tuple[tuple[float, float, float, float], dict[str, Any]]] = []
        reader = _Reader(without)
        reader.feed(markup)
        reader.close()
        size = 0.0
        for block in reader.blocks:
            if isinstance(block, list):
                self._set_table(block)
            elif any(piece.text.strip() or piece.look.swatch for piece in block.pieces):
                self.height += 6 * (block.pieces[0].look.size < size)  # the rule, or the source, stands apart
                size = block.pieces[0].look.size
                tall = self._set(block, 0, self.height, width)
                if block.current:
                    self._boxes.append(
                        ((0, self.height, width, tall), {"color": ORANGE, "alpha": 0.33, "lw": 0})
                    )
                self.height += tall + (3 if size >= 16 else 0)

    def artists(self, left: float, top: float, transform: Any) -> list[Artist]:
        """With its corner at this place, where `transform` takes pixels of the page to the figure."""
        drawn: list[Artist] = [
            Rectangle((left + x, top + y), w, h, **how) for (x, y, w, h), how in self._boxes
        ]
        for x, y, (text, look) in self.texts:
            x, y = left + x, top + y - look.rise
            if look.swatch:
                dashes, colour = look.swatch
                style = DASHES.get(dashes, "-")
                ink = colour if colour.startswith("#") else INK
                drawn.append(Line2D([x, x + SWATCH - 6], [y - 5, y - 5], lw=3, ls=style, color=ink))
            else:
                drawn.append(Text(x, y, text, fontproperties=look.font, color=INK, parse_math=False))
        for artist in drawn:
            artist.set_transform(transform)
        return drawn

    def _set(self, paragraph: Paragraph, left: float, top: float, width: float) -> float:
        """Gives its height."""
        size = max((piece.look.size for piece in paragraph.pieces), default=16)
        lines = _lines(paragraph.pieces, width)
        for row, line in enumerate(lines):
            x, y = left, top + (row * LINE_HEIGHT + 1.08) * size
            for piece in line:
                if piece.look.marked:
                    box = x, y - size, piece.width, size * 1.3
                    self._boxes.append((box, {"color": ORANGE, "alpha": 0.4, "lw": 0}))
                if piece.look.struck:
                    self._boxes.append(((x, y - size / 3, piece.width, 1), {"color": INK, "lw": 0}))
                self.texts.append((x, y, piece))
                x += piece.width
        return len(lines) * LINE_HEIGHT * size

    def _set_table(self, table: Table) -> None:
        needs: dict[int, float] = {}
        for row in table:
            for column, cell in enumerate(row):
                needs[column] = max(needs.get(column, 0), sum(piece.width for piece in cell.pieces) + 18)
        widths = _shared(list(needs.values()), self.width)
        for row in table:
            lefts = [sum(widths[:column]) for column in range(len(row))]
            places = list(zip(row, lefts, widths, strict=False))
            tall = 2 + max(
                (self._set(cell, x + 8, self.height + 1, w - 16) for cell, x, w in places), default=0
            )
            for cell, x, w in places:
                fill = (GREY, 0.13) if cell.current else "none"
                self._boxes.append(((x, self.height, w, tall), {"fc": fill, "ec": (GREY, 0.6), "lw": 0.75}))
            self.height += tall
        self.height += 6


def _shared(needs: list[float], width: float) -> list[float]:
    """If the columns are too wide together, the widest give way first."""
    most = max(needs, default=0)
    while most > 40 and sum(min(need, most) for need in needs) > width:
        most -= 2
    return [min(need, most) for need in needs]


def _lines(pieces: list[Piece], width: float) -> list[list[Piece]]:
    lines: list[list[Piece]] = [[]]
    used = 0.0
    for word in _words(pieces, width):
        wide = sum(piece.width for piece in word)
        is_space = all(piece.text == " " for piece in word)
        if used + wide > width and lines[-1] and not is_space:
            lines.append([])
            used = 0
        if is_space and not lines[-1]:
            continue
        used += wide
        for piece in word:
            line = lines[-1]
            if line and line[-1].look == piece.look and not piece.look.swatch:
                line[-1] = Piece(line[-1].text + piece.text, piece.look)
            else:
                line.append(piece)
    return lines


def _words(pieces: list[Piece], width: float) -> list[list[Piece]]:
    """The parts between which a line may break. A subscript stays with its letter."""
    words: list[list[Piece]] = [[]]
    for text, look in pieces:
        for part in re.findall(r" |[^ ]+", text) or [""]:
            if part == " ":
                words += [[Piece(part, look)], []]
            elif _width(part, look) > width:
                words += [[Piece(bit, look)] for bit in _bits(part)]
            else:
                words[-1].append(Piece(part, look))
    return [word for word in words if word]


def _bits(text: str) -> list[str]:
    """Of a phrase that is longer than a line. In Thai, a vowel or a tone mark stays with its consonant."""
    bits: list[str] = []
    for letter in text:
        follows = unicodedata.category(letter) == "Mn" or letter in "ะาำๅๆ"
        if bits and (follows or bits[-1][-1] in "เแโใไ"):
            bits[-1] += letter
        else:
            bits.append(letter)
    return bits
