"""The roles that the user has chosen, and which of them suit a column's type."""

from linreg_gui.data.formats import Kind, Role
from linreg_gui.data.table import Column

SOLE_ROLES = (Role.GROUP, Role.TIME)
"""The user gives each of these to one column at most."""
ROLES_OF_KIND = {
    Kind.NUMBER: (Role.MEASURE, Role.CATEGORY, Role.ID, Role.GROUP, Role.TIME, Role.DATE_PART),
    Kind.DATE: (Role.MEASURE, Role.CATEGORY, Role.GROUP, Role.TIME),
    Kind.TEXT: (Role.CATEGORY, Role.ID, Role.GROUP),
}


def chosen_role(column: Column) -> Role | None:
    """A choice sleeps while the column has a type that it doesn't suit."""
    return column.role if column.role in ROLES_OF_KIND[column.kind] else None
