"""What the workbook and the report say besides the result itself."""

from itertools import accumulate, islice

from linreg_gui.base.i18n import all_of, listing, tr, trn
from linreg_gui.base.notices import Severity
from linreg_gui.data.words import text_width
from linreg_gui.fitting.conclusions.unknown_samples import unknown_samples
from linreg_gui.fitting.results import Results
from linreg_gui.fitting.sample import Sample
from linreg_gui.wording.check_lines import check_lines
from linreg_gui.wording.fit_figures import rows_used_text
from linreg_gui.wording.listing import WARNING_SIGN
from linreg_gui.wording.method import about_the_choices, about_the_errors, filter_text
from linreg_gui.wording.runs import about_whose_conclusions
from linreg_gui.wording.searches import model_name
from linreg_gui.wording.verdict import verdict_sentences

_MOST_CITED = 50
_MOST_IN_A_TITLE, _ROOM_IN_A_TITLE = 6, 90


def question(sample: Sample) -> str:
    short = sample.table.short_names.of
    # One more than it can show, so that the listing marks that there are more.
    names = [short(feature.name) for feature in islice(sample.terms.features.values(), _MOST_IN_A_TITLE + 1)]
    count = sum(width <= _ROOM_IN_A_TITLE for width in accumulate(map(text_width, names[:_MOST_IN_A_TITLE])))
    features = listing(names, max(count, 1))
    return tr("How does {target} depend on {features}?", target=short(sample.target.name), features=features)


def source_name(results: Results) -> str:
    names = (source.name or tr("Typed or pasted in") for source in results.project.sources)
    return listing(list(dict.fromkeys(names)))


def source_facts(results: Results) -> list[str]:
    project = results.project
    facts = [tr("Source: {name}", name=source_name(results))]
    if sheet := project.source.understood.sheet:
        facts.append(tr("Sheet: {name}", name=sheet))
    if len(project.models) > 1:
        facts.append(model_name(project.model))
    return facts


def row_facts(results: Results) -> list[str]:
    sample = results.sample
    facts = rows_used_text(sample), filter_text(sample), _about_unused_rows(results), *remarks_of(results)
    return [fact for fact in facts if fact]


def _about_unused_rows(results: Results) -> str:
    sample = results.sample
    is_unused = ~sample.used & ~sample.empty_rows & ~unknown_samples(results.fitted)
    is_unused[results.fitted.predicted_rows.rows] = False
    unused = sample.table.row_numbers[is_unused]
    if not len(unused):
        return ""
    numbers = all_of(unused[: _MOST_CITED + 1].tolist(), _MOST_CITED)
    return trn("Row {rows} is not used.", "{count} rows are not used: rows {rows}.", len(unused), rows=numbers)


def remarks_of(results: Results) -> list[str]:
    return [notice.text for notice in results.notices if notice.severity == Severity.REMARK]


def warnings_of(results: Results) -> list[str]:
    """The notices that are more than remarks, and the whole checklist."""
    notices = [f"{WARNING_SIGN} {notice.text}" for notice in results.notices if notice.severity != Severity.REMARK]
    return [*notices, *check_lines(results.exact)]


def accompanying_lines(results: Results) -> list[str]:
    """What no export may leave out."""
    exact, whose = results.exact, about_whose_conclusions(results.lab.run)
    return [
        *whose,
        *verdict_sentences(exact),
        about_the_errors(exact),
        *about_the_choices(exact),
        *warnings_of(results),
    ]
