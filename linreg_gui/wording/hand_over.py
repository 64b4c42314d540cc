"""What the workbook and the report say besides the result itself."""

from linreg_gui.base.i18n import tr, trn
from linreg_gui.base.notices import Severity
from linreg_gui.fitting.results import Results
from linreg_gui.fitting.sample import Sample
from linreg_gui.wording.method import about_the_choices, about_the_errors, filter_text
from linreg_gui.wording.runs import about_whose_conclusions
from linreg_gui.wording.searches import model_name
from linreg_gui.wording.tables import check_lines, rows_used_text
from linreg_gui.wording.verdict import verdict_sentences

_MOST_CITED = 50


def question(sample: Sample) -> str:
    names = [feature.name for feature in sample.terms.features.values()]
    return tr("How does {target} depend on {features}?", target=sample.target.name, features=names)


def source_facts(results: Results) -> list[str]:
    source = results.project.source
    facts = [tr("Source: {name}", name=source.name or tr("Typed or pasted in"))]
    facts += [tr("Sheet: {name}", name=source.understood.sheet)] * bool(source.understood.sheet)
    return facts + [model_name(results.project.model)] * (len(results.project.models) > 1)


def row_facts(results: Results) -> list[str]:
    sample = results.sample
    is_unused = ~sample.used & ~sample.empty_rows
    is_unused[results.fitted.predicted_rows.rows] = False
    unused = sample.table.row_numbers[is_unused]
    numbers = tr(", ").join(map(str, unused[:_MOST_CITED].tolist())) + " …" * (len(unused) > _MOST_CITED)
    left_out = trn("Row {rows} is not used.", "{count} rows are not used: rows {rows}.", len(unused), rows=numbers)
    remarks = [one.text for one in results.notices if one.severity == Severity.REMARK]
    return [
        line for line in (rows_used_text(sample), filter_text(sample), left_out * bool(len(unused)), *remarks) if line
    ]


def warnings_of(results: Results) -> list[str]:
    """The notices that are more than remarks, and the whole checklist."""
    return [
        *(f"⚠ {one.text}" for one in results.notices if one.severity != Severity.REMARK),
        *check_lines(results.exact),
    ]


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
