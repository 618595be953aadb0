"""Gentle diffusion with scope=all, straight from its equations."""

import numpy as np

from twins.spectral import signed_graph


def unit(matrix):
    return matrix / np.linalg.norm(matrix, axis=-1, keepdims=True)


def gentle(model, vectors, lexicon, heads, cased):
    """Every family is listed. `heads` gives each word's, and `cased` the forms in another case."""
    graph = signed_graph(model, lexicon.align(vectors.words))
    given = unit(vectors.matrix.astype(float))
    listed = graph.any(axis=1)
    center = given[listed].sum(axis=0) / (listed.sum() + 2 * vectors.dim)
    members = np.eye(len(heads))[heads][:, : max(heads) + 1]
    graph = members.T @ graph @ members
    inflections = (members - np.eye(*members.shape)).T
    inflections[:, cased] = 0
    shares = model.pool / np.sqrt(np.maximum(inflections.sum(axis=1, keepdims=True), 1))
    x = unit(unit(given[: len(graph)] + shares * inflections @ given) - center)

    deviation = np.sqrt(max(((x @ x.T)[~np.eye(len(x), dtype=bool)] ** 2).mean(), 1 / vectors.dim))
    held = 1 / (1 + np.exp(model.sense_threshold - x @ x.T / deviation))
    degrees = np.abs(graph).sum(axis=1) + model.smoothing
    t = graph * np.outer(degrees**-model.p, degrees**-model.q)
    t *= np.where(graph > 0, model.sense_floor + (1 - model.sense_floor) * held, 1)

    v = x
    for _ in range(model.steps):
        c = v @ v.T
        focus = np.exp(np.where(t > 0, model.synonym_focus * (0.5 - c), model.antonym_focus * c))
        v = unit(model.alpha * x + model.kappa * v + (t * focus) @ v)
        values, axes = np.linalg.eigh(v.T @ v)
        v = unit(v @ axes * (values + 2) ** -model.whitening @ axes.T)

    weights = np.abs(t).sum(axis=1, keepdims=True)
    ends = unit(x + model.share * weights / (weights + model.half_weight) * (v - x))
    for _ in range(3):
        pushes = model.antonym_push * np.minimum(t, 0) * np.maximum(ends @ ends.T, 0)
        ends = unit(ends + pushes / np.maximum(-2 * pushes.sum(axis=1, keepdims=True), 1) @ ends)
    linear = np.linalg.solve(x.T @ x + 10 * np.eye(vectors.dim), x.T @ (v - x))
    offsets = unit(given - center) - x[heads]
    offsets += model.map_share * offsets @ linear
    offsets[np.setdiff1d(np.arange(len(heads)), cased)] *= model.form_offset
    return unit(ends[heads] + offsets)
