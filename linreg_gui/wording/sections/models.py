"""Which of the project's models predicts best?"""

from collections.abc import Sequence

from linreg_gui.base.i18n import tr
from linreg_gui.fitting.estimators.contest import Contest, shared_tests
from linreg_gui.project.model import Model
from linreg_gui.wording.contest import about_the_contest, about_the_shared_tests, contest_listing
from linreg_gui.wording.sections.base import Section, Tone, paragraph


def models_section(models: Sequence[Model], contest: Contest) -> Section:
    tests = shared_tests([contender.fitted for contender in contest.contenders])
    method = paragraph(*about_the_contest(contest), about_the_shared_tests(models, contest, tests), tone=Tone.MUTED)
    return Section(tr("Models"), {"listing": contest_listing(models, contest, tests), "method": method})
