"""What is in the table? Its descriptives and its correlations."""

import math

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.data.table import Table
from linreg_gui.fitting.sample.descriptives import LevelCounts, NumberFigures, describe_columns
from linreg_gui.fitting.sample.exploring import Exploration, explored_rows
from linreg_gui.project.formulas.parsing import formula_text
from linreg_gui.project.spec import Spec
from linreg_gui.wording.listing import Listing, Rough, RoughShare, Value, Year
from linreg_gui.wording.notation import Notation, listed_estimate, listed_input, notation_of
from linreg_gui.wording.sections.base import Section, paragraph

# Of more levels than these, the rarest are given together.
_MOST_LEVELS = 30
# Of a table of correlations, on a sheet of paper.
_COLUMNS_ACROSS = 8


def descriptives_section(table: Table, spec: Spec, only_the_model: bool = False) -> Section:
    rows = explored_rows(table, spec.filter)
    total = int(rows.sum())
    in_the_model = {spec.target, *spec.features}
    columns = [column for column in table.columns if column.key in in_the_model or not only_the_model]
    lines: list[list[Value]] = []
    for figures in describe_columns(columns, spec, rows):
        lines += _level_lines(figures, total) if isinstance(figures, LevelCounts) else [_number_line(figures, total)]
    headings = [tr("Column"), "n", tr("Missing"), tr("Mean"), tr("SD"), tr("Min"), tr("Median"), tr("Max")]
    if any(len(line) > len(headings) for line in lines):
        headings.append(tr("Share of rows"))
    padded = [[*line, *[""] * (len(headings) - len(line))] for line in lines]
    about = [tr("Rows described: {count}.", count=total), _about_the_filter(table, spec)]
    if spec.weights:
        about.append(tr("Each row counts once, whatever its weight."))
    title = tr("Descriptives")
    return Section(title, {"about": paragraph(*about), "descriptives": Listing(title, headings, padded)})


def _about_the_filter(table: Table, spec: Spec) -> str:
    return tr("The filter is {formula}.", formula=formula_text(spec.filter, table)) if spec.filter else ""


def _number_line(figures: NumberFigures, total: int) -> list[Value]:
    column, notation = figures.column, notation_of(figures.column)
    error = figures.sd / math.sqrt(figures.count or 1)
    in_order = [listed_input(column, value) for value in (figures.minimum, figures.median, figures.maximum)]
    is_year = isinstance(in_order[1], Year)
    mean = Year(figures.mean) if is_year else listed_estimate(notation, figures.mean, error)
    # The spread of dates is a number of days.
    sd = listed_estimate(Notation.NUMBERS if notation == Notation.DATES else notation, figures.sd, error)
    return [column.name, figures.count, total - figures.count, mean, sd, *in_order]


def _level_lines(figures: LevelCounts, total: int) -> list[list[Value]]:
    """A share is of the rows that have a value."""
    name, counts = figures.column.name, figures.levels
    commonest = set(sorted(counts, key=counts.__getitem__, reverse=True)[:_MOST_LEVELS])
    listed = [(level, count) for level, count in counts.items() if level in commonest]
    if rest := len(counts) - len(listed):
        listed.append((tr("{count} more", count=rest), figures.count - sum(count for _, count in listed)))
    lines: list[list[Value]] = [[name, figures.count, total - figures.count]]
    for level, count in listed:
        lines.append([f"{name} = {level}", count, "", "", "", "", "", "", RoughShare(count / figures.count)])
    return lines


def correlations_section(table: Table, spec: Spec, exploration: Exploration) -> Section:
    """The lower triangle, with the columns numbered, as papers give it."""
    names, title = [column.name for column in exploration.mapped], tr("Correlations")
    if len(names) < 2:
        about = paragraph(tr("A correlation needs two columns of numbers that vary."))
        return Section(title, {"about": about, "correlations": None})
    lines: list[list[Value]] = [
        [f"{place + 1}. {name}", *map(Rough, exploration.correlations[place, :place]), *[""] * (len(names) - 1 - place)]
        for place, name in enumerate(names)
    ]
    headings = [tr("Column"), *map(str, range(1, len(names)))]
    listing = Listing(title, headings, lines, fold=_COLUMNS_ACROSS + 1 if len(names) > _COLUMNS_ACROSS + 1 else None)
    about = paragraph(
        _about_the_strongest(exploration), *_about_the_method(exploration), _about_the_filter(table, spec)
    )
    return Section(title, {"about": about, "correlations": listing})


def _about_the_strongest(exploration: Exploration) -> str:
    sizes = np.abs(exploration.correlations)
    sizes[np.tril_indices(len(sizes))] = math.nan
    if np.isnan(sizes).all():
        return ""
    first, second = np.unravel_index(np.nanargmax(sizes), sizes.shape)
    r = float(exploration.correlations[first, second])
    return tr(
        "Of these, {first} and {second} go together most closely (r = {r}).",
        first=exploration.mapped[first].name,
        second=exploration.mapped[second].name,
        r=numerals.rounded(r, numerals.digits_below_one(abs(r), 2)),
    )


def _about_the_method(exploration: Exploration) -> list[str]:
    said = [tr("Each is Pearson's r, over the rows that have both values.")]
    if exploration.unmapped:
        said.append(tr("Columns of numbers that are not shown: {count}.", count=exploration.unmapped))
    if exploration.is_sampled:
        said.append(tr("They come from {count} rows picked at random.", count=len(exploration.glances[0].rows)))
    return said
