"""The mistakes of a model on a test set."""

from typing import Any

import numpy as np
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from perceptron_nb.base.arguments import HasExamples
from perceptron_nb.base.markup import paragraphs
from perceptron_nb.base.messages import InputError, html, say
from perceptron_nb.base.notation import brief, rounded
from perceptron_nb.base.points import dense
from perceptron_nb.base.runs import Classifier
from perceptron_nb.stage.labels import write
from perceptron_nb.stage.scene import DialScene, Panel
from perceptron_nb.stage.style import COLOUR, GREEN, INK, UNDER
from perceptron_nb.stage.tiles import blank_sheet, draw_tile, side_of
from perceptron_nb.topics.evaluation.run import evaluate
from perceptron_nb.topics.multiclass.scenes.templates import MOST_CLASSES


class Confusion(DialScene):
    """A run's confusion matrix on a test set. For images, it steps through the errors, worst first.

    `pixels` are the test images to show, if the model was given something else, such as standardised ones.

    >>> import perceptron_nb as pn
    >>> Confusion(pn.perceptron(pn.mangoes()), pn.mangoes()).summary()
    'Accuracy 100% (95% interval 67.6% to 100%): 8 right out of 8'
    """

    dial_key = "multiclass.image_errors"

    def __init__(self, run: Classifier[object], test: HasExamples, pixels: ArrayLike | None = None) -> None:
        self.result = evaluate(run, test)
        self.images, self.wrong = test.X if pixels is None else np.asarray(pixels), self.result.wrong
        if len(self.result.classes) > MOST_CLASSES or self.images.shape[0] != len(test.y):
            raise InputError("multiclass.image_needs", most=MOST_CLASSES)
        is_image = (
            isinstance(self.images, np.ndarray) and self.images.ndim == 2 and side_of(self.images.shape[1])
        )
        self.stepped = bool(is_image and len(self.wrong))
        self.last = len(self.wrong) - 1 if self.stepped else 0
        side = 400 if len(self.result.classes) > 5 else 300
        self.panels = (Panel(side + 20, side), *[Panel(150, 170, aside=True)] * self.stepped)

    def still(self, ax: Any) -> None:
        matrix, counts = ax[0] if self.stepped else ax, self.result.confusion
        places, names = range(len(counts)), [brief(label, 10) for label in self.result.classes]
        matrix.set(xlim=(-0.5, len(counts) - 0.5), ylim=(len(counts) - 0.5, -0.5))
        matrix.set(xlabel=say("multiclass.image_predicted"), ylabel=say("multiclass.image_truth"))
        matrix.set_xticks(
            places, names, parse_math=False, rotation=45 * (len(names) * max(map(len, names)) > 30)
        )
        matrix.set_yticks(places, names, parse_math=False)
        if self.stepped:
            blank_sheet(ax[1], 1, 1.2)

    def step(self, ax: Any, k: int) -> None:
        matrix, counts = ax[0] if self.stepped else ax, self.result.confusion
        for truth, said in np.argwhere(counts):
            colour, share = GREEN if truth == said else COLOUR[-1], counts[truth, said] / counts[truth].sum()
            cell = Rectangle((said - 0.5, truth - 0.5), 1, 1, color=colour, lw=0, zorder=UNDER)
            matrix.add_artist(cell).set_alpha(0.15 + 0.35 * share**0.5)
            write(matrix, f"{counts[truth, said]:,}", (said, truth))
        if self.stepped:
            row = self.wrong[k]
            corner = self.result.predictions[row] - 0.5, self.result.targets[row] - 0.5
            matrix.add_artist(Rectangle(corner, 1, 1, fill=False, ec=INK, lw=2.5, clip_on=False))
            draw_tile(ax[1], dense(self.images[row]).astype(float), (0, 0.2), "x")

    def caption(self, k: int) -> str:
        if not self.stepped:
            return paragraphs(self.summary(), html("multiclass.image_diagonal"))
        result, row = self.result, self.wrong[k]
        truth, said = (result.classes[places[row]] for places in (result.targets, result.predictions))
        facts = {"label": truth, "rival": said, "lead": rounded(result.shortfall[row])}
        return paragraphs(
            self.summary(), html("multiclass.image_error", k=k + 1, count=len(self.wrong), **facts)
        )

    def summary(self) -> str:
        return repr(self.result)
