"""Starts that need PowerShell and root. .ci/full names this file."""

import sys
from pathlib import Path

from tests.conftest import ROOT
from tests.deploy.conftest import FIRST_COMMAND, call, lesson_1_moves
from tests.lab import Lab

LOOPBACK_ONLY = ["unshare", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]


def test_powershell_and_then_offline(clone, tmp_path):
    with Lab(tmp_path, ["pwsh", "-NoProfile", "-Command", FIRST_COMMAND], [], cwd=clone) as lab:
        assert lesson_1_moves(lab)
    (tmp_path / "offline").mkdir()
    call(*LOOPBACK_ONLY, sys.executable, "-m", __name__, clone, tmp_path / "offline", cwd=ROOT)


if __name__ == "__main__":
    with Lab(Path(sys.argv[2]), FIRST_COMMAND.split(";")[1].split(), [], cwd=sys.argv[1]) as lab:
        assert lesson_1_moves(lab)
