"""Finding a notebook's answers by name, and the code that each one needs, without running anything."""

import ast
import json
import re
import symtable
import threading
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager

from perceptron_nb.homework.question import student_id

MOST_CODE = 200_000  # characters in one cell; a longer one is pasted data
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_PARSING = threading.Lock()  # neither the warning filters nor, in Python 3.11, the parser suit threads


class NotANotebook(Exception):
    pass


@dataclass(frozen=True)
class Statement:
    node: ast.stmt
    source: str
    binds: frozenset[str]
    changes: frozenset[str]  # as in `trace.append(…)` or `table[0] = …`
    uses: frozenset[str]
    count: int  # when its cell was last run


class Answers:
    def __init__(self, content: bytes) -> None:
        try:
            stored = json.loads(content)["cells"]
            cells = [(c["cell_type"], "".join(c["source"]), c.get("execution_count")) for c in stored]
            # The handout's cells carry a key, so a text cell without one is the student's.
            keys = [c.get("metadata", {}).get("perceptron_nb", {}).get("key") for c in stored]
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            raise NotANotebook from None
        added = (
            text
            for (kind, text, _), key in zip(cells, keys, strict=True)
            if kind != "code" and key in (None, "explain")
        )
        self.own_text = "\n".join(added).strip() if any(keys) else ""
        self.statements: list[Statement] = []
        self.syntax_errors: dict[str, str] = {}
        code = [
            (text, count if isinstance(count, int) else 0) for kind, text, count in cells if kind == "code"
        ]
        with _PARSING, warnings.catch_warnings(action="ignore"):
            for text, count in code:
                if len(text) <= MOST_CODE:
                    self._read(text, count)
        everything, prose = "\n".join(text for text, _ in code), "".join(text for _, text, _ in cells)
        language = re.search(r"""use_language\(["'](th|en)""", everything)
        self.language = language[1] if language else "th" if len(re.findall("[ก-ฮ]", prose)) > 99 else "en"
        setup = re.search(r"""homework_check\(\s*["'](\w+)["'][^)]*?class_code\s*=\s*["'](\w+)""", everything)
        self.homework: str | None = setup[1] if setup else None
        self.class_code: str | None = setup[2] if setup else None
        # An ID with a leading zero and no quotes is a syntax error, so it is read as text.
        ids = re.findall(r"""(?m)^\s*STUDENT_ID\s*=\s*(?:["'“‘]([^"'”’\n]*)|(\d+))""", everything)
        self.student_id = next(
            (found for found in (student_id(a or b)[:40] for a, b in reversed(ids)) if found), ""
        )

    def text(self, name: str) -> str:
        """The longest text that is given to this name, even with its quotes broken."""
        values = (getattr(s.node, "value", None) for s in self.statements if name in s.binds)
        texts = [v.value if isinstance(v, ast.Constant) else ast.unparse(v) for v in values if v]
        return max(
            [*(t.strip() for t in texts if isinstance(t, str)), self.syntax_errors.get(name, "")], key=len
        )

    def programs(self, name: str) -> list[list[str]]:
        """The statements that an answer needs. Copied cells can give several readings."""
        answered = [s for s in self.statements if not _is_blank(s.node)]
        defined = {s.node.name for s in answered if isinstance(s.node, ast.FunctionDef)}
        # `margin = margin(w, X, y)` in a trial cell must not replace the function.
        answered = [s for s in answered if not s.binds & defined or _defines(s.node)]
        if not any(name in s.binds | s.changes for s in answered):
            return []
        needed, chosen = {name}, list[Statement]()
        while len(chosen) < len(chosen := [s for s in answered if (s.binds | s.changes) & {*needed, "*"}]):
            needed.update(*(s.uses for s in chosen))
        repeated = len({s.source for s in chosen}) > len({s.binds for s in chosen})
        orders = [chosen, sorted(chosen, key=lambda s: s.count), chosen[::-1]] if repeated else [chosen]
        return [
            list(sources) for sources in dict.fromkeys(tuple(s.source for s in order) for order in orders)
        ]

    def _read(self, cell: str, count: int) -> None:
        cell = re.sub(r"\A\s*%%(time|timeit|capture|prun)\b.*", "", cell)
        if _parse(cell) is None:
            cell = _without_magics(cell)
        # A broken cell is read piece by piece, so that its other functions survive.
        pieces = (
            [cell]
            if _parse(cell)
            else re.split(r"(?m)^(?=def |class |import |from |\w+ *=[^=]|\w[\w.]*\()", cell)
        )
        for piece in pieces:
            try:
                self.statements += [_statement(node, count) for node in ast.parse(piece).body]
            except _UNPARSABLE as error:
                for name in re.findall(r"(?m)^\s*def +(\w+)|\A(\w+) *=", piece):
                    text, reason = getattr(error, "text", None) or "", getattr(error, "msg", "")
                    line = f"{text.strip()}\n{type(error).__name__}: {reason}"
                    self.syntax_errors["".join(name)] = cell if name[1] == "explanation" else line[-600:]


def _parse(source: str) -> ast.Module | None:
    try:
        return ast.parse(source)
    except _UNPARSABLE:
        return None


def _without_magics(cell: str) -> str:
    try:
        return str(TransformerManager().transform_cell(re.sub(r"(?m)^(\s*)%time +", r"\1", cell)))
    except (*_UNPARSABLE, RuntimeError):
        return cell


def _statement(node: ast.stmt, count: int) -> Statement:
    source = ast.unparse(node)
    top = symtable.symtable(source, "cell", "exec")
    binds = {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}
    if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
        binds.add("*")
    changes = set() if isinstance(node, ast.FunctionDef | ast.ClassDef) else set(_changed(node))
    return Statement(node, source, frozenset(binds), frozenset(changes), frozenset(_globals(top)), count)


def _globals(table: symtable.SymbolTable) -> Iterator[str]:
    yield from (s.get_name() for s in table.get_symbols() if s.is_referenced() and s.is_global())
    for child in table.get_children():
        yield from _globals(child)


def _changed(node: ast.stmt) -> Iterator[str]:
    for part in ast.walk(node):
        method = isinstance(part, ast.Attribute) and part.attr in ("append", "extend", "insert", "update")
        target: Any = part
        if (method or isinstance(getattr(part, "ctx", None), ast.Store)) and isinstance(
            getattr(target, "value", None), ast.Name
        ):
            yield target.value.id


def _defines(node: ast.stmt) -> bool:
    return isinstance(node, ast.FunctionDef) or isinstance(getattr(node, "value", None), ast.Lambda)


def _is_blank(node: ast.stmt) -> bool:
    """Whether it is still as the handout had it."""
    if isinstance(node, ast.FunctionDef):
        return all(
            isinstance(s, ast.Pass)
            or (isinstance(s, ast.Expr) and isinstance(s.value, ast.Constant))
            or _is_blank(s)
            for s in node.body
        )
    value = getattr(node, "value", None) if isinstance(node, ast.Assign | ast.Return) else None
    return isinstance(value, ast.Constant) and value.value is ...
