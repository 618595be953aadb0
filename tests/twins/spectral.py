"""HRSWE as the equations state it, dense and in float64."""

import numpy as np


def _standardized(matrix):
    deviations = matrix.std(axis=0)
    return (matrix - matrix.mean(axis=0)) / np.where(deviations > 1e-12, deviations, 1)


def twisted(model, matrix, synonyms, antonyms, contagion):
    x = matrix.astype(float)
    x /= np.maximum(np.linalg.norm(x, axis=1, keepdims=True), 1e-300)
    x = _standardized(x) if model.standardize else x
    w = x @ x.T
    up, down = (w.max() - w, w - w.min()) if model.heterogeneous else (w, w)
    beta2 = model.beta1 if getattr(model, "tie_betas", False) else model.beta2
    pull = model.beta1 * up * (synonyms + np.maximum(contagion, 0))
    return model.beta0 * w + pull - beta2 * down * (antonyms + np.maximum(-contagion, 0))


def decomposed(model, matrix, dim):
    if model.standardize:
        matrix = _standardized(matrix)
        matrix = (matrix + matrix.T) / 2
    values, vectors = np.linalg.eigh(matrix)
    found = vectors[:, -dim:] * np.sqrt(np.where(values > 1e-9, values, 0)[-dim:])
    lengths = np.linalg.norm(found, axis=1, keepdims=True)
    return found * (lengths > 1e-5 * lengths.max())


def hrswe_twisted(model, vectors, lexicon):
    aligned = lexicon.align(vectors.words)
    s0, a0 = aligned.synonyms.toarray(), aligned.antonyms.toarray()
    t0 = model.a * s0.astype(float) - model.b * a0
    return twisted(model, vectors.matrix, s0, a0, np.clip(t0 @ t0, -1, 1) * model.contagion)


def hrswe(model, vectors, lexicon):
    return decomposed(model, hrswe_twisted(model, vectors, lexicon), vectors.dim)


def signed_graph(model, aligned):
    """For a lexicon of plain synonyms and antonyms."""
    return model.synonym * aligned.synonyms.toarray() - model.antonym * aligned.antonyms.toarray()


def hrswe_plus(model, vectors, lexicon):
    n = len(vectors)
    t = signed_graph(model, lexicon.align(vectors.words, keep_outside=True)).astype(float)
    f = t[:n] * (1 + np.abs(t).sum(axis=1)) ** (-model.hub_power / 2)
    lengths = np.maximum(np.linalg.norm(f, axis=1), 1e-30)
    t1 = model.contagion_scale * (f @ f.T) / np.outer(lengths, lengths) ** model.norm_power
    direct = model.direct * t[:n, :n]
    matrix = twisted(model, vectors.matrix, direct.clip(0), (-direct).clip(0), t1.clip(-1, 1))
    return decomposed(model, matrix, vectors.dim)


def diffusion(model, vectors, lexicon):
    """For a lexicon that lists every word."""

    def unit(matrix):
        return matrix / np.linalg.norm(matrix, axis=1, keepdims=True)

    t = signed_graph(model, lexicon.align(vectors.words))
    degrees = np.abs(t).sum(axis=1) + model.smoothing
    t = t * np.outer(degrees**-model.p, degrees**-model.q)
    x = unit(vectors.matrix.astype(float))
    v = x = unit(x - x.sum(axis=0) / (len(x) + 2 * vectors.dim))
    for _ in range(model.steps):
        c = v @ v.T
        focus = np.exp(np.where(t > 0, model.synonym_focus * (0.5 - c), model.antonym_focus * c))
        v = unit(model.alpha * x + model.kappa * v + (t * focus) @ v)
        values, axes = np.linalg.eigh(v.T @ v)
        v = unit(v @ axes * (values + 2) ** -model.whitening @ axes.T)
    return v
