"""A stage with its frames recorded, so that it plays in any web page with no kernel."""

import base64
import json
import re
import zlib
from bisect import bisect_right
from pathlib import Path
from typing import Any

from markupsafe import Markup

from perceptron_nb.base.messages import html, say, speaking
from perceptron_nb.stage.export import chosen_steps
from perceptron_nb.stage.film import Film, Frame
from perceptron_nb.stage.style import FONT

SPEEDS = (1, 2, 5, 20, 60)  # steps a second
WORDS = ("back", "next", "play", "rewind", "speed", "step", "full_screen")  # that player.js needs
MOST_STEPS, MOST_BYTES = 1000, 1_500_000  # in a page of its own
_PAGE = Markup("""<!doctype html>
<html lang="{language}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}</title><link rel="icon" href="data:,">
<style>@font-face {{font-family: "PN Sarabun"; src: url(data:font/ttf;base64,{font})}} {style}</style>
<main>{player}</main><script>{script}</script></html>
""")


def joined(*names: str) -> str:
    """The stage's scripts or styles, one after another."""
    return "\n".join(Path(__file__).with_name(name).read_text("utf-8") for name in names)


def script() -> str:
    return joined("frames.js", "tools.js", "stage.js", "player.js")


def style() -> str:
    return joined("stage.css", "player.css")


def opening_speed(last: int) -> int:
    return 1 if last <= 50 else 5 if last <= 500 else 60


def _packed(opening: dict[str, Any], frames: list[dict[str, Any]]) -> bytes:
    """Steps share most of their drawing, further apart than zlib can see. So each piece is stored once."""
    pieces: dict[str, int] = {}

    def numbered(svg: str) -> list[int]:
        svg = re.sub(r' d="[^"]*"', lambda path: re.sub(r"(?<=\.\d)\d+", "", path[0]), svg)  # to 0.1 pt
        return [pieces.setdefault(piece, len(pieces)) for piece in re.split("(?=<g |<image |<text )", svg)]

    recorded = [
        frame | {layer: list(map(numbered, frame[layer])) for layer in ("under", "over")} for frame in frames
    ]
    return base64.b64encode(
        zlib.compress(json.dumps({**opening, "recorded": recorded, "pieces": [*pieces]}).encode(), 9)
    )


def recording(film: Film, start: int, most_steps: int, most_bytes: int) -> Markup:
    """The HTML that player.js brings to life. A long run keeps as many steps as both limits allow."""
    scene, opening, drawn = film.scene, film.opening(start), dict[int, Frame]()

    def pack(most: int) -> tuple[list[int], bytes]:
        steps = sorted({*chosen_steps(scene, most, start), start})
        stops = sorted({*steps} & {*map(int, scene.stops)})
        drawn.update((k, film.frame(k)) for k in steps if k not in drawn)
        frames = [{**drawn[k], "stop": [*stops, None][bisect_right(stops, k)]} for k in steps]
        return steps, _packed(opening, frames)

    most = min(scene.last + 1, 30)
    steps, packed = pack(most)
    for _ in range(2):  # the sample gives the cost of a step, and the second pass corrects it
        if (fitting := min(max(most * most_bytes // len(packed), 12), most_steps)) != most:
            steps, packed = pack(most := fitting)
    with speaking(film.language):
        setup = {
            "language": film.language,
            "words": {name: say(f"stage.{name}") for name in WORDS},
            "dial": scene.dial(),
            "jump": scene.stop_name() if len(scene.stops) else None,
            "speeds": {speed: say("stage.per_second", steps=speed) for speed in SPEEDS},
            "speed": opening_speed(len(steps)),
        }
        thinned = len(steps) <= scene.last
        note = html("stage.some_steps", kept=len(steps), total=scene.last + 1) if thinned else ""
        return Markup(
            '<div class="pn-box pn-player" data-setup="{}" data-scene="{}">'
            '<noscript>{}</noscript><p class="pn-note">{}</p></div>'
        ).format(json.dumps(setup), packed.decode(), html("stage.no_script"), note)


def page(film: Film, start: int, title: str) -> str:
    """One file that makes no request: the script, the font and the frames are all in it."""
    return _PAGE.format(
        language=film.language,
        title=title,
        font=base64.b64encode(FONT.read_bytes()).decode(),
        style=Markup(style()),
        player=recording(film, start, MOST_STEPS, MOST_BYTES),
        script=Markup(script()),
    )
