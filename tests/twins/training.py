"""Counting and the training steps, one operation at a time."""

from collections import Counter
from itertools import product

import numpy as np


def counts(text, min_count, window):
    seen = Counter(text.split())
    words = sorted((w for w in seen if seen[w] >= min_count), key=lambda w: (-seen[w], w))
    matrix = np.zeros((len(words), len(words)))
    for line in text.split("\n"):
        rows = [words.index(word) for word in line.split() if word in words]
        for at, row in enumerate(rows):
            for distance, column in enumerate(rows[at + 1 : at + 1 + window], 1):
                matrix[row, column] += 1 / distance
                matrix[column, row] += 1 / distance
    return words, matrix


def joint_objective(x, pairs, w, c, b, b2):
    errors = w @ c.T + b[:, None] + b2 - np.log(np.where(x > 0, x, 1))
    distances = ((w[:, None] - c) ** 2).sum(axis=2)
    return (np.minimum(1, (x / 100) ** 0.75) * errors**2).sum() / 2 + (pairs * distances).sum() / 2


def joint_epoch(visits, pulls, w, c, rate, per_row):
    """`visits` are (i, j, weight, target) and `pulls` are (i, j, lam), in order."""
    biases, bias_squares = np.zeros((2, len(w))), np.ones((2, len(w)))
    squares = np.ones((2, *w.shape))

    def step(i, j, steps, own):
        for side, (matrix, row) in enumerate(((w, i), (c, j))):
            squares[side, row] += (steps[side] ** 2).mean() if per_row else steps[side] ** 2
            matrix[row] -= steps[side] / (np.sqrt(squares[side, row]) + 2 * own)

    for i, j, weight, target in visits:
        slope = weight * (w[i] @ c[j] + biases[0, i] + biases[1, j] - target)
        step(i, j, (rate * slope * c[j], rate * slope * w[i]), 0)
        bias_squares[[0, 1], [i, j]] += slope**2
        biases[[0, 1], [i, j]] -= slope / np.sqrt(bias_squares[[0, 1], [i, j]])
    for i, j, lam in pulls:
        step(i, j, (rate * lam * (w[i] - c[j]), rate * lam * (c[j] - w[i])), rate * lam)


def negative_step(hidden, outputs, targets, rate):
    """Moves the outputs, and returns the step for `hidden`."""
    errors = np.eye(len(targets))[0] - 1 / (1 + np.exp(-outputs[targets] @ hidden))
    errors[1:] *= targets[1:] != targets[0]
    step = np.zeros_like(hidden)
    for target, error in zip(targets, errors, strict=True):  # in turn, as one can be drawn twice
        step += rate * error * outputs[target]
        outputs[target] += rate * error * hidden
    return step


def contexts(targets, reaches):
    """Each token's row of `targets`, and the words of its window."""
    tokens = targets[:, 0]
    lines = np.cumsum(tokens < 0)
    for center in np.flatnonzero(tokens >= 0):
        near = np.abs(np.arange(len(tokens)) - center)
        inside = (near > 0) & (near <= reaches[center]) & (lines == lines[center]) & (tokens >= 0)
        if inside.any():
            yield targets[center], tokens[inside]


def word2vec_span(inputs, outputs, targets, reaches, rate, cbow):
    for predicted, window in contexts(targets, reaches):
        if cbow:
            step = negative_step(inputs[window].mean(axis=0), outputs, predicted, rate)
            np.add.at(inputs, window, step)
        for word in [] if cbow else window:
            inputs[word] += negative_step(inputs[word].copy(), outputs, predicted, rate)


def banded_skip_gram(inputs, outputs, spans, band_of, shifts, rate):
    for shift, band, span in product(shifts, range(len(shifts)), spans):
        tile = [
            (word, predicted)
            for predicted, window in contexts(*span)
            for word in window
            if (band_of[word], band_of[predicted[0]]) == (band, (band + shift) % len(shifts))
        ]
        for at, (word, predicted) in enumerate(tile):
            shared = np.r_[predicted[0], tile[at - at % 4][1][1:]]
            inputs[word] += negative_step(inputs[word].copy(), outputs, shared, rate)


def banded_cbow(inputs, outputs, spans, rate):
    for span in spans:
        steps, uses = np.zeros_like(inputs), np.zeros((len(inputs), 1))
        for predicted, window in contexts(*span):
            step = negative_step(inputs[window].mean(axis=0), outputs, predicted, rate)
            np.add.at(steps, window, step)
            np.add.at(uses, window, 1)
        inputs += steps / (1 + 0.2 * rate * uses)


def cosine(x, y):
    return x @ y / np.linalg.norm(x) / np.linalg.norm(y)


def numeric_gradient(function, point, size=1e-5):
    point, gradient = np.array(point, float), np.zeros(np.shape(point))
    for at in np.ndindex(point.shape):
        nudge = np.zeros(point.shape)
        nudge[at] = size
        gradient[at] = (function(point + nudge) - function(point - nudge)) / (2 * size)
    return gradient


def retrofit(start, links, sweeps, anchor_weight):
    fitted = start.copy()
    for _ in range(sweeps):
        for row in np.flatnonzero(links.any(axis=1)):
            mean = fitted[links[row] > 0].mean(axis=0)
            fitted[row] = (anchor_weight * start[row] + mean) / (anchor_weight + 1)
    return fitted


def margin_loss(loss, raw, start, negatives):
    size, lengths = len(raw) // 2, np.linalg.norm(raw, axis=1)
    unit = raw / lengths[:, None]
    gaps = (unit * (unit[negatives] - np.roll(unit, size, 0))).sum(axis=1)
    total = np.maximum(0, loss.margin + loss.sign * gaps).sum()
    total += loss.anchoring / 2 * ((start - (unit if loss.anchored == "unit" else raw)) ** 2).sum()
    if loss.orders_lengths:
        total += ((lengths[:size] - lengths[size:]) / (lengths[:size] + lengths[size:])).sum()
    return total * loss.scale


def margin_step(method, loss, current, squares, start, words, draws):
    """One batch in place, with its gradient by finite differences."""
    slots, raw = np.arange(len(words)), current[words]
    size = len(words) // 2
    negatives = []
    for slot in slots:
        others = [other for other in np.roll(slots, -slot) if other % size != slot % size]
        if draws[0, slot] < method.random_negatives:
            negatives.append(others[int(draws[1, slot] * len(others))])
        else:
            negatives.append(max(others, key=lambda t: loss.sign * cosine(raw[slot], raw[t])))
    per_slot = numeric_gradient(lambda x: margin_loss(loss, x, start[words], negatives), raw)
    gradient = np.zeros(current.shape)
    np.add.at(gradient, words, per_slot)
    gradient = gradient.clip(-method.clip, method.clip)
    squares += gradient**2
    current -= method.learning_rate * gradient / np.sqrt(squares)
