"""A dialog whose preview is the very change that it then makes."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Notice
from linreg_gui.project.reloading.plan import Plan
from linreg_gui.state.document import Document
from linreg_gui.state.jobs import Job
from linreg_gui.ui.kit.binding import owned_lane
from linreg_gui.ui.kit.dialog import FormDialog
from linreg_gui.ui.kit.layout import STRETCH, boxed, column, scrolling
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.text import describe, label
from linreg_gui.wording.listing import Listing
from linreg_gui.wording.sources import Preview

_REMARKS_HEIGHT = 76


def apply_plan(document: Document, plan: Plan) -> bool:
    """One undo step. False if the project is no longer the one that the plan was made for."""
    document.finish_typing()
    if not document.project.has_same_work(plan.before):
        return False
    document.change(lambda project: replace(plan.after.with_runs_of(project), active=project.active))
    return True


def tick(text: str, is_ticked: bool, changed: Callable[[], object]) -> QCheckBox:
    box = QCheckBox(text)
    describe(box, text)
    box.setChecked(is_ticked)
    box.toggled.connect(lambda: changed())
    return box


class PlanDialog(FormDialog):
    def __init__(self, document: Document, parent: QWidget, title: str) -> None:
        super().__init__(document, parent, title)
        self.lane = owned_lane(document, self)
        self._plan: Plan | None = None
        self.headline = label(role="heading", wrap=True)
        self.remarks = label(wrap=True)
        self.preview = ListingView(tr("Preview"))

    def lay_out(self, form: QLayout, confirm: str) -> None:
        remarks = scrolling(boxed(column(self.remarks, STRETCH)))
        remarks.setFixedHeight(_REMARKS_HEIGHT)
        buttons = self.buttons(confirm, self._apply)
        self.setLayout(column(form, self.headline, remarks, self.preview, buttons, margin=12, grow=self.preview))
        self.resize(860, 620)

    def refresh(self) -> None:
        """Asks for the preview of what is now chosen."""
        raise NotImplementedError

    def start(self, work: Callable[[], object], done: Callable[..., object] | None = None) -> None:
        """Until it is done, there is nothing to confirm."""
        self.show_preview(Preview(tr("Calculating…")))
        self.lane.replace(Job(work, done or self.show_preview, self._show_refusal, label=tr("Calculating…")))

    def show_preview(self, preview: Preview) -> None:
        self._plan = preview.plan
        self.confirm.setEnabled(preview.plan is not None)
        self.headline.setText(preview.headline)
        self.remarks.setText("\n".join(preview.remarks))
        self.preview.show_listing(preview.listing or Listing("", (), ()))

    def ask_for(self, text: str) -> None:
        self.lane.drop()
        self.show_preview(Preview(text))

    def _show_refusal(self, refusal: Notice) -> None:
        self.show_preview(Preview("", [refusal.text]))

    def _apply(self) -> None:
        plan = self._plan
        if plan is None:
            return
        if not self.document.project.has_same_work(plan.before):
            self.refresh()
            return
        self.accept()
        apply_plan(self.document, plan)
