"""A Gaussian process for the few hundred points of a search, and its expected improvement.

The kernel is Matérn 5/2, with a length scale for each setting. See Rasmussen and Williams,
"Gaussian Processes for Machine Learning" (2006), chapters 2 and 5.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import linalg, optimize, special

from lexspec.data import Floats, Ints

_LEAST_NOISE = 1e-6
_LOG_BOUNDS = (-14.0, 7.0)


def _matern(left: Floats, right: Floats, relevances: Floats) -> tuple[Floats, Floats]:
    """Return the correlation of each pair of rows, and its slope in their squared distance."""
    squares = (left**2 @ relevances)[:, None] + right**2 @ relevances
    squares -= 2 * (left * relevances) @ right.T
    distances = np.sqrt(5 * squares.clip(0))
    decay = np.exp(-distances)
    return (1 + distances + distances**2 / 3) * decay, -5 / 6 * (1 + distances) * decay


def _inverse(matrix: Floats) -> tuple[Floats, float]:
    """Return the inverse of a positive definite `matrix`, and its log determinant."""
    lower = linalg.cholesky(matrix, lower=True, check_finite=False)
    inverse_factor = linalg.lapack.dtrtri(lower, lower=True)[0]
    return inverse_factor.T @ inverse_factor, 2 * float(np.log(lower.diagonal()).sum())


def negative_log_posterior(
    logs: Floats, points: Floats, values: Floats, owners: Ints
) -> tuple[float, Floats]:
    """Return it with its gradient. `logs` are those of the variance, of the noise, and of each
    setting's relevance, which is one over its squared length scale."""
    variance, noise = np.exp(logs[:2])
    relevances = np.exp(logs[2:])
    correlations, slopes = _matern(points, points, relevances[owners])
    covariance = variance * correlations + (noise + _LEAST_NOISE) * np.eye(len(points))
    inverse, log_determinant = _inverse(covariance)
    weights = inverse @ values
    pull = (inverse - np.outer(weights, weights)) / 2  # the gradient in the covariance
    by_pair = pull * slopes * variance
    by_column = 2 * (by_pair.sum(axis=1) @ points**2 - (points * (by_pair @ points)).sum(axis=0))
    # Optuna's priors: a variance and length scales near 1, and little noise.
    prior = variance - logs[0] + 30 * noise - 0.1 * logs[1]
    prior += 0.1 * (relevances + 1 / relevances).sum()
    gradient = np.r_[
        variance * (pull * correlations).sum() + variance - 1,
        noise * np.trace(pull) + 30 * noise - 0.1,
        relevances * np.bincount(owners, by_column) + 0.1 * (relevances - 1 / relevances),
    ]
    return float(values @ weights + log_determinant) / 2 + prior, gradient


@dataclass(frozen=True)
class GaussianProcess:
    """`points` lie in the unit cube, and their `values` have mean 0 and deviation 1."""

    points: Floats
    values: Floats
    variance: float
    noise: float
    relevances: Floats  # of each column

    @classmethod
    def fit(cls, points: Floats, values: Floats, owners: Ints) -> "GaussianProcess":
        """Take the most probable kernel. `owners` gives the setting of each column."""
        start = np.r_[0.0, np.log(0.01), np.zeros(owners.max() + 1)]
        found = optimize.minimize(
            negative_log_posterior,
            start,
            (points, values, owners),
            "L-BFGS-B",
            jac=True,
            bounds=[_LOG_BOUNDS] * len(start),
            options={"gtol": 1e-2, "ftol": 1e-4},
        )
        variance, noise, *relevances = np.exp(found.x)
        return cls(points, values, variance, noise + _LEAST_NOISE, np.array(relevances)[owners])

    @cached_property
    def _precision(self) -> Floats:
        correlations = _matern(self.points, self.points, self.relevances)[0]
        return _inverse(self.variance * correlations + self.noise * np.eye(len(self.points)))[0]

    def mean(self, points: Floats) -> Floats:
        covariances = self.variance * _matern(points, self.points, self.relevances)[0]
        return np.asarray(covariances @ (self._precision @ self.values))

    def log_improvement(self, points: Floats) -> tuple[Floats, Floats]:
        """Return the log of each point's expected gain over the best value, and its gradient."""
        correlations, slopes = _matern(points, self.points, self.relevances)
        covariances = self.variance * correlations
        weights = self._precision @ self.values
        explained = covariances @ self._precision
        variances = (self.variance - (explained * covariances).sum(axis=1)).clip(1e-12)
        deviations = np.sqrt(variances)
        leads = ((covariances @ weights - self.values.max()) / deviations).clip(-1e4, 25)
        # The gain is deviation * density * (1 + lead * ratio), where ratio = cdf / density.
        ratios = np.sqrt(np.pi / 2) * special.erfcx(-leads / np.sqrt(2))
        factors = (1 + leads * ratios).clip(1e-12)
        by_mean = ratios / (factors * deviations)
        by_variance = 1 / (2 * factors * variances)
        by_covariance = np.outer(by_mean, weights) - 2 * by_variance[:, None] * explained
        by_pair = by_covariance * slopes * self.variance
        offsets = by_pair.sum(axis=1, keepdims=True) * points - by_pair @ self.points
        return np.log(deviations * factors) - leads**2 / 2, 2 * self.relevances * offsets
