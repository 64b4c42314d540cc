"""The full inference: the coefficients, the fit, and the analysis of variance."""

from linreg_gui.base.i18n import tr
from linreg_gui.fitting.conclusions.findings import NO_DEGREES_OF_FREEDOM, PERFECT_FIT
from linreg_gui.fitting.results import Results
from linreg_gui.wording.coefficients import coefficient_listing
from linreg_gui.wording.method import about_the_errors
from linreg_gui.wording.runs import likelihood_method
from linreg_gui.wording.sections.base import Section, Tone, paragraph
from linreg_gui.wording.tables import anova_listing, fit_listing


def statistics_section(results: Results, with_classical: bool = False) -> Section:
    return Section(
        tr("Statistics"),
        {
            "errors": paragraph(about_the_errors(results.exact)),
            "coefficients": coefficient_listing(results, with_classical),
            "fit": fit_listing(results),
            "anova": anova_listing(results.fitted),
            "remark": paragraph(*_remarks(results), tone=Tone.MUTED),
        },
    )


def _remarks(results: Results) -> list[str]:
    if results.fitted.inference is None:
        return [tr("The selected run is unfinished, so it has no standard errors or tests. Select the exact run.")]
    untestable = [
        notice.text for notice in results.fitted.notices if notice.kind in (PERFECT_FIT, NO_DEGREES_OF_FREEDOM)
    ]
    if method := likelihood_method(results.lab):
        return [*untestable, tr("Exact method: {method}.", method=method)]
    return untestable
