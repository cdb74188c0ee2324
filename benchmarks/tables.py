"""read_table beside pandas, at two sizes, and its refusals: python -m benchmarks.tables"""

import tempfile
import timeit
import tracemalloc
import zipfile
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd

import perceptron_nb as pn


def seconds(read, path):
    return min(timeit.repeat(lambda: read(path), number=1, repeat=3))


def megabytes(path):
    tracemalloc.start()
    pn.read_table(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def refuse(path):
    with suppress(pn.InputError):
        pn.read_table(path)
        raise AssertionError(f"{path.name} was not refused")


def main(folder):
    for suffix, peer, small in ((".csv", pd.read_csv, 15_000), (".xlsx", pd.read_excel, 3_000)):
        results = []
        for rows in (small, 10 * small):
            frame = pd.DataFrame(
                np.random.default_rng(0).normal(50, 9, (rows, 4)).round(2), columns=list("abcd")
            )
            frame["ชนิด"], path = np.resize(["ส้ม", "มะนาว"], rows), folder / f"table{suffix}"
            (frame.to_csv if suffix == ".csv" else frame.to_excel)(path, index=False)
            ours, memory = seconds(pn.read_table, path), megabytes(path)
            results.append([ours, memory])
            ratio = ours / seconds(peer, path)
            print(f"{suffix:6}{rows:8,} rows {ours:6.2f} s ({ratio:.1f}x pandas) {memory:4.0f} MB")
        print("  ten times the rows: {:.1f}x the time, {:.1f}x the memory".format(*np.divide(*results[::-1])))
    (folder / "large.csv").write_bytes(b"1,2,a\n" * 20_000_000)
    (folder / "many.csv").write_bytes(b"1,2,a\n" * 1_600_000)
    with zipfile.ZipFile(folder / "packed.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(500_000_000))
    for name in ("large.csv", "many.csv", "packed.xlsx"):
        print(f"refusing {name}: {1000 * seconds(refuse, folder / name):.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
