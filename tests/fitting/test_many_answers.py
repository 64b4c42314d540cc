"""What is said and offered where the data allow many answers, or no test."""

import numpy as np
import pytest

from linreg_gui.fitting.results import compute
from linreg_gui.model.penalty import Penalty, PenaltyKind
from linreg_gui.project.fixes import Rerun
from linreg_gui.wording.lesson import exact
from linreg_gui.wording.lesson.parts import Formula, RowLines
from linreg_gui.wording.verdict import doubts, verdict_sentences
from tests.helpers import as_csv, codes, results_of

NOT_UNIQUE = {"more_terms_than_rows", "dependent_columns", "constant_column", "pinv_answer"}


def random_results(rows, features, has_sum=False, **changes):
    rng = np.random.default_rng(rows * features)
    columns = {f"x{at}": rng.integers(100, 999, rows) / 8 for at in range(features)}
    if has_sum:
        columns["x0"] = columns["x1"] + columns["x2"]
    return results_of(as_csv(**columns, y=rng.normal(size=rows).round(3)), **changes)


def pressed(results, fix):
    project = results.project
    if isinstance(fix, Rerun):
        return compute(project.with_run(fix.settings))
    return compute(project.with_spec(fix.edited(project.spec, project.table)))


def part_of(chapter, kind):
    return [part for part in chapter.parts if isinstance(part, kind)]


@pytest.mark.parametrize("shape", [(4, 5), (5, 12), (20, 500), (30, 4, True), (5, 4, True)])
def test_each_button_ends_the_warning_that_offers_it(shape):
    waiting, presses = [random_results(*shape)], 0
    while waiting:
        results = waiting.pop()
        for notice in (notice for notice in results.notices if notice.code in NOT_UNIQUE):
            for fix in notice.fixes:
                waiting.append(pressed(results, fix))
                assert notice.code not in codes(waiting[-1].notices), fix.label
                assert waiting[-1].exact.is_unique != isinstance(fix, Rerun)
                presses += 1
    assert presses >= 3


@pytest.mark.parametrize("shape", [(4, 5), (4, 3), (20, 500)])
def test_without_a_p_value_nothing_is_said_of_chance(shape):
    assert "chance" not in " ".join(verdict_sentences(random_results(*shape).exact))


def test_too_few_rows_are_not_called_an_overlap():
    assert "Some features overlap." not in [doubt.headline for doubt in doubts(random_results(20, 500))]


@pytest.mark.parametrize("shape", [(4, 5), (20, 500), (5, 4, True)])
def test_every_point_of_the_drawn_line_fits_as_well(shape):
    lab = random_results(*shape).lab
    (lines,) = part_of(exact.no_inverse(lab), RowLines)
    ((first, second),) = lines.normals
    x = lab.sample.block(slice(None))
    scaled = np.column_stack([np.ones(len(x)), (x - x.mean(0)) / x.std(0, ddof=1)])
    pair = [1 + int(name.rsplit("x", 1)[1]) for name in lines.axis_names]
    left = lab.sample.y - scaled[:, pair] @ (lines.best + 5 * np.array([second, -first]))
    others = np.delete(scaled, pair, axis=1)
    least_misses = lab.sample.y - scaled @ np.linalg.lstsq(scaled, lab.sample.y)[0]
    np.testing.assert_allclose(left - others @ np.linalg.lstsq(others, left)[0], least_misses, atol=1e-9)


def test_a_penalised_answer_is_not_drawn_as_least_squares():
    lab = random_results(4, 5, penalty=Penalty(PenaltyKind.LASSO, 0.01)).lab
    assert not part_of(exact.no_inverse(lab), RowLines)
    assert "has an inverse" not in " ".join(part_of(exact.pseudo_inverse(lab), str))


@pytest.mark.parametrize(("shape", "is_cut"), [((4, 5), False), ((6, 5), False), ((20, 500), True)])
def test_a_small_matrix_is_written_whole(shape, is_cut):
    lab = random_results(*shape).lab
    for chapter in (exact.model, exact.slope, exact.zero_slope):
        assert any("dots" in formula.latex for formula in part_of(chapter(lab), Formula)) == is_cut
