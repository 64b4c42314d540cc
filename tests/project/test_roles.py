"""What it does to the models when the user says what a column is."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from linreg_gui.data.formats import Role
from linreg_gui.data.reading.files import read_pasted
from linreg_gui.fitting.conclusions.suggestions import suggestions
from linreg_gui.fitting.results import compute
from linreg_gui.fitting.sample.series import series_columns
from linreg_gui.project.origin import Origin
from linreg_gui.project.reloading.plan import plan_reload
from linreg_gui.project.roles import with_named, with_role
from linreg_gui.project.spec import ErrorKind
from linreg_gui.project.storage.file import fingerprint, load_project, save_project
from tests.helpers import as_csv, codes, fit_of, project_of, project_with

RNG = np.random.default_rng(1)
FARM, VISIT = np.repeat(RNG.permutation(12) * 7 + 3, 8), np.tile(np.arange(8) * 5, 12)
FEED, PEN = RNG.normal(50, 9, 96).round(1), np.resize([3, 1, 2], 96)
MILK = (100 + 2 * FEED + 0.3 * VISIT + np.repeat(RNG.normal(0, 9, 12), 8) + RNG.normal(0, 2, 96)).round(1)
FARMS = {"Farm": FARM, "Visit": VISIT, "Pen": PEN, "Feed": FEED, "Milk": MILK}
TEXT = as_csv(**FARMS)
SAVED = Path(__file__).parent / "saved"


def in_use(project):
    return [project.table.names[key] for key in project.spec.keys]


def chosen(project):
    return {column.name: column.role for column in project.table.columns if column.role}


def clustered_errors(x, y, groups):
    """The jackknife, by really leaving each group out."""
    x = np.column_stack([np.ones(len(y)), *x])
    labels, whole = np.unique(groups), np.linalg.lstsq(x, y)[0]
    shifts = np.array([np.linalg.lstsq(x[groups != label], y[groups != label])[0] - whole for label in labels])
    return np.sqrt((shifts**2).sum(axis=0) * (len(labels) - 1) / len(labels))


def test_current_is_no_rent():
    assert in_use(project_of(as_csv(Current=FEED, Voltage=MILK, Size=VISIT)))[-1] != "Current"
    assert project_of(as_csv(Current=FEED, Voltage=MILK)).model.rivals == ()


def test_a_group_leaves_the_default_features_and_clusters_the_errors():
    project = with_role(project_of(TEXT), 0, Role.GROUP)
    assert in_use(project) == ["Visit", "Pen", "Feed", "Milk"]
    assert codes(project.model.passed_over) == ["not_picked_group"]
    errors = compute(project).exact.inference.std_errors
    assert errors == pytest.approx(clustered_errors([VISIT, PEN, FEED], MILK, FARM))
    assert in_use(with_role(project, 0, None)) == list(FARMS)


def test_features_that_the_user_picked_stay():
    project = with_role(project_with(TEXT, "--features", "Farm", "Feed"), 0, Role.ID)
    assert in_use(project) == ["Farm", "Feed", "Milk"]


def test_row_numbers_can_be_amounts_and_a_guessed_target_an_id():
    project = project_of(as_csv(Coats=np.arange(1, 97), Feed=FEED, Milk=MILK, Ticket=RNG.permutation(900)[:96]))
    assert in_use(project) == ["Feed", "Milk", "Ticket"]
    assert in_use(with_role(with_role(project, 0, Role.MEASURE), 3, Role.ID)) == ["Coats", "Feed", "Milk"]


def test_a_subject_that_is_called_an_id_groups_nothing():
    project = project_of(TEXT.replace("Farm", "Subject"))
    project = project.with_spec(project.spec.without_columns({0}))
    assert compute(project).exact.analysis.dependence.groupings
    assert not compute(with_role(project, 0, Role.ID)).exact.analysis.dependence.groupings


def test_categories_reach_every_model():
    project = project_of(TEXT)
    project = with_role(project.with_new_model(project.spec.without_columns({0}), "Other"), 2, Role.CATEGORY)
    for model in project.models:
        assert compute(replace(project, active=model.id)).sample.terms.features[2].levels == ("1", "2", "3")
    assert [model.spec.categories for model in with_role(project, 2, None).models] == [(), ()]


def test_amounts_are_not_taken_for_codes():
    project = project_of(TEXT.replace("Pen", "Zone"))
    assert len(suggestions(compute(project).exact)) == 1
    assert suggestions(compute(with_role(project, 2, Role.MEASURE)).exact) == []


def test_the_time_and_the_group_give_the_series_to_forecast():
    project = project_of(TEXT)
    assert series_columns(project.table, project.spec) == []
    project = with_role(with_role(project, 1, Role.TIME), 0, Role.GROUP)
    assert [column.name for column in series_columns(project.table, project.spec)] == ["Visit", "Farm"]


def test_parts_of_a_date_under_any_heading_make_a_date():
    project = project_of(as_csv(Anno=2015 + np.arange(96) // 12, Mese=np.arange(96) % 12 + 1, Milk=MILK))
    project = with_role(with_role(project, 1, Role.DATE_PART), 0, Role.DATE_PART)
    assert suggestions(compute(project).exact)[0][1].formula == "DATE([Anno], [Mese], 1)"


def test_only_one_column_is_named_as_the_group():
    project = with_named(with_named(project_of(TEXT), Role.GROUP, 0), Role.GROUP, 2)
    assert chosen(project) == {"Pen": Role.GROUP}
    assert chosen(with_named(project, Role.GROUP, None)) == {}


def test_the_command_line_gives_the_same_roles():
    project = project_with(TEXT, "--cluster", "Farm", "--time", "Visit")
    assert chosen(project) == {"Farm": Role.GROUP, "Visit": Role.TIME}
    assert project.spec == with_role(with_role(project_of(TEXT), 0, Role.GROUP), 1, Role.TIME).spec
    both = fit_of(TEXT, "--cluster", "Visit", "--time", "Visit").analysis.dependence
    assert (both.groupings[0].column.name, both.time.name) == ("Visit", "Visit")


def test_rows_that_are_grouped_by_their_year_are_still_ordered_by_it():
    dependence = fit_of(
        {"Year": 2000 + VISIT // 5, "Feed": FEED, "Milk": MILK}, "--cluster", "Year"
    ).analysis.dependence
    assert (dependence.kind, dependence.time.name) == (ErrorKind.CLUSTER, "Year")


def test_reload_keeps_a_role_and_misses_its_column():
    project = with_role(project_of(TEXT), 0, Role.GROUP)

    def reloaded(**columns):
        return plan_reload(project, read_pasted(as_csv(**columns)), Origin(Path("test.csv")), project.source)

    assert chosen(reloaded(**dict(reversed(FARMS.items()))).after) == {"Farm": Role.GROUP}
    assert reloaded(Visit=VISIT, Pen=PEN, Feed=FEED, Milk=MILK).columns.missing == ("Farm",)


def test_models_that_were_saved_with_groups_of_their_own_keep_them_until_one_is_named(tmp_path):
    project = project_with(TEXT, "--features", "Feed")
    project = project.with_spec(replace(project.spec, cluster=0))
    save_project(project.with_new_model(replace(project.spec, cluster=1), "By visit"), tmp_path / "p.linreg")
    project = load_project(tmp_path / "p.linreg")

    def errors(project):
        return [compute(replace(project, active=model.id)).exact.inference.std_errors for model in project.models]

    assert np.allclose(errors(project), [clustered_errors([FEED], MILK, groups) for groups in (FARM, VISIT)])
    assert np.allclose(errors(with_named(project, Role.GROUP, 2)), clustered_errors([FEED], MILK, PEN))


def test_the_frozen_project_with_roles_gives_its_fits_and_saves_as_it_was(tmp_path):
    path = SAVED / "version-3-roles.linreg"
    project, expected = load_project(path), json.loads(path.with_suffix(".json").read_text("utf-8"))
    assert chosen(project) == expected["roles"]
    assert [model.spec.family for model in project.models] == ["linear", "log"]
    for model, known in zip(project.models, expected["fits"], strict=True):
        fitted = compute(replace(project, active=model.id)).exact
        assert fitted.coefficients == pytest.approx(known["coefficients"])
        assert fitted.inference.std_errors == pytest.approx(known["std_errors"])
    save_project(project, tmp_path / "p.linreg")
    assert fingerprint(tmp_path / "p.linreg") == fingerprint(path)


def test_each_group_of_the_group_column_can_be_fitted_by_itself():
    rows = "".join(f"{farm},{x},{slope * x + x % 3 / 10}\n" for farm, slope in (("A", 2), ("B", 5)) for x in range(12))
    project = with_role(project_of("Farm,Feed,Yield\n" + rows), 0, Role.GROUP)
    groups = compute(project.with_spec(replace(project.spec, by=0))).groups.groups
    assert [round(group.fitted.coefficients[1]) for group in groups] == [2, 5]
