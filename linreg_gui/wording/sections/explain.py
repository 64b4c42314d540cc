"""What does the model say?"""

from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.notices import Fix
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.conclusions.suggestions import suggestions
from linreg_gui.fitting.estimators.trials import trial_of
from linreg_gui.fitting.results import Results
from linreg_gui.project.fixes import UseFamily
from linreg_gui.wording.advice import about_the_fixes
from linreg_gui.wording.charts.base import Picture
from linreg_gui.wording.charts.effects import EFFECTS
from linreg_gui.wording.explanation import about_the_columns, about_the_fit
from linreg_gui.wording.groups import about_the_groups
from linreg_gui.wording.method import about_the_choices, about_the_errors
from linreg_gui.wording.runs import about_whose_conclusions
from linreg_gui.wording.searches import about_the_search
from linreg_gui.wording.sections.base import Message, Messages, Section, Text, Tone, bullets, lines, paragraph
from linreg_gui.wording.verdict import doubts, importances, verdict_sentences

_MOST_DOUBTS, _MOST_SUGGESTIONS = 2, 2


def explain_section(results: Results) -> Section:
    fitted = results.exact
    trust = Section(tr("How far to trust it"), {"messages": _messages(results), "method": _method(fitted)})
    return Section(tr("Explain"), {"words": in_plain_words(fitted), "effects": effects_picture(fitted), "trust": trust})


def in_plain_words(fitted: Fitted, most_columns: int | None = None) -> Section:
    return Section(
        "",
        {
            "verdict": paragraph(*verdict_sentences(fitted), tone=Tone.STRONG),
            "fit": paragraph(*about_the_fit(fitted)),
            "columns": bullets(*about_the_columns(fitted)[:most_columns]),
            "search": Section(tr("What the search found"), {"changes": bullets(*about_the_search(fitted))}),
        },
    )


def effects_picture(fitted: Fitted) -> Picture | None:
    """One column alone has no ranking."""
    return EFFECTS.picture(fitted) if len(importances(fitted)) > 1 else None


def conclusions(fitted: Fitted) -> list[str]:
    """All the plain sentences, in reading order."""
    return [*in_plain_words(fitted).sentences(), *_method(fitted).sentences]


def all_sentences(results: Results) -> list[str]:
    """For the command line, which has no pages."""
    said = [*about_whose_conclusions(results.lab.run), *conclusions(results.exact)]
    if results.groups:
        said += about_the_groups(results.sample, results.groups)
    return said


def _method(fitted: Fitted) -> Text:
    return lines(about_the_errors(fitted), *about_the_choices(fitted))


def _messages(results: Results) -> Messages:
    warnings = [Message(doubt.headline, True, doubt.fixes) for doubt in doubts(results)[:_MOST_DOUBTS]]
    hints = [
        Message(sentences([text, *about_the_fixes(results.exact, [fix])]), False, [fix])
        for text, fix in suggestions(results.exact)[:_MOST_SUGGESTIONS]
        if not _is_worse_family(results.exact, fix)
    ]
    return Messages([*warnings, *hints])


def _is_worse_family(fitted: Fitted, fix: Fix) -> bool:
    trial = trial_of(fitted, fix)
    return isinstance(fix, UseFamily) and trial is not None and trial.harms
