"""The rules for a table's layout, in the order in which they are tried."""

from contextlib import suppress
from dataclasses import replace

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Notice, NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.base.progress import checkpoint
from linreg_gui.base.registry import instances_in
from linreg_gui.data.reading.layouts.base import LayoutRule, Proposal
from linreg_gui.data.reading.reshaping import STEP_NAMES, reshaped
from linreg_gui.data.reading.source import ReadOptions, Step
from linreg_gui.data.table import Table

STEP_SKIPPED = NoticeKind(
    "step_skipped", Severity.WARNING, later("“{step}” no longer fits the file, and was not applied again.")
)
LAYOUT_RULES = instances_in(__name__, LayoutRule, "beside", "turned", "groups")


def laid_out(table: Table, title: str, options: ReadOptions) -> tuple[Table, list[Notice], tuple[Step, ...]]:
    """First what is sure, then the user's own steps, and then the questions that are left."""
    rules, notices, steps = [rule for rule in LAYOUT_RULES if rule.notice.code not in options.declined], [], []
    doubts = []
    for rule in rules:
        checkpoint()
        if (found := rule.propose(table, title)) and found.is_sure:
            with suppress(Refusal):
                table = reshaped(table, found.step)
                steps.append(found.step)
                # Rows that are left out have a notice of their own.
                notices += [_notice(rule, found)] if rule.notice.words else []
        elif found:
            doubts.append((rule, found))
    for step in options.steps:
        try:
            table = reshaped(table, step)
            steps.append(step)
        except Refusal:
            notices.append(STEP_SKIPPED(step=tr(STEP_NAMES[step.kind])))
    asked = ((rule, rule.propose(table, title) if steps else found) for rule, found in doubts)
    return (
        table,
        notices + [_notice(rule, replace(found, is_sure=False)) for rule, found in asked if found],
        tuple(steps),
    )


def _notice(rule: LayoutRule, found: Proposal) -> Notice:
    step = found.step
    return rule.notice(
        is_asked=not found.is_sure, step=step.kind.value, names=list(step.columns), title=step.title, **found.facts
    )
