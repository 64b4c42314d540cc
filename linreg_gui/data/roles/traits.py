"""Whether a column holds measurements, categories, ids, groups or flags."""

from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.data import label_values, vocabulary
from linreg_gui.data.formats import Kind, Role
from linreg_gui.data.roles.choices import chosen_role
from linreg_gui.data.roles.headings import may_number_subjects, names_a_subject, names_an_id
from linreg_gui.data.table import Column, Table
from linreg_gui.data.vocabulary import Heading, heading_of

_SHORT_TABLE = 1000
_FLAG_REACH = 3
"""A measurement's flags stand within so many columns after it."""
_SUBJECT_ROWS, _DESCRIBING_COLUMNS = 20_000, 200


@dataclass(frozen=True)
class Traits:
    """What a column is, whichever one is the time."""

    role: Role
    is_label: bool = False
    """Its values only name rows or groups, so it is no default feature and no default target."""
    may_be_amounts: bool = False
    """It is a label only by how it counts, and a short x axis counts the same way."""
    is_subject: bool = False
    """It stands for people, shops or the like. Their rows belong together, even if there are few of them."""


@dataclass(frozen=True, eq=False)
class _Known:
    """A column's traits, with all else that they depend on."""

    traits: Traits
    left_out: np.ndarray
    is_unnamed_index: bool
    follows_its_namesake: bool
    lists_subjects: bool
    """Its numbers run as those of subjects do. Whether they are depends on the other columns."""


_known_traits: WeakKeyDictionary[Column, _Known] = WeakKeyDictionary()


_known_subjects: WeakKeyDictionary[Table, dict[int, bool]] = WeakKeyDictionary()
_NUMBERED_SUBJECTS = Traits(Role.GROUP, is_label=True, may_be_amounts=True, is_subject=True)


def traits_of(table: Table, column: Column) -> Traits:
    known = _known_by_itself(table, column)
    if not known.lists_subjects:
        return known.traits
    are_described = _known_subjects.setdefault(table, {})
    if column.key not in are_described:
        are_described[column.key] = _are_subjects_described(table, column)
    return _NUMBERED_SUBJECTS if are_described[column.key] else known.traits


def _known_by_itself(table: Table, column: Column) -> _Known:
    setting = _is_unnamed_first(table, column), _follows_its_namesake(table, column)
    known = _known_traits.get(column)
    if known and known.left_out is table.left_out and (known.is_unnamed_index, known.follows_its_namesake) == setting:
        return known
    traits = _text_traits(column) if column.kind == Kind.TEXT else _number_traits(table, column, *setting)
    if chosen := chosen_role(column):
        traits = _as_chosen(traits, chosen)
    lists_subjects = traits == Traits(Role.MEASURE) and _lists_subjects(table, column)
    known = _known_traits[column] = _Known(traits, table.left_out, *setting, lists_subjects)
    return known


def _lists_subjects(table: Table, column: Column) -> bool:
    if not (may_number_subjects(column) and label_values.begins_whole(column.cells)):
        return False
    values = column.cells.numbers[first_kept_rows(table)]
    return label_values.number_repeated_subjects(values[~np.isnan(values)])


def _are_subjects_described(table: Table, numbering: Column) -> bool:
    """Some column describes them, and no measurement runs along their numbers, as it would along an amount."""
    rows = first_kept_rows(table)
    numbers, descriptions, measurements = numbering.cells.numbers[rows], [], []
    for column in table.columns[:_DESCRIBING_COLUMNS]:
        if column.key == numbering.key or column.formula:
            continue
        cells = column.cells.take(rows)
        values = np.where(cells.filled, cells.all_codes, np.nan) if column.kind == Kind.TEXT else cells.numbers
        if label_values.describes_subjects(values, numbers):
            descriptions.append(values)
        elif column.kind == Kind.NUMBER and not label_values.only_rise_or_fall(values):
            measurements.append(values)
    if not descriptions:
        return False
    return not any(label_values.runs_along(values, numbers, descriptions[0]) for values in measurements)


_known_first_rows: WeakKeyDictionary[Table, Rows] = WeakKeyDictionary()


def first_kept_rows(table: Table) -> Rows:
    """The first that are kept, as they stood in the file."""
    if table not in _known_first_rows:
        order = table.file_order
        _known_first_rows[table] = order[table.kept[order]][:_SUBJECT_ROWS].copy()
    return _known_first_rows[table]


def _as_chosen(guessed: Traits, role: Role) -> Traits:
    if role == Role.TIME:
        # Row numbers that are named as the time give an order, and bring no trend into the model.
        return replace(guessed, role=role, is_subject=False)
    return Traits(role, is_label=role in (Role.ID, Role.GROUP), is_subject=role == Role.GROUP)


def _text_traits(column: Column) -> Traits:
    if label_values.are_names(column.cells):
        return Traits(Role.ID)
    is_subject = names_a_subject(heading_of(column.name))
    is_group = is_subject and len(column.cells.texts) >= label_values.FEWEST_SUBJECTS
    return Traits(Role.GROUP if is_group else Role.CATEGORY, is_subject=is_subject)


def _number_traits(table: Table, column: Column, is_unnamed_first: bool, follows_its_namesake: bool) -> Traits:
    if column.kind == Kind.DATE or not label_values.begins_whole(column.cells):
        return Traits(Role.MEASURE)
    heading, values = heading_of(column.name), _values_as_read(table, column)
    is_subject, is_named_id = names_a_subject(heading), names_an_id(heading)
    is_index = is_unnamed_first and label_values.are_row_labels(column.cells.numbers[table.kept])
    is_label = is_index or _are_labels(values, heading)
    is_group = is_subject and label_values.make_groups(values)
    if is_label:
        role = Role.GROUP if is_group else Role.ID
    elif follows_its_namesake and label_values.are_flags(values, needs_a_usual_one=not is_named_id):
        role = Role.FLAG
    else:
        role = Role.GROUP if is_group else Role.MEASURE
    return Traits(role, is_label, may_be_amounts=is_label and not is_named_id, is_subject=is_subject)


def _values_as_read(table: Table, column: Column) -> Array:
    """In a short table, row numbers are known by their order before any sorting."""
    if table.arrival is None or len(table) > _SHORT_TABLE:
        return label_values.known_numbers(column.cells, table.kept)
    order = table.file_order
    return label_values.known_numbers(column.cells.take(order), table.kept[order])


def _are_labels(values: Array, heading: Heading) -> bool:
    """Row numbers, ids or codes. A heading alone never makes them that."""
    if not label_values.are_whole(values):
        return False
    if names_an_id(heading) and (heading.mentions(vocabulary.ID) or label_values.look_like_codes(values)):
        return True
    if names_a_subject(heading) and label_values.number_subjects(values):
        return True
    is_step = heading.is_just(vocabulary.AXIS) or heading.mentions(vocabulary.STEP)
    return not is_step and label_values.count_rows(values)


def labels_these_rows(column: Column, rows: Mask) -> bool:
    """Whether it holds row numbers or ids, judged by some rows alone, such as those of one shop."""
    if column.kind != Kind.NUMBER or chosen_role(column) or not label_values.begins_whole(column.cells):
        return False
    return _are_labels(label_values.known_numbers(column.cells, rows), heading_of(column.name))


def identifies_these_rows(column: Column, rows: Mask) -> bool:
    """Whether it is meant to tell every row from every other, and does."""
    if column.kind == Kind.TEXT and names_an_id(heading_of(column.name)):
        labels: np.ndarray = column.cells.all_codes
    elif labels_these_rows(column, rows):
        labels = column.cells.numbers
    else:
        return False
    return bool(len(np.unique(labels[rows])) == rows.sum() > 3)


def _is_unnamed_first(table: Table, column: Column) -> bool:
    """R and pandas write their row labels under a blank heading, with gaps once rows have been filtered."""
    if not column.neutral_name or len(table.columns) < 2:
        return False
    return column.key == table.columns[0].key and not table.columns[1].neutral_name


def _follows_its_namesake(table: Table, column: Column) -> bool:
    """Its name is that of a column just before it and some more words, as "Rain quality" is after "Rain"."""
    position = table.positions[column.key]
    for earlier in table.columns[max(position - _FLAG_REACH, 0) : position]:
        rest = column.name.removeprefix(earlier.name)
        if 1 < len(rest) < len(column.name) and rest[0] in " _" and not rest[1].isdecimal():
            return True
    return False
