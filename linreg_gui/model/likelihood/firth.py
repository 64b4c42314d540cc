"""Firth's (1993) penalty, half the logarithm of the information's determinant, which keeps every estimate finite.

Its tests and intervals are those of the penalised likelihood (Heinze and Schemper 2002), since Wald's fail here.
"""

import math

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.model.likelihood.profile import Point, Profile


class Firth(Profile):
    # Its maximum is the result, and needs every digit.
    least_gain = 1e-22

    @np.errstate(over="ignore", invalid="ignore")
    def _at(self, theta: Array) -> Point:
        plain = super()._at(theta)
        try:
            root = np.linalg.cholesky(self._gram(plain.curvatures))
        except np.linalg.LinAlgError:
            # So far out that no row has any weight in some direction.
            return plain._replace(cost=math.inf)
        whitened = self._x @ np.linalg.inv(root).T
        leverage = plain.curvatures * np.einsum("ij,ij->i", whitened, whitened)
        cost = plain.cost - float(np.log(np.diag(root)).sum())
        slopes = plain.slopes - leverage * self.family.curvature_growth(self._x @ theta) / 2
        # The penalty acts like a further share of a row, as large as its leverage.
        curvatures = plain.curvatures * (1 + leverage / np.maximum(self.counts, 1))
        return Point(theta, cost if math.isfinite(cost) else math.inf, slopes, curvatures)
