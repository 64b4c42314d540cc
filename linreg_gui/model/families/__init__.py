"""The families, by the names that a Spec and a project file use."""

from linreg_gui.base.arrays import Array
from linreg_gui.base.registry import instances_in
from linreg_gui.model.families.base import Family

_ALL = instances_in(__name__, Family, "linear", "log", "linear_chance")
FAMILIES = {family.name: family for family in _ALL}


def family_for(name: str, target: Array) -> Family:
    """The family that was asked for, unless another stands in for it with a target like this."""
    stand_ins = (family for family in _ALL if family.stands_in_for == name and family.admits(target[:20]).all())
    return next((family for family in stand_ins if family.admits(target).all()), FAMILIES[name])
