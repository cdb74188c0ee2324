"""The stepper beside `interact`, ipympl and a bare slider, in JupyterLab: python -m benchmarks.latency"""

import shutil
import tempfile
import time
from contextlib import nullcontext
from pathlib import Path
from statistics import median

from tests.lab import Lab, chromium, run_all
from tests.slow_link import slow_link

HERE = Path(__file__).parent
CELLS = {
    "bare slider": ("", "slider()"),
    "stepper": ("pn.stepper", "pn.stepper(run)"),
    "interact": ("%matplotlib inline", "with_interact()"),
    "ipympl": ("%matplotlib widget", "with_ipympl()"),
}
PARAMETER_CELLS = {
    "bare slider": ("", "order_slider()"),
    "parameter": ("pn.stepper", "pn.stepper(trained, start=-1, order=ORDERS)"),
    "interact": ("%matplotlib inline", "order_with_interact()"),
}


def first_picture(page):
    """Milliseconds from Ctrl+Enter to the widget's own first picture. A still one does not count."""
    page.locator(".jp-CodeCell .cm-content").last.click()
    page.evaluate("painted.length = 0")
    page.keyboard.press("Control+Enter")
    page.wait_for_function("painted.length", polling=100)
    elapsed = page.evaluate("painted[0] - pressed")
    page.wait_for_timeout(3000)
    return elapsed


def key_press(page, pause, key="ArrowRight"):
    page.evaluate("painted.length = 0")
    page.keyboard.press(key)
    page.wait_for_timeout(pause)  # no polling while the picture is on its way
    page.wait_for_function("painted.length")
    return page.evaluate("painted[0] - pressed")


def drag(page):
    """Pictures painted while the mouse crosses the slider in 2 s, moving 60 times a second."""
    page.keyboard.press("Home")
    page.wait_for_timeout(1500)
    track = page.locator(".noUi-base").first.bounding_box()
    page.locator(".noUi-handle").first.hover()
    page.mouse.down()
    # Playwright's own mouse waits for each move to be handled, which would slow the hand down.
    count = page.evaluate(
        """track => new Promise(done => {
            painted.length = 0;
            const start = performance.now();
            const move = () => {
                const part = Math.min((performance.now() - start) / 2000, 1);
                const clientX = track.x + part * track.width;
                const at = {bubbles: true, buttons: 1, clientX, clientY: track.y};
                document.documentElement.dispatchEvent(new MouseEvent("mousemove", at));
                // After the probe's own callback, or every other frame would go uncounted.
                part < 1 ? queueMicrotask(() => requestAnimationFrame(move)) : done(painted.length);
            };
            move();
        })""",
        track,
    )
    page.mouse.up()
    return count


def measure(lab, browser, kind, port):
    page = browser.new_page(viewport={"width": 1280, "height": 900})
    prepare, cell = CELLS[kind]
    lab.open(page, lab.notebook(f"from contenders import *\n{prepare}", "pass"), port)
    run_all(page)
    page.evaluate((HERE / "probe.js").read_text("utf-8"), kind)
    page.locator(".jp-CodeCell .cm-content").last.fill(cell)
    cold, *again = (first_picture(page) for _ in range(6))
    page.locator(".noUi-handle").focus()
    pause = 90 if kind in ("stepper", "bare slider") else 700
    presses = [key_press(page, pause + 3 * (i % 6)) for i in range(30)]
    result = {"key": median(presses), "drag": drag(page), "cold": cold, "again": median(again)}
    page.close()
    lab.end_sessions()
    return result


def measure_parameter(lab, browser, kind, port):
    """The first key is pressed before anything is drawn ahead. Then the slider goes there and back."""
    page = browser.new_page(viewport={"width": 1280, "height": 900})
    prepare, cell = PARAMETER_CELLS[kind]
    lab.open(page, lab.notebook(f"from contenders import *\n{prepare}", cell), port)
    run_all(page)
    page.wait_for_timeout(3000)
    page.evaluate((HERE / "probe.js").read_text("utf-8"), kind)
    page.locator(".noUi-handle").first.focus()
    first = key_press(page, 700)
    pause = 700 if kind == "interact" else 250
    keys = ["ArrowRight"] * 15 + ["ArrowLeft"] * 15
    presses = [key_press(page, pause + 3 * (i % 6), key) for i, key in enumerate(keys)]
    result = {"first": first, "key": median(presses), "worst": max(presses), "drag": drag(page)}
    page.close()
    lab.end_sessions()
    return result


def report_parameter(results):
    print(f"{'a parameter':12} {'key ms':>8} {'worst':>8} {'in a drag':>10} {'first ms':>9}")
    for kind, r in results.items():
        print(f"{kind:12} {r['key']:8.1f} {r['worst']:8.0f} {r['drag']:10} {r['first']:9.0f}")
    ours, peer, bare = (results[kind]["key"] for kind in ("parameter", "interact", "bare slider"))
    print(f"key: {peer / ours:.1f}x faster than interact, {ours - bare:+.1f} ms on a bare slider")


def main():
    with tempfile.TemporaryDirectory() as home, Lab(Path(home)) as lab, chromium() as browser:
        shutil.copy(HERE / "contenders.py", lab.folder)
        for delay in (0, 0.2):
            with slow_link(lab.port, delay) if delay else nullcontext(lab.port) as port:
                results = {kind: measure(lab, browser, kind, port) for kind in CELLS}
                moved = {kind: measure_parameter(lab, browser, kind, port) for kind in PARAMETER_CELLS}
                time.sleep(delay)
            print(f"\nAdded round trip: {delay * 1000:.0f} ms")
            print(f"{'':12} {'key ms':>8} {'in a drag':>10} {'first ms':>9} {'re-run ms':>10}")
            for kind, r in results.items():
                print(f"{kind:12} {r['key']:8.1f} {r['drag']:10} {r['cold']:9.0f} {r['again']:10.0f}")
            ours, peer, bare = (results[kind] for kind in ("stepper", "interact", "bare slider"))
            faster, added = peer["key"] / ours["key"], ours["key"] - bare["key"]
            print(f"key: {faster:.1f}x faster than interact, {added:+.1f} ms on a bare slider")
            cold, again = (ours[when] / peer[when] for when in ("cold", "again"))
            print(f"first picture: {cold:.2f}x interact's time, {again:.2f}x on a re-run")
            report_parameter(moved)


if __name__ == "__main__":
    main()
