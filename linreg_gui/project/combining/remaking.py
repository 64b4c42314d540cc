"""The steps after which the rows are other rows: a summary, and a reshaping of a combined table."""

from dataclasses import replace

from linreg_gui.data.reading.reshaping import reshaped
from linreg_gui.data.reading.source import Step
from linreg_gui.data.table import Table
from linreg_gui.project.combining.steps import Summary, TableStep
from linreg_gui.project.combining.summary import summarised


def remade(step: TableStep) -> tuple[Table, TableStep]:
    """What the step makes of its table, and the step with what it has to say."""
    if isinstance(step.action, Step):
        return reshaped(step.table, step.action), step
    assert isinstance(step.action, Summary)
    table, notices = summarised(step.table, step.action)
    return table, replace(step, notices=tuple(notices))
