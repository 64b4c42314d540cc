"""The solver lab's questions. Each is answered on the user's table, by a headline over a picture."""

from linreg_gui.base.registry import instances_in
from linreg_gui.wording.questions.base import Question

QUESTIONS = instances_in(
    __name__, Question, "methods", "newton", "scalings", "rates", "stopping", "solvers", "wide", "size"
)
