"""The whole result in short, with which the workbook opens. The report has its parts as chapters."""

import math

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.data.formats import Kind
from linreg_gui.data.units import PLAIN
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.estimators.trials import is_quick_to_try, try_fixes
from linreg_gui.fitting.results import Results
from linreg_gui.wording.advice import advice_lines
from linreg_gui.wording.amounts import target_gap
from linreg_gui.wording.equation import equation_text
from linreg_gui.wording.fit_figures import r2_name, r2_number
from linreg_gui.wording.hand_over import question, row_facts, source_facts, warnings_of
from linreg_gui.wording.method import about_the_choices, about_the_errors
from linreg_gui.wording.runs import about_whose_conclusions, verdict
from linreg_gui.wording.sections.base import KeyFigure, Section, Text, Tone, bullets, lines, paragraph, with_short_names
from linreg_gui.wording.sections.explain import in_plain_words


def summary_section(results: Results, most_terms: int, most_columns: int | None = None) -> Section:
    lab, exact = results.lab, results.exact
    if is_quick_to_try(exact):
        try_fixes(exact)
    names = results.sample.table.short_names
    words = with_short_names(in_plain_words(exact, most_columns), names)
    warnings = lines(*warnings_of(results), *advice_lines(exact), about_the_errors(exact))
    whose = paragraph(*about_whose_conclusions(lab.run))
    the_verdict = {
        "whose": whose,
        "verdict": words.parts["verdict"],
        "r2": KeyFigure(r2_name(exact), exact.r2, r2_number(exact)),
        "error": _error_on_new_rows(exact),
    }
    equation = paragraph(equation_text(results.fitted, most=most_terms), tone=Tone.EQUATION)
    return Section(
        results.project.report.title or question(results.sample),
        {
            "source": paragraph(" · ".join(source_facts(results)), tone=Tone.MUTED),
            "note": lines(*results.project.report.note.splitlines()),
            "unfinished": unfinished_warning(results),
            "verdict": Section(tr("Verdict"), the_verdict),
            "equation": Section(tr("Equation"), {"equation": equation, "choices": lines(*about_the_choices(exact))}),
            "effects": Section(
                tr("What matters most"), {"whose": whose, "words": words.only("fit", "columns", "search")}
            ),
            "warnings": Section(tr("Warnings and checks"), {"all": with_short_names(warnings, names)}),
            "rows": Section(tr("Rows"), {"facts": bullets(*row_facts(results))}),
        },
    )


def unfinished_warning(results: Results) -> Text | None:
    lab = results.lab
    return None if lab.run.is_finished else paragraph(verdict(lab, lab.run), tone=Tone.WARNING)


def _error_on_new_rows(fitted: Fitted) -> KeyFigure | None:
    sample, error, ranking = fitted.sample, fitted.analysis.validation.error, fitted.analysis.ranking
    if ranking and math.isfinite(ranking.auc):
        return KeyFigure(tr("AUC on new rows"), ranking.auc, numerals.fixed(ranking.auc, 3, grouped=False))
    if not math.isfinite(error):
        return None
    # Two dates differ by a number of days, which is no date.
    unit = PLAIN if sample.target.kind == Kind.DATE else sample.target_unit
    return KeyFigure(tr("Error on new rows"), error, target_gap(sample, error), unit)
