"""A file that is to be predicted gets the columns that the project looks up, as the fitted rows did."""

from dataclasses import replace

from linreg_gui.data.edits import unlink
from linreg_gui.data.table import Table
from linreg_gui.data.words import folded
from linreg_gui.project.combining.append import first_free_key
from linreg_gui.project.combining.lookup import linked_columns, looked_up
from linreg_gui.project.combining.steps import KeyPair, Lookup
from linreg_gui.project.project import Project


def with_looked_up_columns(table: Table, project: Project) -> Table:
    """Where it has their key. A column that it has itself stays."""
    for step in project.steps:
        by_name = {folded(name): key for key, name in table.names.items()}
        lacking = [c for c in linked_columns(project.table, step.id) if folded(c.name) not in by_name]
        if not (lacking and isinstance(step.action, Lookup)):
            continue
        names = [folded(project.table.names[pair.ours]) for pair in step.action.keys]
        if not by_name.keys() >= set(names):
            continue
        keys = tuple(KeyPair(by_name[name], pair.theirs) for name, pair in zip(names, step.action.keys, strict=True))
        added = [replace(column, key=key, role=None) for key, column in enumerate(lacking, first_free_key(table))]
        widened = replace(table, columns=(*table.columns, *added))
        table = looked_up(widened, replace(step, action=replace(step.action, keys=keys)))[0]
        for column in added:
            table = unlink(table, column.key)
    return table
