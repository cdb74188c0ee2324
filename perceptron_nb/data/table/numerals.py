"""Numbers as people and spreadsheets write them in a cell."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

_SIGNS = str.maketrans("−–’", "--'")
_DRESSING = re.compile(r"""^(?:'|=")|"$|[฿$€£¥] ?| ?[฿$€£¥]|\.-$""")
_UNIT = re.compile(r"[^\d.,:/ -].*$")
LARGEST = 1e100


def _pattern(decimal: str, group: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|(?![0๐])\d{{1,3}}(?:[{group} ']\d{{3}})+)"
    return re.compile(rf"[+-]?(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][+-]?\d+)?")


_PLAIN = re.compile(r"[+-]?\d{1,99}(?:\.(?:\d{1,2}|\d{4,}))?")  # most cells, and never ambiguous
_WAYS = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def readings(text: str) -> dict[str, float]:
    """The cell's value under each decimal mark that fits it. 1,234 has two values; a word has none."""
    if _PLAIN.fullmatch(text):
        return {".": float(text)} if "." in text else dict.fromkeys(".,", float(text))
    text = _DRESSING.sub("", unicodedata.normalize("NFKC", text).translate(_SIGNS))
    if text.startswith("(") and text.endswith(")"):  # an accountant's minus
        text = f"-{text[1:-1]}"
    divisor, text = 100 if text.endswith("%") else 1, text.removesuffix("%").rstrip()
    values = {
        mark: float(re.sub(rf"[^\deE+{mark}-]", "", text).replace(",", ".")) / divisor
        for mark, way in _WAYS.items()
        if way.fullmatch(text)
    }
    return {mark: value for mark, value in values.items() if abs(value) <= LARGEST}


def marks_used(cells: Iterable[str]) -> set[str]:
    """The decimal marks that these cells show beyond doubt."""
    return {mark for cell in set(cells) if len(found := readings(cell)) == 1 for mark in found}


def without_unit(cells: Sequence[str]) -> Sequence[str]:
    """The column without a unit, such as "kg", that most of its numbers carry."""
    units = [_unit(cell) for cell in cells[:50]]
    unit = max(units, key=units.count, default="")
    if not unit or units.count(unit) <= len(units) / 2:
        return cells
    return [cell.removesuffix(unit).rstrip() for cell in cells]


def _unit(cell: str) -> str:
    found = None if readings(cell) else _UNIT.search(cell)
    return found[0] if found and readings(cell[: found.start()].rstrip()) else ""
