"""From a click in the playground to its ghost and its new picture: python -m benchmarks.editing

A click is held for 80 ms, as a hand holds it, and timed from its release.
The peer is the floor: a stock button whose callback only changes a label.
"""

import tempfile
from contextlib import nullcontext
from pathlib import Path
from statistics import median

from tests.lab import Lab, chromium, run_all
from tests.slow_link import slow_link

ECHO = """import ipywidgets as w
button, label = w.Button(), w.HTML("0")
button.on_click(lambda _: setattr(label, "value", str(int(label.value) + 1)))
w.VBox([button, label])"""
BOARD = """import perceptron_nb as pn
board = pn.playground(preset={preset!r}, bias=True)
board.controls["algorithm"].value, board.controls["noise"].value = {algorithm!r}, {noise}
board"""
CASES = {
    "8 points": BOARD.format(preset="mangoes", algorithm="perceptron", noise=0),
    "40 noisy, voted": BOARD.format(preset="cloud", algorithm="voted", noise=10),
}
PROBE = """selectors => {
    window.painted = {};
    addEventListener("pointerup", event => (window.released = event.timeStamp, painted = {}), true);
    for (const [name, selector] of Object.entries(selectors)) {
        const note = () => requestAnimationFrame(() => setTimeout(() => {
            painted[name] ??= performance.now() - released;
        }));
        const what = name === "picture" ? {attributeFilter: ["data-version"]} : {childList: true};
        new MutationObserver(note).observe(document.querySelector(selector), what);
    }
}"""


def measure(lab, browser, port, code, target, selectors):
    page = browser.new_page(viewport={"width": 1280, "height": 900})
    lab.open(page, lab.notebook(code), port)
    run_all(page)
    page.wait_for_timeout(3000)
    page.evaluate(PROBE, selectors)
    area, results = page.locator(target).bounding_box(), []
    for i in range(11):  # along the top and the bottom edge, clear of the preset's points
        across, down = 0.1 + 0.08 * i, 0.08 if i % 2 else 0.92
        page.mouse.click(area["x"] + across * area["width"], area["y"] + down * area["height"], delay=80)
        page.wait_for_timeout(1000)  # the last edit's frames may still be streaming, as they would be
        results.append(page.evaluate("painted"))
    page.close()
    lab.end_sessions()
    return {name: median(r[name] for r in results if name in r) for name in selectors}


def main():
    with tempfile.TemporaryDirectory() as home, Lab(Path(home)) as lab, chromium() as browser:
        for delay in (0, 0.2):
            with slow_link(lab.port, delay) if delay else nullcontext(lab.port) as port:
                echo = {"echo": ".widget-html-content"}
                trip = measure(lab, browser, port, ECHO, ".widget-button", echo)["echo"]
                print(f"Added round trip {delay * 1000:.0f} ms. A bare button: {trip:.0f} ms")
                for name, code in CASES.items():
                    parts = {"ghost": ".pn-ghosts", "picture": ".pn-stage"}
                    ghost, picture = measure(lab, browser, port, code, ".pn-editor", parts).values()
                    print(
                        f"  {name:16} ghost {ghost:.0f} ms, picture {picture:.0f} ms ({picture - trip:+.0f})"
                    )


if __name__ == "__main__":
    main()
