"""The model for one row of a spreadsheet, from the cells that hold its inputs."""

import math
from abc import ABC, abstractmethod

from linreg_gui.base import numerals
from linreg_gui.data.formats import Kind
from linreg_gui.data.parsing.dates import read_date
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.project.formulas.parsing import quoted
from linreg_gui.wording.families import family_words


def level_number(level: str, kind: Kind) -> float:
    """For a category of numbers or of dates."""
    return read_date(level)[0] if kind == Kind.DATE else float(level)


def computed_features(sample: Sample) -> list[Feature]:
    return [feature for feature in sample.terms.features.values() if feature.key in sample.inputs.formulas]


class RowFormulas(ABC):
    """How the terms' printers reach the row. A subclass says where the inputs are."""

    def __init__(self, sample: Sample) -> None:
        self.sample, self.formulas = sample, sample.inputs.formulas

    @abstractmethod
    def given(self, key: int) -> str:
        """An input's value."""

    @abstractmethod
    def has_level(self, key: int, level: str) -> str:
        """1 if an input has this level, and 0 if not."""

    def number(self, value: float) -> str:
        return numerals.plain(value)

    def call(self, function: str, *arguments: str) -> str:
        return f"{function}({','.join(arguments)})"

    def computed(self, key: int) -> str:
        return str(self.formulas[key].excel(_Unheld(self)))

    def unheld(self, key: int) -> str:
        return self.computed(key) if key in self.formulas else self.given(key)

    def value(self, key: int) -> str:
        if limits := self.sample.terms.limits.get(key):
            return self.call("MEDIAN", self.number(limits[0]), self.unheld(key), self.number(limits[1]))
        return self.unheld(key)

    def is_level(self, key: int, place: int) -> str:
        inputs, level = self.sample.inputs, self.sample.terms.features[key].levels[place]
        if key not in inputs.formulas:
            return self.has_level(key, level)
        if inputs.kinds[key] == Kind.TEXT:
            return self.call("IF", f'{self.computed(key)}&""={self.text(key, level)}', "1", "0")
        number = self.number(level_number(level, inputs.kinds[key]))
        return self.call("IF", f"1*{self.computed(key)}={number}", "1", "0")

    def text(self, key: int, level: str) -> str:
        return quoted(level)

    def computed_test(self, feature: Feature) -> str:
        """1 if a computed feature has a value that the model can take."""
        if feature.levels:
            return "(" + "+".join(self.is_level(feature.key, at) for at in range(len(feature.levels))) + ")"
        return f"ISNUMBER(1*{self.computed(feature.key)})"

    def in_units(self, eta: str, smearing: float | None = None) -> str:
        prediction = family_words(self.sample).as_excel(eta, self.number(smearing or 1), self.call)
        least = self.sample.least_prediction
        return self.call("MAX", self.number(least), prediction) if math.isfinite(least) else prediction


class _Unheld:
    """The row as a column's formula sees it."""

    def __init__(self, row: RowFormulas) -> None:
        self._row = row

    def value(self, key: int) -> str:
        return self._row.unheld(key)

    def is_level(self, key: int, place: int) -> str:
        return self._row.is_level(key, place)

    def number(self, value: float) -> str:
        return self._row.number(value)

    def call(self, function: str, *arguments: str) -> str:
        return self._row.call(function, *arguments)
