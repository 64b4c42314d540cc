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
from linreg_gui.wording.column_rows import ColumnRow, about_the_pictures
from linreg_gui.wording.explanation import (
    about_columns_together,
    about_its_strength,
    about_reading_effects,
    about_the_columns,
    about_the_fit,
    about_the_undescribed,
)
from linreg_gui.wording.groups import about_the_groups
from linreg_gui.wording.method import about_the_choices, about_the_errors
from linreg_gui.wording.runs import about_whose_conclusions
from linreg_gui.wording.searches import about_the_search
from linreg_gui.wording.sections.base import Message, Messages, Section, Text, Tone, bullets, lines, paragraph
from linreg_gui.wording.verdict import doubts, verdict_sentences

_MOST_DOUBTS, _MOST_SUGGESTIONS = 2, 2
MOST_PICTURES = 6
"""In a copy or a report, which can't be scrolled."""


def explain_section(results: Results, rows: list[ColumnRow]) -> Section:
    fitted = results.exact
    doubt, others = _messages(results)
    pictures = [row.effect.picture() for row in rows[:MOST_PICTURES] if row.effect]
    words: dict[str, Text | Section] = {
        "fit": paragraph(*about_its_strength(fitted)),
        "together": lines(*about_columns_together(fitted), *about_the_undescribed(fitted)),
        "method": _method(fitted),
        "search": _search_section(fitted),
    }
    return Section(
        tr("Explain"),
        {
            "verdict": paragraph(*verdict_sentences(fitted), tone=Tone.STRONG),
            "doubt": doubt,
            "key": paragraph(*about_reading_effects(fitted), *about_the_pictures(fitted, rows), tone=Tone.MUTED),
            "columns": bullets(*(row.sentence for row in rows)),
            "pictures": Section("", {str(place): picture for place, picture in enumerate(pictures)}),
            "trust": Section(tr("How far to trust it"), {"messages": others, "words": Section("", words)}),
        },
    )


def figures_section(fitted: Fitted) -> Section:
    return Section(tr("The figures in full"), {"columns": bullets(*about_the_columns(fitted))})


def in_plain_words(fitted: Fitted, most_columns: int | None = None) -> Section:
    return Section(
        "",
        {
            "verdict": paragraph(*verdict_sentences(fitted), tone=Tone.STRONG),
            "fit": paragraph(*about_the_fit(fitted)),
            "columns": bullets(*about_the_columns(fitted)[:most_columns]),
            "search": _search_section(fitted),
        },
    )


def effects_picture(fitted: Fitted) -> Picture | None:
    return EFFECTS.picture(fitted) if EFFECTS.applies(fitted) else None


def conclusions(fitted: Fitted) -> list[str]:
    """All the plain sentences, in reading order."""
    return [*in_plain_words(fitted).sentences(), *_method(fitted).sentences]


def all_sentences(results: Results) -> list[str]:
    """For the command line, which has no pages."""
    said = [*about_whose_conclusions(results.lab.run), *conclusions(results.exact)]
    if results.groups:
        said += about_the_groups(results.sample, results.groups)
    return said


def _search_section(fitted: Fitted) -> Section:
    return Section(tr("What the search found"), {"changes": bullets(*about_the_search(fitted))})


def _method(fitted: Fitted) -> Text:
    return lines(about_the_errors(fitted), *about_the_choices(fitted))


def _messages(results: Results) -> tuple[Messages, Messages]:
    """The most serious doubt, and the rest."""
    warnings = [Message(doubt.headline, True, doubt.fixes) for doubt in doubts(results)[:_MOST_DOUBTS]]
    hints = [
        Message(sentences([text, *about_the_fixes(results.exact, [fix])]), False, [fix])
        for text, fix in suggestions(results.exact)[:_MOST_SUGGESTIONS]
        if not _is_worse_family(results.exact, fix)
    ]
    return Messages(warnings[:1]), Messages([*warnings[1:], *hints])


def _is_worse_family(fitted: Fitted, fix: Fix) -> bool:
    trial = trial_of(fitted, fix)
    return isinstance(fix, UseFamily) and trial is not None and trial.harms
