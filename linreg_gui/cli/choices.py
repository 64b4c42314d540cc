"""From the options to the project that they ask for."""

import argparse
from collections.abc import Container, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import NOTICE_KINDS, NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.cli.options import BAD_ARGUMENTS
from linreg_gui.data.formats import Kind, Role
from linreg_gui.data.names import find_columns
from linreg_gui.data.reading.files import read_file
from linreg_gui.data.reading.reshaping import Reshape
from linreg_gui.data.reading.source import ReadOptions
from linreg_gui.data.reading.two_readings import two_readings_in
from linreg_gui.data.table import Column, Table
from linreg_gui.fitting.estimators.candidates import with_search
from linreg_gui.model.families.linear import LINEAR
from linreg_gui.model.families.log import LOG
from linreg_gui.model.penalty import Penalty, PenaltyKind
from linreg_gui.model.run import StopRule
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.model.solvers import ITERATIVE
from linreg_gui.project.defaults import default_spec
from linreg_gui.project.degrees import highest_degree
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.expressions.logarithm import Logarithm
from linreg_gui.project.expressions.power import power
from linreg_gui.project.expressions.product import Product
from linreg_gui.project.families import chosen_line, usual_family
from linreg_gui.project.formulas.columns import source_keys, with_formula
from linreg_gui.project.formulas.parsing import parse_formula
from linreg_gui.project.model import EXACT_RUN
from linreg_gui.project.project import Project, is_project_file, project_from
from linreg_gui.project.reshaping import with_step
from linreg_gui.project.roles import with_named, with_rows_are
from linreg_gui.project.spec import Categories, ErrorKind, RowsAre, Spec, WeightKind, Weights
from linreg_gui.project.storage.file import load_project

TARGET_AS_FEATURE = NoticeKind(
    "target_as_feature",
    Severity.REFUSAL,
    later("“{column}” is the column to predict, so it can't be a feature too. Remove it from the features."),
)


def opened(options: argparse.Namespace) -> Project:
    if is_project_file(options.file):
        return load_project(options.file)
    how = read_options(options)
    project = project_from(read_file(options.file, how), options.file.name, how)
    return reduce(_reshaped_as_asked, options.reshape, project)


def read_options(options: argparse.Namespace) -> ReadOptions:
    if unknown := [code for code in (*options.as_written, *options.reshape) if code not in NOTICE_KINDS]:
        raise Refusal(BAD_ARGUMENTS(reason=tr("there is no notice with the code {code}", code=unknown[0])))
    return ReadOptions(
        options.sheet,
        options.header_row,
        options.encoding,
        options.separator,
        options.decimal,
        options.range,
        leave_out_hidden=options.skip_hidden,
        declined=tuple(options.as_written),
    )


def _reshaped_as_asked(project: Project, code: str) -> Project:
    for notice in project.source.notices:
        if notice.code == code and (choice := two_readings_in(notice)) and isinstance(choice.other, Reshape):
            return with_step(project, choice.other)
    raise Refusal(BAD_ARGUMENTS(reason=tr("no question about reshaping has the code {code} in this file", code=code)))


def as_chosen(project: Project, options: argparse.Namespace) -> Project:
    project = reduce(_with_column, options.column, project)
    project = _with_spec(_with_roles(project, options), options)
    table = project.table
    spec = _with_options(table, project.spec, options)
    if not options.features:
        spec = _with_features_adjusted(table, spec, options)
    spec = _with_more_terms(table, spec, options)
    if options.search:
        spec = with_search(table, spec, options.search)
    return _with_run(project.with_model(replace(project.model, spec=spec)), options)


def _with_roles(project: Project, options: argparse.Namespace) -> Project:
    if options.rows_are:
        project = with_rows_are(project, RowsAre(options.rows_are))
    if options.cluster:
        project = with_named(project, Role.GROUP, _key(project.table, options.cluster))
    if not options.time:
        return project
    time = find_columns(project.table, [options.time])[0]
    if time.kind == Kind.TEXT or time.role == Role.GROUP:
        # It can't have that role, or not as well as its own, so it is the time of this model alone.
        return project.with_model(replace(project.model, spec=replace(project.spec, time=time.key)))
    return with_named(project, Role.TIME, time.key)


def _with_features_adjusted(table: Table, spec: Spec, options: argparse.Namespace) -> Spec:
    """A column that plays another part is not picked as a feature too; a new one that plays none is."""
    in_use = [key for key in (*spec.supporting_keys(table), spec.target) if key is not None]
    sources = {source for key in in_use for source in source_keys(table, key)}
    spec = spec.without_columns({_key(table, name) for name in (options.weights, options.cluster) if name})
    if not options.column:
        return spec
    computed = table.columns[-len(options.column) :]
    return spec.with_terms(table, *(Variable(column.key) for column in computed if column.key not in sources))


def _key(table: Table, name: str) -> int:
    return find_columns(table, [name])[0].key


def _with_column(project: Project, definition: str) -> Project:
    name, equals, formula = definition.partition("=")
    if not (equals and name.strip()) or "[" in name:
        raise Refusal(BAD_ARGUMENTS(reason=tr("write a formula column as NAME=FORMULA")))
    return project.with_table(with_formula(project.table, name, parse_formula(formula, project.table)))


def _with_options(table: Table, spec: Spec, options: argparse.Namespace) -> Spec:
    if bool(options.weights) != bool(options.weights_are):
        raise Refusal(BAD_ARGUMENTS(reason=tr("--weights and --weights-are go together, to say what the weights mean")))
    if options.strength and not options.penalty:
        raise Refusal(BAD_ARGUMENTS(reason=tr("--strength needs --penalty")))
    changes: dict[str, Any] = {}
    if options.by:
        changes["by"] = _key(table, options.by)
    if options.weights:
        changes["weights"] = Weights(_key(table, options.weights), WeightKind(options.weights_are))
    if options.errors:
        changes["errors"] = ErrorKind(options.errors)
    if options.where is not None:
        changes["filter"] = parse_formula(options.where, table)
    if options.penalty:
        changes["penalty"] = Penalty(PenaltyKind(options.penalty), options.strength)
    return replace(_with_family(table, spec, options), **changes)


def _with_family(table: Table, spec: Spec, options: argparse.Namespace) -> Spec:
    if not options.family:
        return replace(spec, family=LOG.name) if options.log_target else spec
    if options.family != LINEAR.name and options.log_target:
        raise Refusal(BAD_ARGUMENTS(reason=tr("--log-target goes only with --family linear")))
    family = options.family
    if family == LINEAR.name and spec.target is not None:
        family = chosen_line(table, table.column(spec.target))
    return spec.with_family(LOG.name if options.log_target else family)


def _with_more_terms(table: Table, spec: Spec, options: argparse.Namespace) -> Spec:
    def features(names: Sequence[str]) -> list[Column]:
        columns = find_columns(table, names) if names else []
        if target := next((column for column in columns if column.key == spec.target), None):
            raise Refusal(TARGET_AS_FEATURE(column=target.name))
        return columns

    def entered(key: int) -> Expression:
        return Logarithm(Variable(key)) if key in logged else Variable(key)

    def as_entered(term: Expression) -> Expression:
        is_power = len(term.keys) == 1 and term.factors[0] == Variable(term.keys[0])
        return power(entered(term.keys[0]), len(term.factors)) if is_power else term

    forced = [column.key for column in features(options.categories)]
    others = (chosen for chosen in spec.categories if chosen.key not in forced)
    spec = replace(spec, categories=(*others, *(Categories(key, forced=True) for key in forced)))
    if text := next((column for column in features(options.log) if spec.is_category(column)), None):
        raise Refusal(BAD_ARGUMENTS(reason=tr("{name} holds categories, which have no logarithm", name=text.name)))
    logged = [column.key for column in features(options.log)]
    # The terms keep the order in which the features were named.
    terms = [*map(as_entered, spec.terms), *map(entered, (*logged, *forced))]
    for pair in options.product:
        first, second = (entered(column.key) for column in features(pair))
        if Product((second, first)) not in terms:
            terms += [first, second, power(first, 2) if first == second else Product((first, second))]
    return replace(spec, terms=tuple(dict.fromkeys(terms)))


def _with_spec(project: Project, options: argparse.Namespace) -> Project:
    table, spec, passed_over = project.table, project.spec, project.model.passed_over
    named = dict.fromkeys(column.key for column in find_columns(table, options.features or []))
    target = _target(project, options.target, named)
    if named and target is not None and target != spec.target:
        spec = replace(spec.before_search, family=usual_family(table, table.column(target)))
    if named:
        spec, passed_over = replace(spec.before_search, target=target, automatic=False, set_aside=()), ()
    elif target != spec.target:
        picked, passed_over = default_spec(table, target)
        spec = replace(spec.with_target(table, target or 0), terms=picked.terms, automatic=False, set_aside=())
    keys = named or spec.features
    spec = replace(spec, intercept=spec.intercept and not options.no_intercept)
    if spec.search and not options.degree:
        return project.with_model(replace(project.model, spec=spec))
    terms = [term for key in keys for term in _terms_of_column(spec, table, key, options.degree)]
    terms += [term for term in spec.terms if len(term.keys) > 1 and all(key in keys for key in term.keys)]
    spec = replace(spec, terms=tuple(terms))
    return project.with_model(replace(project.model, spec=spec.suited_to(table), passed_over=passed_over))


def _target(project: Project, name: str | None, features: Container[int]) -> int | None:
    """A target that was only guessed gives way to the features that are named."""
    table = project.table
    target = project.spec.target if name is None else _key(table, name)
    if name is None and target in features:
        numeric = (column for column in reversed(table.columns) if column.kind == Kind.NUMBER)
        others = (column.key for column in numeric if column.key not in features and column.cells.filled.any())
        target = next(others, target)
    if target is not None and target in features:
        raise Refusal(TARGET_AS_FEATURE(column=table.column(target).name))
    return target


def _terms_of_column(spec: Spec, table: Table, key: int, degree: int | None) -> list[Expression]:
    column, plain = table.column(key), Variable(key)
    terms = spec.features.get(key) or [plain]
    if not degree or spec.is_category(column):
        return terms
    degree = min(degree, highest_degree(table, column, spec.intercept))
    return [*(power(plain, n) for n in range(1, degree + 1)), *(term for term in terms if term.factors[0] != plain)]


def _with_run(project: Project, options: argparse.Namespace) -> Project:
    given = {
        name: value
        for name in ("solver", "scaling", "rate", "carry", "limit", "stop", "threshold")
        if (value := getattr(options, name)) is not None
    }
    if not given:
        return project
    for name, kind in (("scaling", ScalingKind), ("stop", StopRule)):
        if name in given:
            given[name] = kind(given[name])
    start = project.model.run(EXACT_RUN) if options.solver else project.model.selected_run
    settings = replace(start.settings, **given)
    if "carry" in given and (settings.is_exact or not ITERATIVE[settings.solver].takes_carry):
        raise Refusal(BAD_ARGUMENTS(reason=tr("--beta needs --solver momentum")))
    if settings.scaling != start.settings.scaling:
        # A starting point is in scaled θ.
        settings = replace(settings, start=())
    return project.with_run(settings)
