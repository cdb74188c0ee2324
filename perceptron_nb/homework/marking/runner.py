"""The only place where a student's answers run: imported by `hw.check`, and started as a script by `grade`.

As a script it imports nothing of the library. It reads a request from each line of standard input, and
answers with a line of plain data. It is never given the right results of the answer that it is trying.
"""

import builtins
import copy
import importlib.util
import inspect
import json
import linecache
import os
import sys
import threading
import time
import traceback
import types
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from functools import cache, partial
from numbers import Real
from typing import Any

import numpy as np

# An endless loop is known by the lines that it runs, which is the same count on a slow machine as on a fast.
MOST_LINES = 2_000_000
LINES_BY_SIZE = 20  # times the square of an input's length: a large tree has a million fragments to list
STAND_IN_LINES = 50  # what a call to a stand-in counts as
MOST_NUMBERS = 500
LIMITS = {"AS": 2**31, "CPU": 600, "FSIZE": 2**20, "NOFILE": 64, "CORE": 0, "NPROC": 0}
NOBODY = 65534
DISPLAY_PACKAGES = ("matplotlib", "seaborn", "tqdm", "IPython", "ipywidgets")

Report = dict[str, Any]  # {"numbers": […]}, or {"problem": …} with its details
Cases = Sequence[Sequence[Any]]
StandIn = Callable[[str], str | None]  # from arguments in JSON to the right result as Python, if it has one


class _NotNumbers(Exception):
    pass


class _Endless(BaseException):
    """Not an Exception, so that `except Exception` in the loop lets it through."""


class _Inert:
    """Stands for the course's library and for `display`: it does nothing, and gives no answer."""

    used = False

    def __getattr__(self, name: str) -> "_Inert":
        if name.startswith("__"):
            raise AttributeError(name)
        _Inert.used |= name not in ("plot", "stepper", "use_language")
        return self

    def __call__(self, *_: Any, **__: Any) -> "_Inert":
        return self


class _Unseen:
    """Stands for anything from a display package that is missing. Nobody would see its plot or its bar."""

    used = False

    def __init__(self, name: str = "", items: Any = None) -> None:
        self._name, self._items = name, items

    def __getattr__(self, name: str) -> "_Unseen":
        if name.startswith("__"):
            raise AttributeError(name)
        return _Unseen(name)

    def __call__(self, *values: Any, **named: Any) -> Any:
        _Unseen.used = True
        if self._name == "subplots":
            return self._subplots(*values, **named)
        if self._name == "trange":
            return _Unseen(items=range(*values))
        if self._name == "tqdm":
            return _Unseen(items=values[0] if values else named.get("iterable"))
        return _Unseen()

    def _subplots(self, nrows: int = 1, ncols: int = 1, squeeze: bool = True, **_: Any) -> Any:
        grid = np.empty((nrows, ncols), dtype=object)
        grid.fill(_Unseen())
        return _Unseen(), grid.squeeze()[()] if squeeze else grid

    def __iter__(self) -> Any:
        return iter([_Unseen()] if self._items is None else self._items)

    def __setitem__(self, key: Any, value: Any) -> None:
        pass

    def __enter__(self) -> "_Unseen":
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def __bool__(self) -> bool:
        raise ImportError(f"{self._name or 'it'} comes from a package that is not installed")


class _UnseenImporter:
    """It is asked last, so only for a display package that is not installed."""

    def find_spec(self, name: str, *_: Any) -> Any:
        package = name.partition(".")[0]
        is_real = package in sys.modules and not isinstance(sys.modules[package].__loader__, _UnseenImporter)
        if package not in DISPLAY_PACKAGES or is_real:
            return None
        return importlib.util.spec_from_loader(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: Any) -> None:
        pass

    def exec_module(self, module: types.ModuleType) -> None:
        vars(module)["__getattr__"] = _Unseen().__getattr__


def plain(value: Any, depth: int = 0) -> list[float]:
    """The numbers in any nest of containers, in order."""
    if isinstance(value, _Inert):
        _Inert.used = True
    elif hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, float | int | Real | Decimal):
        return [float(value)]
    if isinstance(value, str | bytes | dict | set) or not hasattr(value, "__iter__") or depth > 5:
        raise _NotNumbers(type(value).__name__)
    numbers: list[float] = []
    for item in value:
        numbers += plain(item, depth + 1)
        if len(numbers) > MOST_NUMBERS:
            raise _NotNumbers(type(value).__name__)
    return numbers


def as_arguments(case: Sequence[Any], kind: type = float) -> list[Any]:
    """Lists become fresh arrays. A list of labels stays whole numbers, so that it can index and count."""
    arguments: list[Any] = []
    for value in case:
        if not isinstance(value, list | tuple):
            arguments.append(copy.deepcopy(value))
            continue
        array = np.array(value)
        after_table = bool(arguments) and np.ndim(arguments[-1]) > 1
        labels = after_table and array.ndim == 1 and all(item in (1, -1) for item in value)
        arguments.append(array.astype(kind) if array.dtype.kind == "i" and not labels else array)
    return arguments


class Namespace:
    """A notebook's names, and the running of the code that is among them."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.names = names
        self._lines_left = 0

    def run(self, source: str) -> Report:
        """Run one statement. The report also lists the names that it bound to new objects."""
        file, before = f"<statement {hash(source)}>", dict(self.names)
        linecache.cache[file] = (len(source), None, source.splitlines(True), file)

        def execute() -> list[float]:
            exec(compile(source, file, "exec"), self.names)
            return []

        report = self.report(execute)
        bound = [name for name, value in self.names.items() if before.get(name, before) is not value]
        return {**report, "bound": bound}

    def value(self, name: str) -> Report:
        value = self.names.get(name)
        if isinstance(value, list):  # an unfinished trace may end in the handout's dots
            value = [row for row in value if row is not ...]
        empty = value is None or (isinstance(value, list) and not value)
        return {"problem": "blank"} if empty else self.report(lambda: value)

    def calls(self, name: str, cases: Cases, stand_ins: Mapping[str, tuple[StandIn, Cases]]) -> list[Report]:
        """What a function gives for each case.

        Meanwhile, stand-ins take the place of other functions. Each comes with its question's cases.
        """
        function = self.names.get(name)
        if not callable(function):
            return [{"problem": "missing"}]
        lent: dict[str, _Lent] = {}
        for helper, (stand_in, samples) in stand_ins.items():
            own = self.names.get(helper)
            aliases = [alias for alias, value in self.names.items() if callable(own) and value is own]
            lent |= dict.fromkeys({helper, *aliases} - {name}, _Lent(self, own, stand_in, samples))
        before = {alias: self.names[alias] for alias in lent if alias in self.names}
        self.names.update(lent)
        reports = []
        try:
            for case in cases:
                reports.append(self._call(function, case))
                if reports[-1].get("problem") in ("timeout", "memory"):
                    break
        finally:
            for alias in lent:
                self.names.pop(alias, None)
            self.names.update(before)
        return reports

    def _call(self, function: Callable[..., Any], case: Sequence[Any]) -> Report:
        lines = max(MOST_LINES, LINES_BY_SIZE * len(str(case)) ** 2)
        report = self.report(partial(function, *as_arguments(case)), lines)
        # Whole numbers may rightly be added to an integer w, or be used to index and count.
        if report.get("about_types"):
            report = {**self.report(partial(function, *as_arguments(case, int)), lines), "whole": True}
        return {**report, "yields": inspect.isgeneratorfunction(function)}

    def report(self, get: Callable[[], Any], lines: int = MOST_LINES) -> Report:
        _Inert.used = _Unseen.used = False
        self._lines_left = lines
        tracer = sys.gettrace()
        try:
            sys.settrace(self._enter)
            value = get()
            if value is None or value is ...:
                return {"problem": "no_return" if value is None else "blank"}
            return {"numbers": plain(value)}
        except (Exception, SystemExit, _Endless) as error:
            return self._problem(error)
        finally:
            sys.settrace(tracer)

    def _enter(self, frame: types.FrameType, event: str, _: object) -> Any:
        """Only the notebook's own lines count, and not those of an import or a plot."""
        return self._line if frame.f_globals is self.names else None

    def _line(self, frame: types.FrameType, event: str, _: object) -> Any:
        self.count(1)
        return self._line

    def count(self, lines: int) -> None:
        self._lines_left -= lines
        if self._lines_left < 0:
            raise _Endless

    def _problem(self, error: BaseException) -> Report:
        frames = [(f, n) for f, n in traceback.walk_tb(error.__traceback__) if f.f_globals is self.names]
        line = "".join(f"{linecache.getline(f.f_code.co_filename, n).strip()}\n" for f, n in frames[-1:])
        detail = line + f"{type(error).__name__}: {error}"[:300]
        name = str(getattr(error, "name", ""))
        if isinstance(error, _Endless):
            return {"problem": "timeout", "detail": line}
        if isinstance(error, MemoryError) or _needs_64_bits(error):
            return {"problem": "memory", "detail": line}
        if isinstance(error, SystemExit):
            return {"problem": "exit", "detail": line}
        if isinstance(error, NameError):
            return {"problem": "error", "detail": detail, "unknown": name}
        if _Inert.used or "perceptron_nb" in name:
            return {"problem": "library"}
        about_types = isinstance(error, TypeError | IndexError)
        if isinstance(error, ImportError) or _Unseen.used or _while_importing(error):
            return {"problem": "no_package", "detail": detail, "about_types": about_types}
        if isinstance(error, _NotNumbers):
            return {"problem": "not_numbers", "detail": str(error)}
        return {"problem": "error", "detail": detail, "about_types": about_types}


def _while_importing(error: BaseException) -> bool:
    """A package that fails to load here, in whatever way, is no fault of the student's."""
    frames = traceback.walk_tb(error.__traceback__)
    return any(f.f_code.co_name == "<module>" and f.f_globals.get("__spec__") for f, _line in frames)


def _needs_64_bits(error: BaseException) -> bool:
    """In Pyodide, sizes and NumPy's usual integers have 32 bits."""
    too_large = isinstance(error, OverflowError) and "int" in str(error) and "float" not in str(error)
    return sys.maxsize < 2**32 and (too_large or "is too big" in str(error))


class _Lent:
    """A student's function with its results put right, and its habits kept for callers that need them."""

    def __init__(self, namespace: Namespace, own: Any, stand_in: StandIn, samples: Cases) -> None:
        self.namespace, self.own, self.stand_in = namespace, own, cache(stand_in)
        self.arity = len(samples[0])
        self.changes: set[int] = set()  # the arguments that theirs changes in place
        self.kind: type | None = None  # the kind of result that theirs gives
        for case in samples:
            if namespace.report(partial(self._watch, case)).get("problem") == "timeout":
                break

    def _watch(self, case: Sequence[Any]) -> None:
        given, fresh = as_arguments(case), as_arguments(case)
        self.kind = type(self.own(*given))
        self.changes |= {i for i, value in enumerate(given) if not np.array_equal(value, fresh[i])}

    def __call__(self, *values: Any, **named: Any) -> Any:
        self.namespace.count(STAND_IN_LINES)
        try:
            given = self._arguments(values, named)
            text = json.dumps(given, default=lambda array: array.tolist())
        except (TypeError, ValueError, AttributeError):
            given, text = [], "null"
        if (source := self.stand_in(text)) is None:  # not a call such as its question asks for
            return self.own(*values, **named)
        right = eval(source, {"np": np})
        if not isinstance(right, np.ndarray):
            return right
        for place in self.changes:
            if np.shape(given[place]) == right.shape and not isinstance(given[place], tuple):
                given[place][:] = right
                return given[place]
        return self.kind(right.tolist()) if self.kind in (list, tuple) else right

    def _arguments(self, values: Sequence[Any], named: Mapping[str, Any]) -> list[Any]:
        """In order, without any of the student's own, such as `rate=1`, that are as their defaults."""
        if not named and not getattr(self.own, "__defaults__", None):
            return list(values)
        call = inspect.signature(self.own).bind(*values, **named)
        defaults = {name: parameter.default for name, parameter in call.signature.parameters.items()}
        extra = list(call.arguments)[self.arity :]
        return [
            v
            for name, v in call.arguments.items()
            if name not in extra or not np.array_equal(v, defaults[name])
        ]


def _limit(sandboxed: bool) -> None:
    """Go on in a child with limits. The parent only waits, so that ending it ends the whole sandbox."""
    import resource

    if sandboxed:
        import ctypes

        ctypes.CDLL(None).prctl(4, 0)  # PR_SET_DUMPABLE: the child cannot reach into this process
        if os.fork():
            os.wait()
            os._exit(0)
        if os.getuid() == 0:  # the limit on processes does not bind root
            os.setgroups([])
            os.setgid(NOBODY)
            os.setuid(NOBODY)
    for name, most in LIMITS.items():
        if name != "AS" or sys.platform == "linux":
            resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (most, most))


def _pretend() -> None:
    """Put dummies in the place of the library, of Jupyter's own names, and of all that only waits."""
    library, inert = types.ModuleType("perceptron_nb"), _Inert()
    vars(library)["__getattr__"] = inert.__getattr__
    sys.modules["perceptron_nb"] = library
    sys.meta_path.append(_UnseenImporter())
    vars(builtins).update(input=lambda *_: "", display=inert, get_ipython=inert, exit=sys.exit, quit=sys.exit)
    vars(time)["sleep"] = lambda seconds: None
    # No thread can start here, and matplotlib 3.10 sets a timer when it is first imported.
    threading.Timer.start = lambda self: None  # type: ignore[method-assign]


def _print(*values: Any, **options: Any) -> None:
    """Nobody reads the screen, and writing out arrays is slow."""
    if options.get("file") not in (None, sys.stdout, sys.stderr):
        print(*values, **options)


def main() -> None:
    requests = os.fdopen(os.dup(0), encoding="ascii")
    replies = os.fdopen(os.dup(1), "w", encoding="ascii")
    if sys.platform not in ("win32", "emscripten"):
        _limit(sandboxed="--sandboxed" in sys.argv)
    for stream in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    _pretend()

    def ask(helper: str, arguments: str) -> Any:
        print(json.dumps({"helper": helper, "arguments": arguments}), file=replies, flush=True)
        return json.loads(requests.readline())

    notebook = Namespace({})
    for line in requests:
        match json.loads(line):
            case {"run": source}:
                reports = [notebook.run(source)]
            case {"value": name}:
                reports = [notebook.value(name)]
            case {"call": name, "cases": cases, "helpers": helpers}:
                reports = notebook.calls(
                    name, cases, {h: (partial(ask, h), some) for h, some in helpers.items()}
                )
            case _:
                notebook, reports = Namespace({"__name__": "__main__", "print": _print}), []
        print(json.dumps(reports), file=replies, flush=True)


if __name__ == "__main__":
    main()
