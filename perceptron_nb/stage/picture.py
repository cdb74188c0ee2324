"""A scene as a still picture."""

from pathlib import Path

from markupsafe import Markup

from perceptron_nb.stage import export
from perceptron_nb.stage.film import Film


class Picture:
    """One step of a scene as a notebook shows it: a PNG, and text that stands for the whole scene."""

    def __init__(self, film: Film, k: int = 0) -> None:
        self._film, self._k = film, k
        self.text = self.alt = film.scene.summary()
        if film.scene.last:  # a screen reader must not read out how the run ends
            self.alt = Markup(film.caption(k).replace("><", "> <")).striptags() or self.text
        self.png, self.width, self.height = film.png(k)

    def save(self, path: str | Path) -> None:
        """Save it as PNG, SVG or PDF."""
        plain = export.Surroundings()
        export.save(path, export.STILL, lambda kind: export.picture(self._film, self._k, kind[1:], plain))

    def __repr__(self) -> str:
        return self.text

    def _repr_png_(self) -> tuple[bytes, dict[str, object]]:
        return self.png, {"width": self.width, "alt": self.alt}
