"""One perceptron run of 100 points and 200 steps, and its 20 orders, shown in several ways in the kernel.

The peers draw what a teacher would write by hand: the points, the half-plane, the line and w.
The stepper draws more.
"""

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
from IPython.display import display

import perceptron_nb as pn

rng = np.random.default_rng(0)
X = rng.normal(size=(100, 2))
y = np.where(X @ [1, 2] + rng.normal(size=100) > 0, 1, -1)
run = pn.perceptron(X, y, max_epochs=2)


ORDERS = range(20)


def slider():
    return ipywidgets.IntSlider(0, 0, len(run) - 1)


def order_slider():
    return ipywidgets.SelectionSlider(options=ORDERS)


def trained(order):
    rows = np.random.default_rng(order).permutation(len(X))
    return pn.perceptron(X[rows], y[rows], max_epochs=2)


def draw_points(ax):
    ax.scatter(*X[y > 0].T, marker="^", label="+1")
    ax.scatter(*X[y < 0].T, label="-1")
    ax.set(xlim=(-4, 4), ylim=(-4, 4), aspect="equal", xlabel="x1", ylabel="x2")
    ax.legend(loc="upper right")
    return ax.fill([0], [0], alpha=0.2)[0], ax.plot([], [], "k")[0], ax.plot([], [], "k", lw=3)[0], ax.title


def draw_step(artists, k, run=run):
    side, line, arrow, title = artists
    w = run[k].w
    normal = 9 * w / (np.hypot(*w) or 1)
    along = np.array([-normal[1], normal[0]])
    side.set_xy([along, -along, normal - along, normal + along])
    line.set_data(*np.transpose([along, -along]))
    arrow.set_data([0, w[0]], [0, w[1]])
    title.set_text(f"step {k}")


def with_interact():
    def redraw(k):
        draw_step(draw_points(plt.subplots(figsize=(4.6, 4.7))[1]), k)
        plt.show()

    ipywidgets.interact(redraw, k=slider())


def order_with_interact():
    def redraw(order):
        draw_step(draw_points(plt.subplots(figsize=(4.6, 4.7))[1]), -1, trained(order))
        plt.show()

    ipywidgets.interact(redraw, order=order_slider())


def with_ipympl():
    with plt.ioff():
        figure, ax = plt.subplots(figsize=(4.6, 4.7))
    artists, control = draw_points(ax), slider()

    def redraw(change):
        draw_step(artists, change.new)
        figure.canvas.draw_idle()

    control.observe(redraw, "value")
    display(ipywidgets.VBox([control, figure.canvas]))
