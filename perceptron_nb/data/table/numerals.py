"""Numbers as people and spreadsheets write them in a cell."""

import math
import re
from collections.abc import Iterable, Sequence

_SIGNS = str.maketrans("−–’－＋．，％", "--'-+.,%")
CURRENCY = re.compile("[฿$€£¥]")
_DRESSING = re.compile(rf"""^(?:'|=")|"$|{CURRENCY.pattern} ?| ?{CURRENCY.pattern}|\.-$""")
UNIT = re.compile(
    r" ?([mk]?g|[mck]?m|m?[lL]|m?s|sec|min|hrs?|lbs?|°[CF]?|°?Bx|baht|THB|years?"
    r"|บาท|(กิโล)?กรัม|(เซนติ|มิลลิ|กิโล)?เมตร|(กก|ก|ซม|มม|ม|กม|มล|ชม)\.?|ปี|วัน|นาที|ชั่วโมง|คะแนน)$"
)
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
    text = _DRESSING.sub("", text.translate(_SIGNS))
    if text.startswith("(") and text.endswith(")"):  # an accountant's minus
        text = f"-{text[1:-1]}"
    divisor, text = 100 if text.endswith("%") else 1, text.removesuffix("%").rstrip()
    values = {
        mark: float(re.sub(rf"[^\deE+{mark}-]", "", text).replace(",", ".")) / divisor
        for mark, way in _WAYS.items()
        if way.fullmatch(text)
    }
    return {mark: value for mark, value in values.items() if abs(value) <= LARGEST}


def plain_values(cells: Iterable[str]) -> list[float]:
    """The quick way through most cells. One that needs its `readings` is NaN."""
    return [float(cell) if _PLAIN.fullmatch(cell) else math.nan for cell in cells]


def marks_used(cells: Iterable[str]) -> set[str]:
    """The decimal marks that these cells show beyond doubt."""
    return {mark for cell in set(cells) if len(found := readings(cell)) == 1 for mark in found}


def without_unit(cells: Sequence[str]) -> Sequence[str]:
    """The column without a unit, such as "kg", that most of its cells carry."""
    units = [found[0].strip() if (found := UNIT.search(cell)) else "" for cell in cells[:50] if cell]
    unit = max(units, key=units.count, default="")
    return [cell.removesuffix(unit).rstrip() or cell for cell in cells] if unit else cells
