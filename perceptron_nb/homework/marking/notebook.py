"""What a handed-in notebook says, read without running anything."""

import json
import re
from dataclasses import dataclass
from typing import Any

from perceptron_nb.homework.trial import student_id

_LANGUAGE = re.compile(r"""use_language\(["'](th|en)""")
_SETUP = re.compile(r"""homework_check\(\s*["']([^"'\n]+)["'][^)]*?class_code\s*=\s*["'](\w+)""")
# An ID with a leading zero and no quotes is a syntax error, so it is read as text.
_ID = r"""(?:str\(\s*)?(?:["'“‘]+([^"'”’\n]*)|(\d+))"""
_GIVEN_ID = re.compile(rf"homework_check\([^,)]*,\s*{_ID}")
_NAMED_ID = re.compile(rf"(?m)^\s*STUDENT_ID\s*(?::\s*\w+\s*)?=\s*{_ID}")
_TICK = re.compile(r"✓ (?:<code>)?(\w+)")


class NotANotebook(Exception):
    pass


@dataclass(frozen=True)
class Cell:
    is_code: bool
    text: str
    shown: str = ""  # its saved outputs


class Notebook:
    def __init__(self, content: bytes) -> None:
        try:
            stored = json.loads(content)
            if "worksheets" in stored:  # format 3
                stored["cells"] = [cell for sheet in stored["worksheets"] for cell in sheet["cells"]]
            self.cells = list(map(_cell, stored["cells"]))
            version = str(stored.get("metadata", {}).get("language_info", {}).get("version", ""))
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            raise NotANotebook from None
        self.python = tuple(map(int, re.findall("[0-9]{1,3}", version)[:2]))
        self.code = [cell.text for cell in self.cells if cell.is_code]
        code = re.sub(r"(?m)^\s*#.*", "", "\n".join(self.code))
        if language := _LANGUAGE.search(code):
            self.language = language[1]
        else:
            thai_letters = sum(len(re.findall("[ก-ฮ]", cell.text)) for cell in self.cells)
            self.language = "th" if thai_letters > 99 else "en"
        setup = _SETUP.search(code)
        self.homework: str | None = setup[1] if setup else None
        self.class_code: str | None = setup[2] if setup else None
        typed = [
            student_id(text or number)[:40]
            for text, number in _GIVEN_ID.findall(code) + _NAMED_ID.findall(code)
        ]
        self.student_id = next(filter(None, reversed(typed)), "")

    @property
    def ticks(self) -> set[str]:
        """The questions whose ✓ is saved in it. They can be forged, so they never earn a mark."""
        return {name for cell in self.cells for name in _TICK.findall(cell.shown)}


def _cell(stored: Any) -> Cell:
    text = "".join(stored["input"] if "input" in stored else stored["source"])
    shown = [
        "".join(output.get("data", output).get(kind, ""))
        for output in stored.get("outputs") or ()
        for kind in ("text/plain", "text/html", "text", "html")
    ]
    text = text.replace("\r\n", "\n").encode(errors="replace").decode()
    return Cell(stored["cell_type"] == "code", text, "\n".join(shown))
