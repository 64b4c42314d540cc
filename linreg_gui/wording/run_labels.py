"""The few words at the end of a run's curve."""

from collections.abc import Sequence

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr, trn
from linreg_gui.base.phrases import later
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.lab.false_stops import SHORT_SHARE, has_yardstick
from linreg_gui.model.run import DESCENT, Ending, Run, Status
from linreg_gui.wording.run_fixes import came_close, has_too_small_rate
from linreg_gui.wording.run_names import JOINT
from linreg_gui.wording.runs import time_text

# From this share of the stable rate on, each step undoes most of the last one across the valley.
_ZIGZAG_SHARE = 0.92
_UNFINISHED = {
    None: later("{amount} so far"),
    Ending.LIMIT: later("unfinished after {amount}"),
    Ending.STEP: later("stopped after {amount}"),
    Ending.STALLED: later("stuck after {amount}"),
    Ending.USER: later("unfinished after {amount}"),
    Ending.UNSUITED: later("can't do lasso"),
    Ending.SWINGING: later("still swinging after {amount}"),
    Ending.NO_MINIMUM: later("ended after {amount}"),
}


def count_text(count: int, in_passes: bool) -> str:
    if in_passes:
        return trn("{count} pass", "{count} passes", count)
    return trn("{count} step", "{count} steps", count)


def split_time_text(seconds: float, shared: float) -> str:
    """Where all runs begin with the same long wait, only what follows it tells them apart."""
    if shared:
        return f"{time_text(shared)} + {time_text(seconds - shared)}"
    return time_text(seconds)


def exact_work_text(passes: float, in_passes: bool) -> str:
    return tr("the work of {amount}", amount=count_text(round(passes), in_passes))


def close_enough_text(lab: Lab) -> str:
    if has_yardstick(lab):
        return tr("Below this line: within {share} of the minimum", share=numerals.percent(SHORT_SHARE))
    return tr("Below this line: predictions are off by under {share} of the SD", share=numerals.percent(SHORT_SHARE))


def ending_text(run: Run, amount: str, name: str, among: Sequence[Run] = ()) -> str:
    """What follows `name`. `amount` is how far it went, in the unit of the axis."""
    if run.status == Status.DIVERGED:
        outcome = tr("diverged")
    elif run.is_finished:
        outcome = amount
    elif came_close(run):
        outcome = tr("close, but unfinished after {amount}", amount=amount)
    else:
        outcome = tr(_UNFINISHED[run.reason], amount=amount)
    # A rate that all the runs share explains no difference between them.
    share_a_rate = len(among) > 1 and len({other.settings.rate for other in among}) == 1
    if share_a_rate and not run.has_overshot:
        return outcome
    remark = _about_the_rate(run, follows_the_rate=name.startswith("α ") and JOINT not in name)
    return tr(remark, outcome=outcome) if remark else outcome


def _about_the_rate(run: Run, follows_the_rate: bool) -> str:
    """After any other setting, a bare "too small" would seem to be about that."""
    rate, stable = run.settings.rate, run.stable_rate
    if rate is None or stable is None:
        return ""
    if run.has_overshot and (rate > stable or not run.is_on_quadratic_cost):
        return later("too large, {outcome}") if follows_the_rate else later("α too large, {outcome}")
    if has_too_small_rate(run):
        return later("too small, {outcome}") if follows_the_rate else later("α too small, {outcome}")
    if run.settings.solver == DESCENT and rate > _ZIGZAG_SHARE * stable:
        return later("zigzags, {outcome}")
    return ""


def moment_text(count: int, in_passes: bool) -> str:
    words = later("Pass {count}") if in_passes else later("Step {count}")
    return tr(words, count=numerals.whole(count))
