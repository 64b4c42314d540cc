"""The families, by the names that a Spec and a project file use."""

from linreg_gui.base.arrays import Array
from linreg_gui.base.registry import instances_in
from linreg_gui.model.families.base import Family

_ALL = instances_in(__name__, Family, "linear", "log", "linear_chance", "logistic", "poisson")
FAMILIES = {family.name: family for family in _ALL}
_FIRST_ROWS = 20


def family_for(name: str, target: Array) -> Family:
    """The family that was asked for, unless another stands in for it with a target like this."""
    for family in _ALL:
        if family.stands_in_for == name and _admits_all(family, target):
            return family
    return FAMILIES[name]


def _admits_all(family: Family, target: Array) -> bool:
    """The first rows mostly settle it, which saves a pass over a long table."""
    return bool(family.admits(target[:_FIRST_ROWS]).all() and family.admits(target).all())
