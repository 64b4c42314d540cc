"""Do the effects differ between groups?"""

from linreg_gui.base.i18n import tr
from linreg_gui.fitting.estimators.groups import Groups
from linreg_gui.fitting.sample import Sample
from linreg_gui.wording.charts.base import Picture
from linreg_gui.wording.groups import about_the_groups, group_bars, group_listing
from linreg_gui.wording.sections.base import Section, paragraph


def groups_section(sample: Sample, groups: Groups) -> Section:
    """The picture of the term that the user picks is added to it."""
    verdict = paragraph(*about_the_groups(sample, groups))
    return Section(tr("By group"), {"listing": group_listing(sample, groups), "verdict": verdict})


def term_picture(sample: Sample, groups: Groups, term: int) -> Picture:
    return Picture(tr("By group"), group_bars(sample, groups, term))
