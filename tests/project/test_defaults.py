"""The model that opens first."""

import numpy as np
import pytest

from tests.helpers import as_csv, project_of, results_of

RNG = np.random.default_rng(0)
A, B, C = RNG.integers(100, 900, (3, 40))
NOISY = A + B + RNG.integers(0, 300, 40)


def picked(**columns):
    project = project_of(as_csv(**columns))
    return [project.table.names[key] for key in project.spec.keys]


@pytest.mark.parametrize(
    "last",
    [
        {"Year": 2020 + C % 4},
        {"Checked": C % 2},
        {"When": 1990 + C % 30},
        {"Status": 7 + (C > 880)},
        {"Zip code": 10_000 + C},
    ],
)
def test_years_flags_codes_and_near_constants_are_not_the_target(last):
    assert picked(a=A, b=NOISY, **last)[-1] == "b"


def test_a_name_outweighs_the_last_place_only_where_that_looks_like_an_input():
    assert picked(Price=NOISY, Area=A, Age=B)[-1] == "Price"
    project = project_of(as_csv(Price=A, Units=NOISY))
    assert (project.spec.target, project.model.rivals) == (1, (0,))


@pytest.mark.parametrize("total", [A + B, A - B, ((A + B) / 2).round(1)])
def test_the_parts_of_the_target_are_passed_over(total):
    assert picked(a=A, b=B, c=C, Total=total) == ["c", "Total"]
    assert picked(a=A, b=B, c=C, Total=NOISY) == ["a", "b", "c", "Total"]


def test_patchy_columns_do_not_cost_most_of_the_rows():
    patchy = {f"p{n}": np.where(np.arange(40) % 7 == n, "", np.roll(C, n)) for n in range(4)}
    assert len(results_of(as_csv(a=A, **patchy, y=NOISY)).sample) >= 32


def test_the_values_must_bear_out_an_id():
    columns = {"PID": 526_000_000 + 1000 * A + B, "Lines of code": A * 13, "Error code": C * C % 7000, "y": NOISY}
    assert picked(**columns) == ["Lines of code", "Error code", "y"]
