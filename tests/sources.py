"""Projects of several sources, made as the window makes them."""

import openpyxl

from linreg_gui.data.names import find_columns
from linreg_gui.data.reading.source import ReadOptions
from linreg_gui.project.combining.lookup import offered_columns
from linreg_gui.project.combining.steps import Append, Figure, KeyPair, Lookup, Summary, next_id
from linreg_gui.project.origin import Origin
from linreg_gui.project.sources.changing import plan_lookup, plan_rows, plan_summary
from linreg_gui.project.sources.reading import read_source
from linreg_gui.state.loading import load_origin, reload_source


def written(folder, name, text):
    (folder / name).write_text(text, encoding="utf-8", newline="")
    return folder / name


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def opened(path):
    return load_origin(Origin(path)).project


def key_of(project, name):
    return find_columns(project.table, [name])[0].key


def cells(project, name):
    column = project.table.column(key_of(project, name))
    return [column.value(row) for row in range(len(project.table))]


def numbers(project, name):
    return project.table.column(key_of(project, name)).cells.numbers


def edited(project, edit, *arguments):
    return project.with_table(edit(project.table, *arguments))


def with_lookup(project, path, *keys, ways=None, **options):
    read = read_source(path, ReadOptions())
    pairs = tuple(KeyPair(key_of(project, key.split("=")[0]), key.split("=")[-1]) for key in keys)
    lookup = Lookup(pairs, **options)
    step = read.step(next_id(project.steps), lookup)
    return plan_lookup(project, step, offered_columns(read.table, lookup), ways).after


def with_rows(project, *paths, **options):
    numbered = enumerate(paths, next_id(project.steps))
    steps = [read_source(path, ReadOptions()).step(key, Append(**options)) for key, path in numbered]
    return plan_rows(project, steps).after


def with_summary(project, keys, grain=None, sums_parts=False, **ways):
    figures = tuple(Figure(key_of(project, name), how) for name, how in ways.items())
    summary = Summary(tuple(key_of(project, name) for name in keys), figures, grain, sums_parts)
    return plan_summary(project, summary).after


def reloaded(project):
    files = {step.id: step.origin.path for step in project.steps if step.origin}
    return reload_source(project, project.origin.path, project.source.chosen, files)
