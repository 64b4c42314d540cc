from types import SimpleNamespace

import numpy as np
import pytest

from linreg_gui.fitting.lab.pacing import pace
from linreg_gui.model.history import History
from linreg_gui.model.run import SolverSettings
from tests.helpers import as_csv, flats, results_of


def test_a_replay_spends_its_time_where_the_cost_changes():
    run = results_of(as_csv(**flats()), settings=SolverSettings("gd", rate=0.01)).lab.run
    stops, moments = pace([run], logarithmic=False)
    assert (moments[0], moments[-1]) == (0, pytest.approx(1)) and (np.diff(moments) > 0).all()
    assert np.interp(run.iterations / 5, stops, moments) > 0.7


def test_a_run_that_starts_at_an_endless_cost_is_replayed_to_its_end():
    history = History(np.arange(3), np.zeros(3), np.full(3, np.inf), np.zeros((3, 1)))
    stops, shares = pace([SimpleNamespace(history=history)], logarithmic=False)
    assert stops.tolist() == [0, 1, 2] and shares[0] == 0 < shares[1] < shares[2] == 1
