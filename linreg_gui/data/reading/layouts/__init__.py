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
LAYOUT_RULES = instances_in(__name__, LayoutRule, "beside", "forecasts", "turned", "groups")


def laid_out(table: Table, title: str, options: ReadOptions) -> tuple[Table, list[Notice], tuple[Step, ...]]:
    """First what is sure, then the user's own steps, and then the questions that are left."""
    notices, steps, doubts = [], [], []
    for rule in LAYOUT_RULES:
        checkpoint()
        if rule.notice.code in options.declined or not (proposal := rule.propose(table, title)):
            continue
        if not proposal.is_sure:
            doubts.append((rule, proposal))
            continue
        with suppress(Refusal):
            table = reshaped(table, proposal.step)
            steps.append(proposal.step)
            # Rows that are left out have a notice of their own.
            if rule.notice.words:
                notices.append(_notice(rule, proposal))
    for step in options.steps:
        try:
            table = reshaped(table, step)
            steps.append(step)
        except Refusal:
            notices.append(STEP_SKIPPED(step=tr(STEP_NAMES[step.kind])))
    return table, notices + _questions(doubts, table, title, is_reshaped=bool(steps)), tuple(steps)


def _questions(doubts: list[tuple[LayoutRule, Proposal]], table: Table, title: str, is_reshaped: bool) -> list[Notice]:
    """A reshaping may have settled a doubt, or changed it."""
    questions = []
    for rule, earlier in doubts:
        if proposal := rule.propose(table, title) if is_reshaped else earlier:
            questions.append(_notice(rule, replace(proposal, is_sure=False)))
    return questions


def _notice(rule: LayoutRule, proposal: Proposal) -> Notice:
    step = proposal.step
    return rule.notice(
        is_asked=not proposal.is_sure,
        step=step.kind.value,
        names=list(step.columns),
        title=step.title,
        **proposal.facts,
    )
