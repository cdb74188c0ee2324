"""The core and ball machines beside libsvm (SVC) on large data: python -m benchmarks.machines"""

import os
import time
from functools import partial
from itertools import product

from sklearn.svm import SVC

import perceptron_nb as pn

TEST = pn.checkerboard(10_000, seed=1)


def race(n, C=10, noise=0.0, tolerances=(7e-5,)):
    data = pn.checkerboard(n, noise)
    print(f"n = {n:,}, C = {C:,}, noise {noise:.0%}")
    times = []
    contenders = {"SVC": partial(SVC(C=C, gamma=2).fit, data.X, data.y)}
    for eps, machine in product(tolerances, (pn.core_svm, pn.ball_svm)):
        contenders[f"{machine.__name__} {eps:g}"] = partial(machine, data, C=C, kernel=pn.rbf(2), eps=eps)
    for name, train in contenders.items():
        start = time.perf_counter()
        model = train()
        times.append(time.perf_counter() - start)
        count = len(model.support_ if name == "SVC" else model.support)
        print(
            f"  {name:14} {times[-1]:6.2f} s ({times[0] / times[-1]:5.2f}x as fast), {count:5} vectors, "
            f"{(model.predict(TEST.X) == TEST.y).mean():.1%}",
            "" if getattr(model, "converged", True) else "(stopped at its limit)",
        )


def main():
    os.environ["TQDM_DISABLE"] = "1"
    pn.core_svm(pn.moons(3000, spread=0.3))  # compiles
    for n in (1000, 10_000, 100_000):
        race(n)
    race(100_000, C=10_000, tolerances=(7e-5, 1e-6))
    race(10_000, noise=0.05, tolerances=(7e-5, 1e-6))


if __name__ == "__main__":
    main()
