"""The settings for the next run, and the buttons that start and stop it."""

import math
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFormLayout, QLineEdit, QMenu, QSpinBox

from linreg_gui.base import numerals
from linreg_gui.base.i18n import listing, tr
from linreg_gui.base.notices import NoticeKind, Refusal
from linreg_gui.base.phrases import later
from linreg_gui.data.parsing.numbers import typed_number
from linreg_gui.fitting.lab import Lab, Rates
from linreg_gui.fitting.lab.bench import Bench
from linreg_gui.fitting.lab.comparisons import ShowRuns, compared_runs
from linreg_gui.model.run import DESCENT, EXACT_SOLVER, MOST_ITERATIONS, SMALL_STEP, SolverSettings, StopRule
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.model.solvers import ITERATIVE, SOLVERS
from linreg_gui.project.model import ComparisonKind
from linreg_gui.state.document import Document
from linreg_gui.state.fixes import show_runs
from linreg_gui.state.jobs import Job
from linreg_gui.state.notices import BAD_CARRY, BAD_RATE, BAD_THRESHOLD
from linreg_gui.ui.kit.binding import follow, keep, owned_lane
from linreg_gui.ui.kit.controls import button, combo, menu_button, select
from linreg_gui.ui.kit.frames import Card
from linreg_gui.ui.kit.layout import STRETCH, boxed, column, row
from linreg_gui.ui.kit.menus import add_item
from linreg_gui.ui.kit.text import describe, label
from linreg_gui.ui.solvers.carry_slider import CarrySlider
from linreg_gui.ui.solvers.rate_slider import RateSlider
from linreg_gui.ui.solvers.start_note import StartNote
from linreg_gui.ui.solvers.trial import Trial
from linreg_gui.wording.comparisons import COMPARISONS
from linreg_gui.wording.runs import SCALING_NAMES, STOP_NAMES, solver_name, solver_summary


class SolverPanel(Card):
    started = Signal()
    """The user has set off a run from here."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._lane = owned_lane(document, self)
        self._comparing = owned_lane(document, self)
        self._trial = Trial(document, lambda: self.settings, self)
        self._described: object = None
        self._is_compact = False
        self._make_fields()
        self._make_carry_fields()
        self._make_stop_fields()
        self._make_buttons()
        self._lay_out()
        for box in (self.solver, self.scaling, self.stop_rule):
            box.currentIndexChanged.connect(self._refresh)
        for field in (self.rate, self.carry, self.threshold):
            field.returnPressed.connect(self.run)
        self.carry.textChanged.connect(self._refresh)
        self.slider.valueChanged.connect(self._slide_rate)
        self.carry_slider.valueChanged.connect(self._slide_carry)
        self._start.cleared.connect(self._leave_start)
        follow(document.results_changed, self, self._refresh)
        follow(document.settings_recalled, self, self.show_settings)
        follow(document.opened, self, self._start_over)
        self._fill_fields(SolverSettings(DESCENT))
        for name in ("solver", "scaling", "stop_rule", "rate", "carry", "limit", "threshold"):
            keep(document, f"solver/{name}", getattr(self, name))

    @property
    def _scaling(self) -> ScalingKind:
        return ScalingKind(self.scaling.currentData())

    @property
    def settings(self) -> SolverSettings | None:
        """None while something that is typed can't be used."""
        with suppress(Refusal):
            return self._typed_settings()
        return None

    def set_compact(self, compact: bool) -> None:
        """Overview shows only the main settings."""
        self._is_compact = compact
        self._unfold()

    def show_settings(self, settings: SolverSettings) -> None:
        self._start.take_start_of(settings)
        self._fill_fields(settings)

    def _fill_fields(self, settings: SolverSettings) -> None:
        self.carry.setText("" if settings.carry is None else numerals.full(settings.carry))
        self.rate.setText("" if settings.rate is None else numerals.full(settings.rate))
        self.limit.setValue(settings.limit or 0)
        select(self.solver, settings.solver)
        select(self.scaling, settings.scaling)
        select(self.stop_rule, settings.stop)
        self.threshold.setText(numerals.full(settings.threshold))
        self._described = None
        self._refresh()

    def run(self) -> None:
        self.limit.interpretText()
        try:
            settings = self._typed_settings()
        except Refusal as refusal:
            self._document.refused.emit(refusal.notice)
            return
        self._trial.keep()
        self._described = None
        self._document.run(settings)
        self.started.emit()

    def compare(self, kind: ComparisonKind) -> None:
        def show(runs: tuple[SolverSettings, ...]) -> None:
            if document.fresh and document.fresh.sample is lab.sample:
                show_runs(ShowRuns(runs, kind), document)

        document = self._document
        if document.fresh:
            lab = document.fresh.lab
            work = partial(compared_runs, Bench(lab), kind, self._scaling)
            self._comparing.replace(Job(work, show, label=tr("Calculating…")))
            self.started.emit()

    def _typed_settings(self) -> SolverSettings:
        solver, scaling = self.solver.currentData(), self._scaling
        if solver == EXACT_SOLVER:
            return SolverSettings(solver, scaling)
        rate = None
        if ITERATIVE[solver].takes_rate and self.rate.text().strip():
            rate = _positive(self.rate.text(), BAD_RATE)
        carry = self._typed_carry()
        stop = StopRule(self.stop_rule.currentData())
        threshold = _positive(self.threshold.text(), BAD_THRESHOLD) if stop == StopRule.STEP else SMALL_STEP
        limit = self.limit.value() or None
        return SolverSettings(solver, scaling, rate, limit, stop, threshold, carry, self._start.start_in(scaling))

    @property
    def _takes_carry(self) -> bool:
        solver = self.solver.currentData()
        return solver in ITERATIVE and ITERATIVE[solver].takes_carry

    def _typed_carry(self) -> float | None:
        text = self.carry.text()
        if not (self._takes_carry and text.strip()):
            return None
        carry = typed_number(text, numerals.marks.decimal)
        if not 0 <= carry < 1:
            raise Refusal(BAD_CARRY(text=text))
        return carry

    def _make_fields(self) -> None:
        self.solver = combo(
            tr("Solver"),
            ((name, solver_name(name)) for name in SOLVERS),
            tr("The method that finds the coefficients."),
            letters=8,
        )
        scalings = ((name, tr(words)) for name, words in SCALING_NAMES.items())
        self.scaling = combo(
            tr("Scaling"),
            scalings,
            tr(
                "Brings the features to a common size. Standard: (x − mean)/SD. Range: (x − mean)/(max − min). "
                "Results are always in your own units."
            ),
            letters=6,
        )
        self.rate = QLineEdit()
        self.slider = RateSlider()
        describe(
            self.rate,
            tr("Step size (learning rate α)"),
            tr("The step size. Too small is slow; too large overshoots. Leave it empty for a safe automatic rate."),
        )

    def _make_carry_fields(self) -> None:
        self.carry = QLineEdit()
        self.carry_slider = CarrySlider()
        describe(
            self.carry,
            tr("Momentum (β)"),
            tr("The share of its speed that each step keeps, from 0 to below 1. Leave it empty for an automatic β."),
        )

    def _make_stop_fields(self) -> None:
        self.limit = QSpinBox()
        self.limit.setRange(0, MOST_ITERATIONS)
        self.limit.setSpecialValueText(tr("automatic"))
        self.limit.setGroupSeparatorShown(True)
        self.limit.setMinimumWidth(80)
        describe(
            self.limit,
            tr("Iteration limit"),
            tr("The most steps to take, or passes over the data for the stochastic methods."),
        )
        rules = ((name, tr(words)) for name, words in STOP_NAMES.items())
        self.stop_rule = combo(
            tr("Stop rule"),
            rules,
            tr(
                "Accurate: when every coefficient has 6 correct digits. Small steps: the textbook rule that no θ "
                "moves by much, which can stop far too early."
            ),
            letters=6,
        )
        self.threshold = QLineEdit()
        describe(self.threshold, tr("Small means below"), tr("The run stops when no θ moves by this much in one step."))

    def _make_buttons(self) -> None:
        self.run_button = button(tr("Run"), self.run, "primary")
        self.stop_button = button(tr("Stop"), self._document.stop)
        self.compare_menu = QMenu(self)
        for kind, words in COMPARISONS.items():
            add_item(self.compare_menu, tr(words), partial(self.compare, kind))
        self.compare_button = menu_button(tr("Compare"), self.compare_menu)

    def _lay_out(self) -> None:
        self._about = label(role="muted", wrap=True)
        self.stable = label(role="muted")
        self._more = label(role="muted", wrap=True)
        self._start = StartNote(self._document)
        self._about.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self._about.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.stable.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._form = QFormLayout()
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setVerticalSpacing(4)
        self._rate_aid = boxed(column(self.slider, self.stable, spacing=0))
        for field in (self.scaling, self.rate, self.carry, self.limit, self.stop_rule, self.threshold):
            name = label(tr("Step size (α)") if field is self.rate else field.accessibleName())
            name.setToolTip(field.toolTip())
            self._form.addRow(name, field)
            if field is self.rate:
                self._form.addRow(self._rate_aid)
            elif field is self.carry:
                self._form.addRow(self.carry_slider)
        buttons = row(self.run_button, self.stop_button, self.compare_button, spacing=4, grow=self.run_button)
        parts = (self.solver, self._about, self._form, self._more, self._start, STRETCH, buttons)
        self.setLayout(column(label(tr("Solver"), "heading"), *parts, margin=10, spacing=4))

    def _unfold(self) -> None:
        """Settings that are out of sight, and not the defaults, are named."""
        is_full = not self._is_compact
        is_iterative = self.solver.currentData() != EXACT_SOLVER
        by_steps = self.stop_rule.currentData() == StopRule.STEP
        for field in (self._rate_aid, self.limit, self.stop_rule):
            self._form.setRowVisible(field, is_full)
            field.setEnabled(is_iterative)
        self._form.setRowVisible(self.threshold, is_full and by_steps)
        self.threshold.setEnabled(is_iterative)
        for field in (self.carry, self.carry_slider):
            self._form.setRowVisible(field, is_full and self._takes_carry)
        self._start.setVisible(is_iterative and any(self._start.start_in(self._scaling)))
        hidden = []
        if self._takes_carry and (carry := self.carry.text().strip()):
            hidden.append(f"β {carry}")
        if limit := self.limit.value():
            hidden.append(tr("at most {count} iterations", count=limit))
        if by_steps:
            hidden.append(tr("until steps are below {threshold}", threshold=self.threshold.text()))
        self._more.setText(listing(hidden))
        self._more.setVisible(self._is_compact and is_iterative and bool(hidden))

    def _start_over(self) -> None:
        self.show_settings(SolverSettings(DESCENT))

    def _leave_start(self) -> None:
        self.run_button.setFocus(Qt.FocusReason.OtherFocusReason)
        self._unfold()

    def _refresh(self) -> None:
        document = self._document
        solver = self.solver.currentData()
        takes_rate = solver in ITERATIVE and ITERATIVE[solver].takes_rate
        spec = document.project.spec if document.is_open else None
        self.solver.setItemText(self.solver.findData(EXACT_SOLVER), solver_name(EXACT_SOLVER, spec))
        self._about.setText(solver_summary(solver, spec))
        self.rate.setEnabled(takes_rate)
        self.slider.setEnabled(takes_rate and document.results is not None)
        self.carry_slider.setEnabled(document.results is not None)
        self._unfold()
        self.stop_button.setEnabled(document.is_fitting and not document.finished)
        self.compare_button.setEnabled(document.fresh is not None)
        if document.fresh and takes_rate:
            self._find_rates(document.fresh.lab, solver)
        else:
            self._forget_rates(takes_rate)

    def _find_rates(self, lab: Lab, solver: str) -> None:
        try:
            carry = self._typed_carry()
        except Refusal:
            self._forget_rates(takes_rate=True)
            self.stable.setText("")
            return
        subject = lab.sample, solver, self._scaling, carry
        if subject != self._described:
            self._described = subject
            self._lane.replace(Job(partial(lab.rates, solver, self._scaling, carry), self._show_rates))

    def _forget_rates(self, takes_rate: bool) -> None:
        """During a refit the last ones stay on show."""
        self._lane.drop()
        self._described = None
        if not self.slider.isEnabled():
            self.stable.setText("")
            self.rate.setPlaceholderText(tr("automatic") if takes_rate else "")
            self.carry.setPlaceholderText(tr("automatic"))

    def _show_rates(self, rates: Rates) -> None:
        automatic, stable, settings = rates.automatic, rates.stable, self.settings
        self.rate.setPlaceholderText(tr("auto: {rate}", rate=numerals.rounded(automatic, 3)))
        words = later("stable below {rate}") if rates.is_sure else later("can't settle above {rate}")
        self.stable.setText(tr(words, rate=numerals.rounded(stable, 3)) if stable else "")
        typed_rate = settings.rate if settings else None
        self.slider.show_rate(typed_rate or automatic, automatic, stable)
        if rates.carry is None:
            return
        self.carry_slider.show_carry(rates.carry)
        if not self.carry.text().strip():
            self.carry.setPlaceholderText(tr("auto: {rate}", rate=numerals.rounded(rates.carry, 4)))

    def _slide_rate(self) -> None:
        self.rate.setText(numerals.full(self.slider.rate))
        self._trial.request()
        self.started.emit()

    def _slide_carry(self) -> None:
        self.carry.setText(numerals.full(self.carry_slider.carry))
        self._trial.request()
        self.started.emit()


def _positive(text: str, refusal: NoticeKind) -> float:
    number = typed_number(text, numerals.marks.decimal)
    if not 0 < number < math.inf:
        raise Refusal(refusal(text=text))
    return number
