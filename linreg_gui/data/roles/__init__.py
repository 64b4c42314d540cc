"""What each column is. The user's choice comes first; otherwise the values decide, and the heading breaks a tie.

Once a file is read, only this package looks at a heading to learn what a column is. What it finds is kept for as
long as the column lasts, so an edit costs a look at the edited column alone, and only when something asks.
"""

from dataclasses import replace

from linreg_gui.data.formats import Kind, Role
from linreg_gui.data.roles.choices import ROLES_OF_KIND, chosen_role
from linreg_gui.data.roles.date_parts import parts_that_fit
from linreg_gui.data.roles.places import places_in
from linreg_gui.data.roles.traits import traits_of
from linreg_gui.data.rules.leftovers import NOT_UNDERSTOOD
from linreg_gui.data.table import Column, Table


def role_of(table: Table, column: Column) -> Role:
    if chosen := chosen_role(column):
        return chosen
    places = places_in(table)
    if column.key == places.time:
        return Role.TIME
    if column.key in places.date_parts.values():
        return Role.DATE_PART
    return traits_of(table, column).role


def automatic_role(table: Table, column: Column) -> Role:
    """What it would be, had the user not chosen."""
    if column.role is None:
        return role_of(table, column)
    unchosen = replace(column, role=None)
    return role_of(table.with_columns(unchosen), unchosen)


def possible_roles(column: Column) -> list[Role]:
    """Those that the user may choose."""
    return [role for role in ROLES_OF_KIND[column.kind] if role != Role.DATE_PART or parts_that_fit(column)]


def is_obvious(column: Column, role: Role) -> bool:
    """Whether its type says as much."""
    if column.kind == Kind.TEXT:
        return role in (Role.CATEGORY, Role.ID)
    return role == Role.MEASURE or (column.kind == Kind.DATE and role == Role.TIME)


def is_unclear(column: Column) -> bool:
    """It holds digits that were not understood, and the user has yet to say what they are."""
    return any(guess.rule == NOT_UNDERSTOOD.name and guess.is_open for guess in column.format.guesses)
