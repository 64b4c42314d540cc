"""Which rows are likeliest to say yes, and what does it cost to act on that?"""

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.conclusions.ranking import Decisions
from linreg_gui.wording.charts.base import Picture
from linreg_gui.wording.charts.chances import Gains
from linreg_gui.wording.listing import Listing, Value
from linreg_gui.wording.ranking import about_the_ranking, answer_names
from linreg_gui.wording.sections.base import Section, Tone, paragraph


def ranking_section(fitted: Fitted, threshold: float) -> Section:
    ranking = fitted.analysis.ranking
    assert ranking is not None
    no, yes = answer_names(fitted.sample)
    made = ranking.decisions(threshold)
    rows: list[list[Value]] = [
        [tr("Picked"), round(made.right_yes), round(made.wrong_yes)],
        [tr("Not picked"), round(made.missed_yes), round(made.right_no)],
    ]
    source = tr("A case is a row with {yes}. Each row's chance comes from a fit that had not seen it.", yes=yes)
    return Section(
        tr("Ranking"),
        {
            "verdict": paragraph(*about_the_ranking(fitted), tone=Tone.STRONG),
            "gains": Picture(tr("Gains curve"), Gains(ranking, threshold)),
            "threshold": paragraph(
                tr("Rows with a chance of {chance} or more are picked.", chance=numerals.percent(threshold))
            ),
            "counts": Listing(tr("Rows picked and missed"), ["", yes, no], rows),
            "outcome": paragraph(*_about_the_picks(made)),
            "source": paragraph(source, _about_the_weights(fitted), tone=Tone.MUTED),
        },
    )


def _about_the_picks(made: Decisions) -> list[str]:
    picked = made.right_yes + made.wrong_yes
    if not picked:
        return [tr("No row has so high a chance.")]
    right, found = made.right_yes / picked, made.right_yes / (made.right_yes + made.missed_yes)
    return [
        tr(
            "Of the rows picked, {share} are cases.", share=numerals.percent(right, numerals.digits_below_one(right, 2))
        ),
        tr("They hold {share} of all cases.", share=numerals.percent(found, numerals.digits_below_one(found, 2))),
    ]


def _about_the_weights(fitted: Fitted) -> str:
    return tr("The counts are weighted.") if fitted.sample.spec.weights else ""
