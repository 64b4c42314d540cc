"""Following the columns of a lookup's source that have been renamed there since it was last read."""

from collections.abc import Sequence
from dataclasses import replace

from linreg_gui.base.notices import Refusal
from linreg_gui.data.names import distinct_names
from linreg_gui.data.table import Column, Table
from linreg_gui.data.words import folded
from linreg_gui.project.combining.lookup import linked_columns, their_column
from linreg_gui.project.combining.notices import LOOKUP_LACKS_COLUMN
from linreg_gui.project.combining.steps import Lookup, TableStep
from linreg_gui.project.reloading.columns import match_columns
from linreg_gui.project.reloading.meanings import changes_of_meaning
from linreg_gui.project.reloading.plan import Pairing, Plan


def with_known_names(step: TableStep, old: TableStep, table: Table) -> TableStep:
    """A column that the step needs answers to its old name, as one that the user has renamed does."""
    if not isinstance(step.action, Lookup) or step.table is old.table:
        return step
    links = [column.link.column for column in linked_columns(table, step.id) if column.link]
    present = {folded(column.name_in_source) for column in step.table.columns}
    lacking = [name for name in (*(pair.theirs for pair in step.action.keys), *links) if folded(name) not in present]
    if not lacking:
        return step
    match = match_columns(old.table, step.table, has_same_grid=False)
    successors = {old_key: step.table.column(key) for key, old_key in match.old_keys.items()}
    renamed = []
    for known in (their_column(old.table, name) for name in lacking):
        if known.key not in successors:
            raise Refusal(LOOKUP_LACKS_COLUMN(source=step.title, column=known.name))
        renamed.append(replace(successors[known.key], source_name=known.name_in_source))
    return replace(step, table=step.table.with_columns(*renamed))


def with_new_names(plan: Plan, steps: Sequence[TableStep]) -> Plan:
    """A looked-up column takes its source's new name, which may state another unit, unless the user has named it."""
    old_steps = {step.id: step for step in plan.before.steps}
    table, pairings = plan.after.table, []
    for step in steps:
        for column in linked_columns(table, step.id):
            old_name, name = (_name_there(column, version) for version in (old_steps[step.id], step))
            if folded(name) == folded(old_name):
                continue
            pairings.append(Pairing(old_name, name, is_guessed=True, is_displaced=False))
            if column.name == old_name:
                table = table.with_columns(column.named(distinct_names([name], table.names.values())[0]))
    if not pairings:
        return plan
    after = plan.after.with_table(table)
    changes = changes_of_meaning(plan.before, after)
    return replace(plan, after=after, pairings=(*plan.pairings, *pairings), changes=changes)


def _name_there(column: Column, step: TableStep) -> str:
    assert column.link is not None
    return their_column(step.table, column.link.column).name
