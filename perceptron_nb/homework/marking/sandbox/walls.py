"""How to start the runner, and how to start it with no walls at all."""

import os
import sys
import sysconfig
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy

from perceptron_nb.homework.marking import runner

PYTHON = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
START_PYTHON = [str(PYTHON), "-s", "-S", "-P", "-B"]
PACKAGES = list(
    dict.fromkeys([Path(sysconfig.get_path("purelib")).resolve(), Path(numpy.__file__).resolve().parents[1]])
)


@dataclass(frozen=True)
class Walls:
    name: str
    command: Sequence[str]
    environment: Mapping[str, str]
    folder: Path | None = None  # to start in; otherwise an empty one
    most_memory: int | None = None  # in bytes, if nothing inside holds the runner to a limit


def python_environment() -> dict[str, str]:
    return {
        "OPENBLAS_NUM_THREADS": "1",
        "OMP_NUM_THREADS": "1",
        "MKL_NUM_THREADS": "1",
        "MPLBACKEND": "agg",
        "PYTHONPATH": os.pathsep.join(map(str, PACKAGES)),
        "PYTHONHASHSEED": "0",  # a set keeps one order from run to run
    }


def no_walls() -> Walls:
    return Walls("none", [*START_PYTHON, runner.__file__], python_environment())
