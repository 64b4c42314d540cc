"""Many more features than rows: solve through the m × m matrix XXᵀ, and never copy X."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from linreg_gui.base.arrays import Array, Mask
from linreg_gui.model.design import Design, blocks, upper_triangle
from linreg_gui.model.exact.basis import Basis
from linreg_gui.model.exact.solution import Answer, ExactPath, Solution
from linreg_gui.model.moments import Moments
from linreg_gui.model.scaling import Scaling, ScalingKind, make_scaling

# Below this ratio of eigenvalues XXᵀ has lost too many digits, and a QR pass over X takes its place.
_TRUSTED = 1e-8
_NEGLIGIBLE = 1e-13
_MOST_REFINEMENTS, _SETTLED = 6, 1e-14
# Of a new row's length, this share may lie outside the span of the data's rows.
_ROUNDING_SHARE = 1e-7


@dataclass(frozen=True, eq=False)
class ScaledMatrix:
    """The scaled X with its column of ones, as products only."""

    design: Design
    scaling: Scaling

    def times(self, theta: Array) -> Array:
        """Xθ, for θ along the last axis."""
        coefficients = self.scaling.to_original(theta)
        fitted = coefficients[..., int(self.design.intercept) :] @ self.design.x.T
        return fitted + coefficients[..., :1] if self.design.intercept else fitted

    def transposed_times(self, values: Array) -> Array:
        total = values.sum(axis=-1, keepdims=True)
        slopes = (values @ self.design.x - total * self.scaling.centre) / self.scaling.divisor
        return np.concatenate([total, slopes], axis=-1) if self.design.intercept else slopes

    def column_blocks(self) -> Iterator[Array]:
        for columns in blocks(self.design.features, self.design.rows, at_least=max(1024, 2 * self.design.rows)):
            yield (self.design.x[:, columns] - self.scaling.centre[columns]) / self.scaling.divisor[columns]

    def triangle(self, directions: Array, ones: bool) -> Array:
        """R of Xᵀ·directions."""
        r = directions.sum(axis=0, keepdims=True) if ones else np.empty((0, directions.shape[1]))
        for block in self.column_blocks():
            stacked = np.vstack([r, block.T @ directions])
            r = upper_triangle(stacked[np.argsort(-np.abs(stacked).max(axis=1))])
        return r


@dataclass(frozen=True, eq=False)
class RowSpace:
    design: Design
    moments: Moments
    span: Array
    """Orthonormal columns that span every possible vector of fitted values; the constant one first, if any."""
    _crosses: dict[str, Array] = field(default_factory=dict)
    _triangles: dict[str, Array] = field(default_factory=dict)

    def row_cross(self, scaling: Scaling) -> Array:
        """XXᵀ of the scaled X with its ones."""
        if scaling.kind not in self._crosses:
            cross = self.moments.row_cross
            if scaling.kind != ScalingKind.STANDARD:
                cross = np.zeros_like(cross)
                for block in ScaledMatrix(self.design, scaling).column_blocks():
                    cross += block @ block.T
            self._crosses[scaling.kind] = cross + 1 if self.design.intercept else cross
        return self._crosses[scaling.kind]

    def shortest(self, scaling: Scaling) -> Answer:
        matrix = ScaledMatrix(self.design, scaling)
        theta, missing = np.zeros(self.design.unknowns), self.fitted
        for _ in range(_MOST_REFINEMENTS):
            theta += matrix.transposed_times(self._solve(scaling, missing @ self.span) @ self.span.T)
            missing = self.fitted - matrix.times(theta)
            if np.linalg.norm(missing @ self.span) < _SETTLED * np.linalg.norm(self.design.y):
                break
        coefficients = scaling.to_original(theta)
        weights = np.append(self.moments.y_mean, coefficients[1:]) if self.design.intercept else coefficients
        return Answer(coefficients, Basis(self.moments.mean, self.design.intercept, {}), weights)

    def reach(self, x: Array) -> tuple[Array, Mask]:
        scaling = make_scaling(ScalingKind.STANDARD, self.design, self.moments)
        matrix, scaled = ScaledMatrix(self.design, scaling), scaling.apply(x)
        # A prediction is determined when its row is a mixture of the data's rows.
        mixture = self._solve(scaling, matrix.times(scaled) @ self.span)
        rest = np.linalg.norm(scaled - matrix.transposed_times(mixture @ self.span.T), axis=1)
        return (mixture**2).sum(axis=1), rest <= _ROUNDING_SHARE * np.linalg.norm(scaled, axis=1)

    def leverage(self) -> Array:
        return (self._weighted_span**2).sum(axis=1)

    @cached_property
    def fitted(self) -> Array:
        if self.design.row_weights is None:
            return self.span @ (self.design.y @ self.span)
        span = self._weighted_span
        return span @ (self.design.rooted(self.design.y) @ span) / np.sqrt(self.design.row_weights)

    @cached_property
    def _weighted_span(self) -> Array:
        return self.span if self.design.row_weights is None else np.linalg.qr(self.design.rooted(self.span.T).T)[0]

    def _solve(self, scaling: Scaling, right: Array) -> Array:
        """(XXᵀ)⁻¹ times each row of `right`, in the coordinates of the span."""
        if scaling.kind not in self._triangles:
            gram = self.span.T @ self.row_cross(scaling) @ self.span
            spectrum = np.linalg.eigvalsh(gram)
            if spectrum[0] > _TRUSTED * spectrum[-1]:
                triangle = np.linalg.cholesky(gram).T
            else:
                triangle = ScaledMatrix(self.design, scaling).triangle(self.span, self.design.intercept)
            self._triangles[scaling.kind] = triangle
        r = self._triangles[scaling.kind]
        return np.linalg.solve(r, np.linalg.solve(r.T, right.T)).T


def solve_wide(design: Design, moments: Moments) -> Solution:
    span = _span(design, moments)
    space = RowSpace(design, moments, span)
    residuals = design.y - space.fitted
    if np.linalg.norm(residuals) < _NEGLIGIBLE * np.linalg.norm(design.y) or span.shape[1] == design.rows:
        residuals = np.zeros(design.rows)
    undetermined = np.full(design.unknowns, np.nan)
    return Solution(ExactPath.WIDE, space, span.shape[1], residuals, design.squares(residuals), undetermined)


def _span(design: Design, moments: Moments) -> Array:
    """The rank is judged on standardised columns, whatever the chosen scaling."""
    ones = int(design.intercept)
    frame = np.linalg.qr(np.ones((design.rows, 1)), mode="complete")[0] if ones else np.eye(design.rows)
    free = frame[:, ones:]
    spectrum = np.linalg.eigvalsh(free.T @ moments.row_cross @ free)
    if spectrum[0] > _TRUSTED * spectrum[-1]:
        return frame
    matrix = ScaledMatrix(design, make_scaling(ScalingKind.STANDARD, design, moments))
    _, singular, directions = np.linalg.svd(matrix.triangle(free, ones=False))
    offset = np.abs(moments.mean) / matrix.scaling.divisor
    blur = _NEGLIGIBLE * singular[0] + np.finfo(float).eps * np.linalg.norm(offset[~moments.constant])
    return np.hstack([frame[:, :ones], free @ directions[singular > blur].T])
