"""A notebook's code as top-level statements, which run, fail and are dropped one at a time."""

import ast
import re
import symtable
import threading
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

MOST_CODE = 1_000_000  # characters in one cell; a longer one is pasted data
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_PARSING = threading.Lock()  # neither the warning filters nor, in Python 3.11, the parser suit threads
_CHECK = re.compile(r"""\.check\(\s*["'](\w+)""")
_OPENING = re.compile(r"(?m)^(?=def |class |import |from |\w+ *=[^=]|\w[\w.]*\()")


@dataclass(frozen=True, eq=False)
class Statement:
    source: str
    binds: frozenset[str] = frozenset()  # the names that it means to bind
    uses: frozenset[str] = frozenset()  # the global names in it, also inside its functions
    syntax_error: str = ""
    ends_cell: bool = False

    @property
    def checks(self) -> list[str]:
        """The questions that it gives to `hw.check`."""
        return _CHECK.findall(self.source)


def read_statements(cells: Iterable[str]) -> list[Statement]:
    statements = []
    with _PARSING, warnings.catch_warnings(action="ignore"):
        for cell in cells:
            if len(cell) <= MOST_CODE and (found := list(_read(cell))):
                statements += [*found[:-1], replace(found[-1], ends_cell=True)]
    return statements


def reached(name: str, statements: Sequence[Statement]) -> set[str]:
    """A name, with every name that its statements use, and so on. It may hold some that no call needs."""
    names, count = {name}, 0
    while len(names) > count:
        count = len(names)
        names.update(*[statement.uses for statement in statements if statement.binds & names])
    return names


def _read(cell: str) -> Iterator[Statement]:
    cell = re.sub(r"\A\s*%%(time|timeit|capture|prun)\b.*", "", cell)
    tree = _parse(cell) or _parse(cell := _without_magics(cell.replace("−", "-")))  # as copied from a page
    # A broken cell is read piece by piece, so that its other functions survive.
    for piece in [cell] if tree else _OPENING.split(cell):
        try:
            yield from map(_statement, (tree or ast.parse(piece)).body)
        except _UNPARSABLE as error:
            names = map("".join, re.findall(r"(?m)^\s*def +(\w+)|\A(\w+) *=", piece))
            line, reason = getattr(error, "text", None) or "", getattr(error, "msg", "")
            message = f"{line.strip()}\n{type(error).__name__}: {reason}"[-600:]
            yield Statement(piece, frozenset(names), syntax_error=message)


def _parse(source: str) -> ast.Module | None:
    try:
        return ast.parse(source)
    except _UNPARSABLE:
        return None


def _without_magics(cell: str) -> str:
    from IPython.core.inputtransformer2 import TransformerManager

    try:
        return str(TransformerManager().transform_cell(re.sub(r"(?m)^(\s*)%time +", r"\1", cell)))
    except (*_UNPARSABLE, RuntimeError):
        return cell


def _statement(node: ast.stmt) -> Statement:
    source = ast.unparse(node)
    top = symtable.symtable(source, "cell", "exec")
    binds = {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}
    if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
        binds.add("*")
    return Statement(source, frozenset(binds), frozenset(_globals(top)))


def _globals(table: symtable.SymbolTable) -> Iterator[str]:
    yield from (s.get_name() for s in table.get_symbols() if s.is_referenced() and s.is_global())
    for child in table.get_children():
        yield from _globals(child)
