"""One of the solver lab's questions, with its answer."""

from linreg_gui.base.i18n import sentences, tr
from linreg_gui.wording.questions.base import Answer, Question
from linreg_gui.wording.sections.base import Message, Messages, Section, Tone, paragraph


def question_section(question: Question, answer: Answer) -> Section:
    reasons = [Message(sentences(answer.reasons), False, answer.fixes)] if answer.reasons else []
    return Section(
        tr(question.title),
        {
            "headline": paragraph(answer.headline, tone=Tone.STRONG),
            "picture": answer.picture,
            "beside": answer.beside,
            "reasons": Messages(reasons),
        },
    )
