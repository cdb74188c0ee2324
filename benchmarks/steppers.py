"""The later lessons' steppers beside lesson 1's, in JupyterLab: python -m benchmarks.steppers

It times a key press on the step slider, and on a parameter's slider that has been in use for 3 s.
The floor is a stock slider with no picture.
"""

import tempfile
from contextlib import nullcontext
from pathlib import Path
from statistics import median

from tests.lab import Lab, chromium, run_all
from tests.slow_link import slow_link

BARE = "import ipywidgets\nipywidgets.SelectionSlider(options=range(5))"
BOARD = "pn.checkerboard(400), C=10, kernel=pn.rbf(2)"
CASES = {
    "1 perceptron": "lambda order: pn.perceptron(pn.mangoes().shuffled(order)), order=range(5)",
    "7 kernels": "lambda k: pn.kernel_perceptron(pn.moons(), kernel=k, max_epochs=10), start=-1, "
    "k=[pn.linear(), pn.polynomial(2), pn.polynomial(3), pn.rbf(1)]",
    "8 SMO": "lambda C: pn.smo(pn.moons(80, spread=0.25), C=C, kernel=pn.rbf(1)), start=-1, "
    "C=[0.1, 1, 10, 100, 1000]",
    "9 ball": "lambda eps: pn.enclosing_ball(pn.rings(100).X, eps), eps=[0.01, 0.03, 0.1, 0.3]",
    "9 core machine": f"lambda eps: pn.core_svm({BOARD}, eps=eps), eps=[0.01, 0.003, 0.001, 0.0001]",
    "10 trees": "lambda mu: pn.TreePair(*pn.questions().X[:2], pn.tree_kernel('ptk', 1, mu)), start=-1, "
    "mu=[1, 0.8, 0.6, 0.4, 0.2]",
    "13 layers": "lambda s: pn.train_network(pn.moons(40), hidden=2, epochs=100, seed=s), s=range(4)",
}
PROBE = """([selector, what]) => {
    window.watcher?.disconnect();
    addEventListener("keydown", event => (window.pressed = event.timeStamp, window.took = null), true);
    const note = () => requestAnimationFrame(() => setTimeout(() => (took ??= performance.now() - pressed)));
    (window.watcher = new MutationObserver(note)).observe(document.querySelector(selector), what);
}"""


def sweep(page, slider, watched, pause, most=8):
    """Milliseconds for each key press, as the slider goes from one end towards the other and back."""
    handle = page.locator(f"{slider} [role=slider]")
    handle.press("Home")
    page.wait_for_timeout(3000)
    page.evaluate(PROBE, watched)
    moves, times = min(most, int(float(handle.get_attribute("aria-valuemax")))), []
    for key in ["ArrowRight"] * moves + ["ArrowLeft"] * moves:
        page.keyboard.press(key)
        page.wait_for_timeout(pause)
        times.append(page.wait_for_function("took").json_value())
    return times


def main():
    knob = ".widget-slider:not(.pn-slider)"
    with tempfile.TemporaryDirectory() as home, Lab(Path(home)) as lab, chromium() as browser:

        def show(code, port):
            page = browser.new_page(viewport={"width": 1280, "height": 900})
            lab.open(page, lab.notebook(code), port)
            run_all(page)
            return page

        for delay in (0, 0.2):
            with slow_link(lab.port, delay) if delay else nullcontext(lab.port) as port:
                with show(BARE, port) as page:
                    bare = sweep(page, knob, [".noUi-handle", {"attributeFilter": ["aria-valuenow"]}], 97)
                print(f"Added round trip {delay * 1000:.0f} ms. A bare slider: {median(bare):.0f} ms")
                for name, arguments in CASES.items():
                    with show(f"import perceptron_nb as pn\npn.stepper({arguments})", port) as page:
                        changes = sweep(page, knob, [".pn-stage", {"attributeFilter": ["data-choice"]}], 297)
                        steps = sweep(
                            page, ".pn-slider", [".pn-stage", {"attributeFilter": ["data-step"]}], 97
                        )
                    lab.end_sessions()
                    print(
                        f"  {name:16} step {median(steps):3.0f} ms; "
                        f"parameter {median(changes):3.0f} ms, worst {max(changes):.0f}"
                    )


if __name__ == "__main__":
    main()
