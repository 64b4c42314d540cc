"""Which of the project's models predicts best?"""

from collections.abc import Sequence

from linreg_gui.base.i18n import tr
from linreg_gui.fitting.estimators.candidates import Contest
from linreg_gui.project.model import Model
from linreg_gui.wording.searches import about_the_contest, contest_listing
from linreg_gui.wording.sections.base import Section, Tone, paragraph


def models_section(models: Sequence[Model], contest: Contest) -> Section:
    method = paragraph(about_the_contest(contest), tone=Tone.MUTED)
    return Section(tr("Models"), {"listing": contest_listing(models, contest), "method": method})
