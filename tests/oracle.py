"""Least squares in exact rational arithmetic, sharing no code with the product."""

import math
from fractions import Fraction

import numpy as np


def exact_rows(x, intercept=True, products=None):
    """The rows of X as fractions, with powers and products taken exactly."""
    rows = []
    for row in np.asarray(x, dtype=float).tolist():
        values = [Fraction(value) for value in row]
        for column, factors in (products or {}).items():
            values[column] = math.prod(values[factor] for factor in factors)
        rows.append([Fraction(1), *values] if intercept else values)
    return rows


def exact_fit(x, y, intercept=True, products=None):
    """Coefficients and standard errors, rounded to float at the very end."""
    rows, y = exact_rows(x, intercept, products), [Fraction(float(value)) for value in y]
    n = len(rows[0])
    work = [
        [sum(row[i] * row[j] for row in rows) for j in range(n)]
        + [Fraction(i == j) for j in range(n)]
        + [sum(row[i] * value for row, value in zip(rows, y, strict=True))]
        for i in range(n)
    ]
    for i in range(n):
        work[i] = [value / work[i][i] for value in work[i]]
        for k in set(range(n)) - {i}:
            work[k] = [a - work[k][i] * b for a, b in zip(work[k], work[i], strict=True)]
    theta = [row[-1] for row in work]
    fitted = [sum(a * b for a, b in zip(row, theta, strict=True)) for row in rows]
    variance = sum((a - b) ** 2 for a, b in zip(y, fitted, strict=True)) / max(len(y) - n, 1)
    return np.array(theta, dtype=float), np.array([math.sqrt(variance * work[i][n + i]) for i in range(n)])


def digits(found, true):
    """Correct digits of the worst value, as NIST counts them."""
    found, true = np.asarray(found, dtype=float), np.asarray(true, dtype=float)
    error = np.max(np.abs(found - true) / np.where(true == 0, 1, np.abs(true)))
    return float(np.clip(-np.log10(max(error, 1e-15)), 0, 15)) if np.isfinite(error) else 0.0
