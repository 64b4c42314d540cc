"""What a run is called: alone, and among others from which it must be told apart."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.model.families import FAMILIES
from linreg_gui.model.run import SolverSettings, StopRule
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.model.solvers import ITERATIVE
from linreg_gui.project.model import KeptRun
from linreg_gui.project.spec import Spec

SCALING_NAMES = {
    ScalingKind.STANDARD: later("Standard"),
    ScalingKind.RANGE: later("Range"),
    ScalingKind.NONE: later("Unscaled"),
}
JOINT = " · "
# Numbers get more digits only where fewer would make two runs read alike.
_DIGITS = (3, 4, 6, 9, 17)
_MOST_START_VALUES = 3


@dataclass(frozen=True)
class _Setting:
    chosen: Callable[[SolverSettings], Any]
    """None for the default."""
    words: Callable[[Any, int], str]
    """For a chosen value, to so many digits."""
    default_words: str


def start_text(start: Sequence[float], digits: int = 3) -> str:
    values = [numerals.rounded(value, digits) for value in start[:_MOST_START_VALUES]]
    if len(start) > _MOST_START_VALUES:
        values.append("…")
    return "(" + "; ".join(values) + ")"


def _start_words(start: Sequence[float], digits: int) -> str:
    if digits == _DIGITS[0]:
        return tr("moved start")
    return tr("from {start}", start=start_text(start, digits - 1))


_SETTINGS = (
    _Setting(
        lambda settings: None if settings.scaling == ScalingKind.STANDARD else settings.scaling,
        lambda scaling, _: tr(SCALING_NAMES[scaling]),
        SCALING_NAMES[ScalingKind.STANDARD],
    ),
    _Setting(
        lambda settings: settings.rate, lambda rate, digits: "α " + numerals.rounded(rate, digits), later("automatic α")
    ),
    _Setting(
        lambda settings: settings.carry,
        lambda carry, digits: carry_text(carry, digits),
        later("automatic β"),
    ),
    _Setting(lambda settings: settings.start if any(settings.start) else None, _start_words, later("from zero")),
    _Setting(lambda settings: settings.limit, lambda limit, _: "≤ " + numerals.whole(limit), later("automatic limit")),
    _Setting(
        lambda settings: settings.threshold if settings.stop == StopRule.STEP else None,
        lambda threshold, digits: "Δθ < " + numerals.rounded(threshold, digits),
        later("until accurate"),
    ),
)


def carry_number(carry: float, digits: int = 3) -> str:
    """A β just below 1 must not read as 1, which never settles."""
    if carry < 1:
        digits = next((more for more in range(digits, _DIGITS[-1]) if round(carry, more) < 1), digits)
    return numerals.rounded(carry, digits)


def carry_text(carry: float, digits: int = 3) -> str:
    return "β " + carry_number(carry, digits)


def solver_name(solver: str, spec: Spec | None = None) -> str:
    """The exact solver's name depends on the model, since only a line without lasso has a normal equation."""
    if solver in ITERATIVE:
        return tr(ITERATIVE[solver].title)
    if spec and spec.is_lasso:
        return tr("Exact lasso")
    return tr("Exact answer") if has_no_formula(spec) else tr("Normal equation")


def has_no_formula(spec: Spec | None) -> bool:
    return spec is not None and not FAMILIES[spec.family].is_quadratic


def full_name(kept: KeptRun, spec: Spec | None = None) -> str:
    """The user's name for it, or the solver with whatever differs from the defaults."""
    parts = [solver_name(kept.settings.solver, spec)]
    for setting in _SETTINGS:
        if (value := setting.chosen(kept.settings)) is not None:
            parts.append(setting.words(value, _DIGITS[0]))
    return kept.name or JOINT.join(parts)


def telling_names(runs: Iterable[KeptRun], spec: Spec | None = None) -> dict[int, str]:
    """By id: only what tells each run from the others, with the most telling first. No two are alike."""
    runs = list(runs)
    descents = [kept.settings for kept in runs if not kept.settings.is_exact]
    digits = {setting: _digits_needed(setting, descents) for setting in _SETTINGS}
    names = {}
    for kept in runs:
        if kept.name or kept.settings.is_exact:
            names[kept.id] = full_name(kept, spec)
        else:
            names[kept.id] = JOINT.join(_telling_parts(kept.settings, descents, digits))
    uses = Counter(names.values())
    return {run_id: name if uses[name] == 1 else f"{name} #{run_id}" for run_id, name in names.items()}


def _digits_needed(setting: _Setting, descents: Sequence[SolverSettings]) -> int:
    values = {setting.chosen(settings) for settings in descents} - {None}
    enough = (digits for digits in _DIGITS if len({setting.words(value, digits) for value in values}) == len(values))
    return next(enough, _DIGITS[0])


def _varies(setting: _Setting, among: Sequence[SolverSettings]) -> bool:
    return len({setting.chosen(settings) for settings in among}) > 1


def _telling_parts(
    settings: SolverSettings, descents: Sequence[SolverSettings], digits: dict[_Setting, int]
) -> list[str]:
    same_solver = [other for other in descents if other.solver == settings.solver]
    parts = [
        setting.words(value, digits[setting])
        for setting in _SETTINGS
        if (value := setting.chosen(settings)) is not None and _varies(setting, descents)
    ]
    solver = solver_name(settings.solver)
    if len(same_solver) == 1:
        return [solver, *parts]
    if len(same_solver) < len(descents):
        return [*parts, solver]
    if parts:
        return parts
    defaults = [tr(setting.default_words) for setting in _SETTINGS if _varies(setting, descents)]
    return defaults if len(defaults) == 1 else [tr("default settings")]
