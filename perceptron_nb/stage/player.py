"""A stage with its frames recorded, so that it plays in any web page with no kernel."""

import base64
import json
import re
import zlib
from bisect import bisect_right
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from markupsafe import Markup

from perceptron_nb.base.messages import html, say, speaking
from perceptron_nb.stage.export import chosen_steps
from perceptron_nb.stage.film import Film, Frame
from perceptron_nb.stage.style import FONT

SPEEDS = (1, 2, 5, 20, 60)  # steps a second
SHARED_SCRIPTS = ("screen.js", "frames.js", "knobs.js", "tools.js", "outputs.js", "stage.js")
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
    return joined(*SHARED_SCRIPTS, "quiz.js", "player.js")


def style() -> str:
    return joined("stage.css", "player.css")


def opening_speed(last: int) -> int:
    return 1 if last <= 50 else 5 if last <= 500 else 60


def pack(film: Film, frames: Sequence[Frame], start: int) -> str:
    """Steps share most of their drawing, further apart than zlib can see. So each piece is stored once."""
    pieces: dict[str, int] = {}

    def numbered(svg: str) -> list[int]:
        svg = re.sub(r' d="[^"]*"', lambda path: re.sub(r"(?<=\.\d)\d+", "", path[0]), svg)  # to 0.1 pt
        return [pieces.setdefault(piece, len(pieces)) for piece in re.split("(?=<g |<image |<text )", svg)]

    stops = sorted({frame["k"] for frame in frames} & {*map(int, film.scene.stops)})
    recorded = [
        {
            **frame,
            "stop": [*stops, None][bisect_right(stops, frame["k"])],
            "under": list(map(numbered, frame["under"])),
            "over": list(map(numbered, frame["over"])),
        }
        for frame in frames
    ]
    with speaking(film.language):
        total = film.scene.last + 1
        note = say("stage.some_steps", kept=len(frames), total=total) if len(frames) < total else ""
    scene = {**film.opening([]), "frames": recorded, "pieces": [*pieces], "start": start, "note": note}
    return base64.b64encode(zlib.compress(json.dumps({**scene, "recorded": True}).encode(), 9)).decode()


def record(film: Film, start: int, most_steps: int, most_bytes: int) -> str:
    """The scene, packed for player.js. A long run keeps as many steps as both limits allow."""
    scene, drawn = film.scene, dict[int, Frame]()

    def packed_with(most: int) -> str:
        steps = sorted({*chosen_steps(scene, most, start), start})
        drawn.update((k, film.frame(k)) for k in steps if k not in drawn)
        return pack(film, [drawn[k] for k in steps], start)

    most = min(scene.last + 1, 30, most_steps)
    packed = packed_with(most)
    for _ in range(2):  # the sample gives the cost of a step, and the second pass corrects it
        if (fitting := min(max(most * most_bytes // len(packed), 12), most_steps, scene.last + 1)) != most:
            packed = packed_with(most := fitting)
    return packed


def box(film: Film, packed: str, **more: Any) -> Markup:
    """The HTML that player.js brings to life. `more` gives it `knobs` and their `files`, or a `quiz`."""
    scene = film.scene
    with speaking(film.language):
        setup: dict[str, Any] = {
            "language": film.language,
            "words": {name: say(f"stage.{name}") for name in WORDS} | {"waiting": say("stage.loading")},
            "dial": scene.dial(),
            "jump": scene.stop_name() if len(scene.stops) else None,
            "speeds": {speed: say("stage.per_second", steps=speed) for speed in SPEEDS},
            "speed": opening_speed(min(scene.last, 500)),  # a longer run is thinned
            "knobs": [],
        }
        return Markup(
            '<div class="pn-box pn-player" data-setup="{}" data-scene="{}"><noscript>{}</noscript></div>'
        ).format(json.dumps(setup | more, ensure_ascii=False), packed, html("stage.no_script"))


def page(player: Markup, language: str, title: str) -> Markup:
    """One file that makes no request: the script, the font and the frames are all in it."""
    return _PAGE.format(
        language=language,
        title=title,
        font=base64.b64encode(FONT.read_bytes()).decode(),
        style=Markup(style()),
        player=player,
        script=Markup(script()),
    )
