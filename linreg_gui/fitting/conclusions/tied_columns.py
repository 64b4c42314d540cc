"""Features that the file calculates from other features, so that none can change while the rest stay equal."""

from collections.abc import Collection

from linreg_gui.fitting.sample import Sample
from linreg_gui.project.calculated import Calculation, Way, calculations_in


def ties_in(sample: Sample) -> list[Calculation]:
    """A mere copy in other units is left to the notice that their effects can't be separated."""
    features = sample.terms.features
    if len(features) < 2:
        return []
    return [
        calculation
        for calculation in calculations_in(sample.table)
        if calculation.way in (Way.TERM, Way.LOGARITHM) and features.keys() >= {calculation.key, *calculation.sources}
    ]


def tied_keys(sample: Sample) -> set[int]:
    return {key for tie in ties_in(sample) for key in (tie.key, *tie.sources)}


def overlap_by_design(sample: Sample, keys: Collection[int]) -> bool:
    """Whether these are only some columns and what is calculated from them, as x, x² and x³ are."""
    ties = ties_in(sample)
    for tie in ties:
        kin = {*tie.sources, *(other.key for other in ties if set(other.sources) <= set(tie.sources))}
        if len(keys) > 1 and kin.issuperset(keys):
            return True
    return False
