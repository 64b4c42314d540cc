"""Advice is tried before it is given: what each fix of the model would do to the error on new rows."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from linreg_gui.base.arrays import Mask
from linreg_gui.base.notices import Fix, Refusal
from linreg_gui.base.progress import checkpoint
from linreg_gui.fitting.conclusions.checks import checklist
from linreg_gui.fitting.conclusions.family_offers import rows_below_zero
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.conclusions.suggestions import coded_columns
from linreg_gui.fitting.estimators.contest import Rank, contest
from linreg_gui.fitting.estimators.entry import fit
from linreg_gui.fitting.sample import Sample
from linreg_gui.project.fixes import USE_POISSON, AddColumn, AsCategories, SpecEdit
from linreg_gui.project.model import Model
from linreg_gui.project.project import Project

# A gain that matters shows in a part of a large table.
_MOST_ROWS, _MOST_CELLS, _FEWEST_ROWS_PER_TERM = 20_000, 1_000_000, 10
_MOST_CODED_COLUMNS = 2
# As shares of the error: a change that is worth acting on if it is clear, and one that is even if it is not.
_NOTABLE_CHANGE, _LARGE_CHANGE = 0.02, 0.1
# Most of a chance's error is the luck of each row, which no model removes.
_NOTABLE_CHANGE_OF_CHANCE = 0.01


@dataclass(frozen=True)
class Trial:
    change: float
    """In the error on new rows, as a share of it: −0.2 is a fifth less."""
    median_change: float
    is_clear: bool
    """Whether the change is more than chance."""
    notable_change: float = _NOTABLE_CHANGE

    @property
    def helps(self) -> bool:
        return self.change < 0 and self._matters

    @property
    def helps_throughout(self) -> bool:
        """By more than a few wild rows could account for."""
        return self.is_clear and self.change < -_LARGE_CHANGE

    @property
    def harms(self) -> bool:
        return self.change > 0 and self._matters

    @property
    def _matters(self) -> bool:
        return abs(self.change) > (self.notable_change if self.is_clear else _LARGE_CHANGE)


@dataclass(frozen=True)
class Trials:
    by_change: dict[Hashable, Trial]
    """By what a fix does, since its words differ with the language."""
    coded_keys: tuple[int, ...]


_TRIED: WeakKeyDictionary[Sample, Trials] = WeakKeyDictionary()


def try_fixes(fitted: Fitted) -> None:
    """For an exact fit. It refits, so it is not for the window's thread. The trials are kept with the sample."""
    if is_tried(fitted):
        return
    sample = fitted.sample
    coded_keys = tuple(feature.key for feature in coded_columns(fitted)[:_MOST_CODED_COLUMNS])
    trials = {}
    for change, fix in _fixes_by_change(fitted, coded_keys).items():
        checkpoint()
        with suppress(Refusal, MemoryError):
            if trial := _trial(fitted, fix):
                trials[change] = trial
    _TRIED[sample] = Trials(trials, coded_keys)


def is_tried(fitted: Fitted) -> bool:
    return fitted.sample in _TRIED


def is_quick_to_try(fitted: Fitted) -> bool:
    """A large table, a penalty or a search makes each trial many fits."""
    sample = fitted.sample
    is_small = len(sample.table) <= _MOST_ROWS and len(sample) * sample.terms.unknowns <= _MOST_CELLS
    return is_small and sample.spec.has_tests


def trial_of(fitted: Fitted, fix: Fix) -> Trial | None:
    """None until it has been tried, and for a fix that can't be."""
    trials = _TRIED.get(fitted.sample)
    return trials.by_change.get(_change_by(fix, fitted.sample)) if trials else None


def tried_fixes(fitted: Fitted) -> list[tuple[Fix, Trial]]:
    """The one that helps most first."""
    if (trials := _TRIED.get(fitted.sample)) is None:
        return []
    fixes = _fixes_by_change(fitted, trials.coded_keys)
    tried = [(fix, trials.by_change[change]) for change, fix in fixes.items() if change in trials.by_change]
    return sorted(tried, key=lambda pair: pair[1].change)


def awaits_trial(fitted: Fitted, fix: Fix) -> bool:
    return not is_tried(fitted) and _change_by(fix, fitted.sample) is not None


def _fixes_by_change(fitted: Fitted, coded_keys: tuple[int, ...]) -> dict[Hashable, Fix]:
    sample = fitted.sample
    fixes = [fix for outcome in checklist(fitted) if outcome.finding.fired for fix in outcome.finding.fixes]
    fixes += [AsCategories(key, sample.table.names[key]) for key in coded_keys]
    if rows_below_zero(fitted):
        fixes.append(USE_POISSON)
    return {change: fix for fix in fixes if (change := _change_by(fix, sample)) is not None}


def _change_by(fix: Fix, sample: Sample) -> Hashable:
    """The same for two fixes that give the same model. None for a fix that leaves the equation as it is."""
    if isinstance(fix, AddColumn) and fix.is_feature:
        return fix.formula
    if not isinstance(fix, SpecEdit):
        return None
    old, new = sample.spec, fix.edited(sample.spec, sample.table)
    change = new.terms, new.family, new.categories
    return None if change == (old.terms, old.family, old.categories) else change


def _trial(fitted: Fitted, fix: Fix) -> Trial | None:
    sample = fitted.sample
    project = Project(sample.table, (Model(sample.spec),))
    if isinstance(fix, SpecEdit):
        project = project.with_spec(fix.edited(sample.spec, sample.table))
    elif isinstance(fix, AddColumn):
        project = fix.edited(project)
    old, new = contest([fitted, fit(project.spec, project.table, _part_to_try(sample))], fitted).contenders
    if Rank.APART in (old.rank, new.rank) or not old.error:
        return None
    change, is_clear = new.error / old.error - 1, Rank.WORSE in (old.rank, new.rank)
    if sample.family.predicts_a_chance:
        # Its median miss rewards whatever pushes it to 0 or 1, and so is not told.
        return Trial(change, 0.0, is_clear, _NOTABLE_CHANGE_OF_CHANCE)
    return Trial(change, new.median / old.median - 1 if old.median else 0.0, is_clear)


def _part_to_try(sample: Sample) -> Mask | None:
    """None for all the rows."""
    unknowns = sample.terms.unknowns
    most = max(min(_MOST_ROWS, _MOST_CELLS // unknowns), _FEWEST_ROWS_PER_TERM * unknowns)
    if len(sample) <= most:
        return None
    part = np.zeros(len(sample.table), dtype=bool)
    part[sample.rows[sample.spread_rows(most)]] = True
    return part
