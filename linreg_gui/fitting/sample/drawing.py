"""Drawing a Sample: which rows a Spec takes, and why others are out. Nothing is ever filled in."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Array, Mask
from linreg_gui.base.notices import Notice, Refusal
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.formats import Kind
from linreg_gui.data.levels import NO_LEVEL, Levels, level_values, levels_of
from linreg_gui.data.limits import MOST_LEVELS
from linreg_gui.data.rules.labels import one_or_zero
from linreg_gui.data.table import Column, LeftOut, Table
from linreg_gui.data.units import PLAIN
from linreg_gui.data.words import folded
from linreg_gui.fitting.sample.base import Sample
from linreg_gui.fitting.sample.refusals import (
    ANSWERS_ARE_NO_AMOUNTS,
    BAD_WEIGHTS,
    BLANK_TABLE,
    CONSTANT_TARGET,
    FILTER_LEAVES_NOTHING,
    LOG_NOT_POSITIVE,
    MORE_THAN_TWO_ANSWERS,
    NO_FEATURES,
    NO_NUMERIC_COLUMN,
    NO_TARGET,
    ONE_ANSWER,
    STRAY_ANSWER,
    TARGET_IS_TEXT,
    TARGET_REFUSALS,
    TERM_UNDEFINED,
    TOO_FEW_COMPLETE_ROWS,
    TOO_FEW_ROWS,
    TOO_MANY_LEVELS,
)
from linreg_gui.fitting.sample.structure import trending_keys
from linreg_gui.fitting.sample.terms import Feature, bind
from linreg_gui.model.families import FAMILIES
from linreg_gui.project.expressions.base import Transform, Values
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.expressions.for_zeros import LogOfOnePlus, SquareRoot
from linreg_gui.project.expressions.logarithm import Logarithm
from linreg_gui.project.expressions.values import Type
from linreg_gui.project.formulas.columns import evaluated
from linreg_gui.project.formulas.parsing import FORMULA_TYPE, formula_text, type_of
from linreg_gui.project.spec import Categories, SearchKind, Spec, WeightKind

_LARGEST_WEIGHT = 1e100
_MOST_SPELLINGS_OF_ANSWERS = 200
# Texts beside the two commonest are slips if they are in no more than this share of the rows.
_STRAY_SHARE, _LONGEST_QUOTE = 0.1, 40


def draw_sample(table: Table, spec: Spec, among: Mask | None = None) -> Sample:
    """`among` narrows the rows, as for a fold or a group."""
    target, wanted = _target(table, spec), wanted_rows(table, spec)
    y, answers = _outcome(table, target, wanted, spec)
    kept = wanted if among is None else among & wanted
    levels = {key: _levels(table.column(key)) for key in spec.features if spec.is_category(table.column(key))}
    used, gaps, empty = _complete_rows(table, spec, kept, y, levels)
    if (refused := used & ~FAMILIES[spec.family].admits(y)).any():
        kind, has_negatives = TARGET_REFUSALS[spec.family], bool((y[refused] < 0).any())
        raise Refusal(kind(column=target.name, rows=table.cite(refused), has_negatives=has_negatives))
    if not (used & (y != y[used.argmax()])).any():
        raise Refusal(CONSTANT_TARGET(column=target.name))
    features, values = {}, {}
    for key in spec.features:
        column = table.column(key)
        if key in levels:
            features[key], values[key] = _category(column, spec.categories_of(key), levels[key].among(used))
        else:
            features[key], values[key] = Feature(key, column.name, column.kind, column.unit), column.cells.numbers
    terms = bind(spec, features)
    if not terms.expressions:
        raise Refusal(NO_FEATURES(column=target.name))
    for term in terms.expressions:
        if isinstance(term, Transform):
            _require_defined(term, values, used, table)
    if spec.search and spec.search.kind == SearchKind.IMPROVE:
        terms = replace(terms, limits=_limits(table, spec, features, values, used))
    return Sample(table, spec, target, terms, values, used, gaps, empty, wanted, y, answers)


def _complete_rows(
    table: Table, spec: Spec, kept: Mask, outcome: Array, levels: Mapping[int, Levels]
) -> tuple[Mask, dict[int, Mask], Mask]:
    """The rows with a value in every column used; each column's gaps; and the wholly empty rows."""
    gaps, used = {}, kept.copy()
    for key in [*spec.keys, spec.weights.key] if spec.weights else spec.keys:
        checkpoint()
        numbers = outcome if key == spec.target else table.column(key).cells.numbers
        gap = levels[key].of_rows == NO_LEVEL if key in levels else np.isnan(numbers)
        if gap.any():
            gaps[key] = gap & kept
            used &= ~gap
    empty = table.empty_among(~used)
    gaps = {key: cells for key, gap in gaps.items() if (cells := gap & ~empty).any()}
    if used.sum() < 2:
        worst = sorted(gaps, key=lambda key: -int(gaps[key].sum()))
        cause = TOO_FEW_COMPLETE_ROWS if gaps else TOO_FEW_ROWS
        raise Refusal(cause(count=int(used.sum()), columns=[table.column(key).name for key in worst]))
    return used, gaps, empty


def _limits(
    table: Table, spec: Spec, features: Mapping[int, Feature], values: Mapping[int, Array], used: Mask
) -> dict[int, tuple[float, float]]:
    """The range of each number column, but for those that will go on rising with the time, or follow a power law."""
    free = {*trending_keys(table, spec.time, values, used), *_power_law_keys(spec)}
    held = (key for key, feature in features.items() if not feature.is_category and key not in free)
    fitted = ((key, values[key][used]) for key in held)
    return {key: (float(column.min()), float(column.max())) for key, column in fitted}


def _power_law_keys(spec: Spec) -> list[int]:
    """The columns whose logarithm a search put in their place. It has no bend that could run wild beyond the data."""
    start = spec.before_search.terms
    return [
        key
        for key, terms in spec.features.items()
        if Variable(key) in start and terms == [Logarithm(Variable(key))] and FAMILIES[spec.family].multiplies
    ]


def wanted_rows(table: Table, spec: Spec) -> Mask:
    wanted = table.left_out == LeftOut.NO
    if spec.filter:
        if type_of(spec.filter, table) == Type.TEXT:
            raise Refusal(FORMULA_TYPE(text=formula_text(spec.filter, table)[:40]))
        wanted &= np.abs(evaluated(spec.filter, table)) > 0
        if wanted.sum() < 2:
            raise Refusal(FILTER_LEAVES_NOTHING(formula=formula_text(spec.filter, table), count=int(wanted.sum())))
    if spec.weights:
        column = table.column(spec.weights.key)
        if (bad := wanted & _bad_weights(column, spec.weights.kind)).any():
            raise Refusal(BAD_WEIGHTS(column=column.name, rows=table.cite(bad)))
        wanted &= column.cells.numbers != 0
    return wanted


def _bad_weights(column: Column, kind: WeightKind) -> Mask:
    given = column.cells.numbers
    if column.kind == Kind.TEXT:
        return np.ones(len(given), dtype=bool)
    bad = (given < 0) | (given > _LARGEST_WEIGHT)
    if kind == WeightKind.COUNTS:
        bad |= given % 1 > 0
    return bad


def _outcome(table: Table, target: Column, rows: Mask, spec: Spec) -> tuple[Array, tuple[str, ...]]:
    """Of two answers, the word for yes is 1, or else the later in sorted order; unless it is the reference."""
    if target.kind == Kind.TEXT:
        levels = levels_of(target, _MOST_SPELLINGS_OF_ANSWERS)
        if levels is None:
            raise Refusal(TARGET_IS_TEXT(column=target.name))
        if len((levels := levels.among(rows)).names) > 2:
            raise Refusal(_too_many_texts(table, target, levels, rows))
        if FAMILIES[spec.family].multiplies:
            raise Refusal(ANSWERS_ARE_NO_AMOUNTS(column=target.name))
        y, answers = level_values(levels), levels.names
        # A line that an earlier version saved keeps the sorted order.
        if FAMILIES[spec.family].predicts_a_chance and [*map(one_or_zero, answers)] == [1, 0]:
            y, answers = 1 - y, answers[::-1]
    elif FAMILIES[spec.family].predicts_a_chance:
        y, answers = _two_numbers(target, rows)
    else:
        return target.cells.numbers, ()
    if len(answers) == 1:
        raise Refusal(ONE_ANSWER(column=target.name, answer=answers[0]))
    reference = spec.categories_of(target.key).reference
    if answers and reference and folded(reference) in _spellings_of_yes(target, y, answers):
        return 1 - y, answers[::-1]
    return y, answers


def _spellings_of_yes(target: Column, y: Array, answers: tuple[str, ...]) -> list[str]:
    """A number is also known by its plain digits, however it is shown."""
    if target.kind == Kind.TEXT:
        return [folded(answers[1])]
    return [folded(answers[1]), folded(numerals.plain(float(target.cells.numbers[(y == 1).argmax()])))]


def _too_many_texts(table: Table, target: Column, levels: Levels, rows: Mask) -> Notice:
    counts = levels.counts(rows)
    strays = np.flatnonzero(rows & np.isin(levels.of_rows, np.argsort(counts)[:-2]))
    if len(strays) > _STRAY_SHARE * counts.sum():
        return TARGET_IS_TEXT(column=target.name)
    first = int(strays[0])
    text = target.shown(first)[:_LONGEST_QUOTE]
    return STRAY_ANSWER(
        column=target.name, count=len(strays), rows=table.cite(strays), text=text, cell=(first, target.key)
    )


def _two_numbers(target: Column, rows: Mask) -> tuple[Array, tuple[str, ...]]:
    """As 0 and 1, with their names."""
    numbers = target.cells.numbers
    known = rows & ~np.isnan(numbers)
    if not known.any():
        return numbers, ()
    ends = [int(pick(np.where(known, numbers, np.nan))) for pick in (np.nanargmin, np.nanargmax)]
    low, high = numbers[ends]
    if (others := known & (numbers != low) & (numbers != high)).any():
        values = [target.shown(row) for row in (ends[0], int(others.argmax()), ends[1])]
        raise Refusal(MORE_THAN_TWO_ANSWERS(column=target.name, values=values))
    y = np.where(numbers == high, 1.0, np.where(numbers == low, 0.0, np.nan))
    return y, tuple(dict.fromkeys(map(target.shown, ends)))


def _target(table: Table, spec: Spec) -> Column:
    if spec.target is None:
        if not any(column.cells.filled.any() for column in table.columns):
            raise Refusal(BLANK_TABLE())
        has_numbers = any(c.kind == Kind.NUMBER and not np.isnan(c.cells.numbers).all() for c in table.columns)
        raise Refusal(NO_TARGET() if has_numbers else NO_NUMERIC_COLUMN())
    return table.column(spec.target)


@np.errstate(all="ignore")
def _require_defined(term: Transform, values: Values, used: Mask, table: Table) -> None:
    if (bad := used & ~np.isfinite(term.evaluate(values))).any():
        kind = LOG_NOT_POSITIVE if isinstance(term, Logarithm) else TERM_UNDEFINED
        names = {"column": term.argument.text(table.names), "name": term.text(table.names)}
        stand_ins = []
        if isinstance(term, Logarithm) and not term.argument.evaluate(values)[bad].any():
            others = LogOfOnePlus(term.argument), SquareRoot(term.argument)
            stand_ins = [(other, other.text(table.names)) for other in others]
        raise Refusal(kind(term=term, stand_ins=stand_ins, rows=table.cite(bad), count=int(bad.sum()), **names))


def _levels(column: Column) -> Levels:
    levels = levels_of(column)
    if levels is None or len(levels.names) > MOST_LEVELS:
        raise Refusal(TOO_MANY_LEVELS(column=column.name, limit=MOST_LEVELS))
    return levels


def _category(column: Column, chosen: Categories, levels: Levels) -> tuple[Feature, Array]:
    places = {folded(name): place for place, name in enumerate(levels.names)}
    reference = places.get(folded(chosen.reference or ""), 0)
    return Feature(column.key, column.name, Kind.TEXT, PLAIN, levels.names, reference), level_values(levels)
