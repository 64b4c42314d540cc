"""A family that is added as the architecture says is spoken of truly."""

import numpy as np

from linreg_gui.model.families import FAMILIES
from linreg_gui.model.families.base import Family
from linreg_gui.wording.families import WORDS, FamilyWords
from linreg_gui.wording.sections.explain import all_sentences
from tests.helpers import as_csv, results_of


class Root(Family):
    name, fits_target_units = "root", False

    def response(self, target):
        return np.sqrt(target)

    def inverse_link(self, eta):
        return eta**2


class RootWords(FamilyWords):
    def on_fit_scale(self, name):
        return f"√({name})"


def test_an_effect_on_another_scale_is_not_told_as_an_amount_of_the_target(monkeypatch):
    monkeypatch.setitem(FAMILIES, Root.name, Root())
    monkeypatch.setitem(WORDS, Root.name, RootWords())
    rng = np.random.default_rng(0)
    width = rng.uniform(1, 9, 40)
    price = (5 + 1.25 * width + rng.normal(0, 0.001, 40)) ** 2
    results = results_of(as_csv(**{"Width": width, "Price ($)": price}), family=Root.name)
    assert "As Width rises by 1, √(Price ($)) tends to be 1.25 higher." in " ".join(all_sentences(results))
