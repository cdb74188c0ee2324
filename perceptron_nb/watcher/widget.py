"""Your own code, in the stepper."""

from collections.abc import Callable, Iterator

from perceptron_nb.stage.stepper import Stepper
from perceptron_nb.topics.perceptron.run import perceptron
from perceptron_nb.watcher.call import Call
from perceptron_nb.watcher.inquiry import verdict_of
from perceptron_nb.watcher.record import Recording
from perceptron_nb.watcher.scene import WatchScene


class Watch(Stepper):
    """`.step` is the first wrong step, or None if all is right. `.cause` names why."""

    def __init__(self, scene: WatchScene) -> None:
        super().__init__(scene, scene.last)
        self.step = scene.verdict.step
        self.cause = scene.verdict.cause
        self.add_class("pn-watch")
        if scene.lines or scene.wrong:
            self.add_class("pn-wrong")
        self.note.value = scene.note()
        self.arrange(above=[self.note, self.transport])

    def __str__(self) -> str:
        """The verdict, for `print` in a script."""
        return self.film.scene.summary()


def watch(
    function: Callable[..., Iterator[object]],
    *data: object,
    rule: Callable[..., object] = perceptron,
    **options: object,
) -> Watch:
    """A widget that plays your own code, and shows where it first goes wrong, and why.

    `data` and `options` are the arguments of `rule`. Your function gets the data, and the options that it
    names. It must `yield` after each step: for a perceptron, `w` or `w, b`. It is stopped after 3 seconds,
    unless it is right so far and nearly done. docs/watch.md says what to yield for each rule.

    >>> def mine(X, y):
    ...     w = 0 * X[0]
    ...     for x, label in zip(X, y):
    ...         w += label * x
    ...         yield w
    >>> widget = watch(mine, [[2, 1], [1, 3], [-1, 1]], [1, 1, -1])
    >>> widget.step, widget.cause
    (2, 'always')
    >>> widget.close()
    """
    data = tuple(list(part) if isinstance(part, Iterator) else part for part in data)  # they are read twice
    recording = Recording(Call(function, rule, data, options))
    return Watch(WatchScene(verdict_of(recording), recording))
