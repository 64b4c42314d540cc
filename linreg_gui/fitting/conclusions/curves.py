"""The term that lets a column bend further."""

from linreg_gui.project.expressions.base import Expression, Transform
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.expressions.power import HIGHEST_DEGREE, power
from linreg_gui.project.spec import Spec


def as_it_enters(spec: Spec, key: int) -> Expression:
    """The column itself, unless the model has only a function of it, such as its logarithm."""
    terms = spec.features.get(key, ())
    if spec.degree(key):
        return Variable(key)
    return next((term for term in terms if isinstance(term, Transform) and term.keys == (key,)), Variable(key))


def next_power(spec: Spec, key: int) -> Expression | None:
    """None if it has the highest already."""
    base = as_it_enters(spec, key)
    degrees = [len(term.factors) for term in spec.features.get(key, ()) if set(term.factors) == {base}]
    degree = max(degrees, default=1)
    return power(base, degree + 1) if degree < HIGHEST_DEGREE else None
