"""Three ways to learn a trellis's weights from tagged sequences: by counts, by mistakes, by gradient."""

import numpy as np
from numpy.typing import NDArray

from perceptron_nb.base.compiled import Effort, compiled, quickest
from perceptron_nb.base.points import Floats, Ints
from perceptron_nb.base.progress import progress
from perceptron_nb.topics.crf.rule import best_path, gradient, log_z, update
from perceptron_nb.topics.crf.tagged import Tagged, Weights
from perceptron_nb.topics.hmm.learning import shares
from perceptron_nb.topics.hmm.rule import backward, forward
from perceptron_nb.topics.hmm.trellis import MOVE_SECONDS


def by_counting(data: Tagged) -> Weights:
    """An HMM, where each position has one feature, its symbol. Every count gets 1 more, so that none is 0."""
    emit = shares(data.observed.features.T, extra=1)
    move = shares(data.observed.moves, extra=1)
    return Weights(np.log(emit.T), np.log(move))


def by_mistakes(data: Tagged, epochs: int) -> tuple[Weights, list[NDArray[np.int8]]]:
    """The structured perceptron's mean weights over all visits, and each epoch's guesses."""
    w, missed, guesses = data.zeros(), data.zeros(), []
    texts = len(data.bounds) - 1
    effort, seconds = Effort(_epoch), MOVE_SECONDS * data.features.size * len(data.start)
    for epoch in progress(range(epochs), "run.training", epochs):
        run_epoch = compiled(_epoch, effort.pays(seconds), makes_arrays=True)
        guesses.append(run_epoch(w, missed, data.features, data.tags, data.bounds, data.start, epoch * texts))
        if (guesses[-1] == data.tags).all():
            break
    visits = epochs * texts  # w no longer changes after a clean epoch, but every epoch counts in the mean
    return Weights(w.features - missed.features / visits, w.moves - missed.moves / visits), guesses


def _epoch(
    w: Weights, missed: Weights, features: Ints, tags: Ints, bounds: Ints, start: Floats, earlier_visits: int
) -> NDArray[np.int8]:
    """`missed` adds up each update once for every visit that came too early to have it."""
    guesses = np.zeros(len(tags), dtype=np.int8)
    for n in range(len(bounds) - 1):
        text = slice(bounds[n], bounds[n + 1])
        guess = best_path(w, features[text], start)
        mistake = False
        for t in range(len(guess)):
            guesses[bounds[n] + t] = guess[t]
            mistake |= guess[t] != tags[bounds[n] + t]
        if mistake:
            update(w, features[text], tags[text], guess, 1)
            update(missed, features[text], tags[text], guess, earlier_visits + n)
    return guesses


def tables(data: Tagged, w: Weights) -> tuple[Floats, Floats, Floats]:
    """The position scores, ln α and ln β, with a row for each position of each text."""
    scores = data.holds @ w.features  # the rule's position scores, for all the texts in one product
    both_ways = quickest(_both_ways, _seconds(data), makes_arrays=True)
    return scores, *both_ways(data.start, w.moves, scores, data.bounds)


def _seconds(data: Tagged) -> float:
    return 2 * MOVE_SECONDS * len(data.tags) * len(data.start) ** 2


def _both_ways(start: Floats, moves: Floats, scores: Floats, bounds: Ints) -> tuple[Floats, Floats]:
    alpha, beta = np.empty(scores.shape), np.empty(scores.shape)
    for n in range(len(bounds) - 1):
        own = scores[bounds[n] : bounds[n + 1]]
        own_alpha, own_beta = forward(start, moves, own), backward(moves, own)
        for t in range(len(own)):  # cell by cell, since copying whole rows takes seconds more to compile
            for j in range(len(start)):
                alpha[bounds[n] + t, j] = own_alpha[t, j]
                beta[bounds[n] + t, j] = own_beta[t, j]
    return alpha, beta


def likelihood(data: Tagged, w: Weights) -> tuple[float, Weights]:
    """The CRF's ln P(right paths), which is w·φ(x, y) − ln Z(x), and its gradient."""
    scores, alpha, beta = tables(data, w)
    right_score = (data.observed.features * w.features).sum() + (data.observed.moves * w.moves).sum()
    return float(right_score - log_z(alpha[data.ends]).sum()), gradient(w, data, scores, alpha, beta)


def by_gradient(data: Tagged, epochs: int, penalty: float) -> Weights:
    """The CRF that maximises ln P(right paths) − penalty × ‖w‖², by at most `epochs` steps of L-BFGS."""
    from scipy.optimize import minimize

    tags, bar = len(data.start), progress(range(epochs), "run.training", epochs)
    Effort(_both_ways).pays(_seconds(data) * epochs / 2)  # it seldom stops sooner

    def unpack(flat: Floats) -> Weights:
        return Weights(*np.split(flat.reshape(-1, tags), [data.n_features]))

    def loss(flat: Floats) -> tuple[float, Floats]:
        value, uphill = likelihood(data, unpack(flat))
        return penalty * (flat**2).sum() - value, 2 * penalty * flat - np.vstack(uphill).ravel()

    zero, options = np.vstack(data.zeros()).ravel(), {"maxiter": epochs, "maxcor": 6}
    found = minimize(
        loss, zero, jac=True, method="L-BFGS-B", options=options, callback=lambda _: next(bar, 0)
    )
    return unpack(found.x)
