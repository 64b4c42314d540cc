"""Find a better model: the search in the background, and a card for each candidate."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from linreg_gui.base.i18n import sentences, tr
from linreg_gui.fitting.conclusions.checks import checklist
from linreg_gui.fitting.conclusions.checks.season import SEASON
from linreg_gui.fitting.estimators.candidates import Offer, better_models
from linreg_gui.fitting.estimators.contest import Rank
from linreg_gui.project.project import Project
from linreg_gui.state.document import Document
from linreg_gui.state.jobs import Job
from linreg_gui.ui.kit.binding import follow, owned_lane
from linreg_gui.ui.kit.controls import button
from linreg_gui.ui.kit.frames import Card
from linreg_gui.ui.kit.layout import STRETCH, clear_layout, column, row
from linreg_gui.ui.kit.message_line import MessageLine
from linreg_gui.ui.kit.text import describe, label
from linreg_gui.wording.advice import about_the_fixes
from linreg_gui.wording.searches import AIM_NAMES, model_name, offer_sentences

_MOST_CHANGES = 4
_FEW_ROWS = 20


class Finder(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._lane = document, owned_lane(document, self)
        self._asked: Project | None = None
        self.status, self._cards = label(role="heading", wrap=True), row(spacing=10)
        self._cancel = button(tr("Cancel"), self._lane.cancel)
        self.setLayout(column(row(self.status, self._cancel, grow=self.status), self._cards))
        follow(document.project_changed, self, self._follow)
        self._follow()

    def start(self) -> None:
        if results := self._document.fresh:
            self._asked = results.project
            self._show(tr("Looking for a better model…"), is_busy=True)
            self._lane.replace(
                Job(
                    partial(better_models, results.exact),
                    self._keep_offers,
                    lambda notice: self._show(notice.text),
                    label=tr("Looking for a better model…"),
                )
            )

    def _keep_offers(self, offers: list[Offer]) -> None:
        self._document.view.offers = self._asked, offers
        self._follow()

    def _follow(self) -> None:
        """Offers hold as long as the model that they were made for is there, on the same table."""
        project = self._document.project
        asked, offers = self._document.view.offers
        if self._lane.is_awaited and self._asked and self._asked.has_same_fit(project):
            return
        self._lane.drop()
        if not (asked and asked.table is project.table and asked.spec in [model.spec for model in project.models]):
            self._document.view.offers = None, ()
            self.hide()
            return
        waiting = [offer for offer in offers if not _is_taken(offer, project)]
        self._show(tr("Candidates beside “{name}”", name=model_name(asked.model)) if offers else self._nothing_found())
        self.setVisible(bool(waiting) or not offers)
        for offer in waiting:
            self._add_card(self._card(offer))
        self._point_out_a_season()

    def _nothing_found(self) -> str:
        results = self._document.fresh
        if results and len(results.sample) < _FEW_ROWS:
            return tr(
                "Nothing better was found, but so few rows leave little to search. To try a square or a logarithm "
                "yourself, use Add terms in Overview."
            )
        return tr(
            "Nothing better was found: no simpler, richer or steadier model that was tried predicts new rows clearly "
            "better."
        )

    def _point_out_a_season(self) -> None:
        """The search adds no columns, so it can't find one."""
        if (results := self._document.fresh) is None:
            return
        for outcome in checklist(results.exact):
            if outcome.check is SEASON and outcome.finding.fired:
                line = MessageLine(self._document, stacked=True)
                advice, fixes = outcome.finding.advice, outcome.finding.fixes
                line.show_message(sentences([advice, *about_the_fixes(results.exact, fixes)]), "warning", fixes)
                self._add_card(line)

    def _add_card(self, card: QWidget) -> None:
        self._cards.addWidget(card, 1)
        card.show()

    def _show(self, status: str, is_busy: bool = False) -> None:
        clear_layout(self._cards)
        self.status.setText(status)
        self._cancel.setVisible(is_busy)
        self.show()

    def _card(self, offer: Offer) -> QWidget:
        name = tr(AIM_NAMES[offer.aim])
        outcome, *changes = offer_sentences(offer)
        role = "primary" if offer.candidate.rank == Rank.BEST else ""
        take = button(tr("Use this model"), partial(self._take, offer), role)
        describe(take, tr("Use the model “{name}”", name=name))
        lines = [f"• {line}" for line in changes[:_MOST_CHANGES]]
        if len(changes) > _MOST_CHANGES:
            lines.append(tr("… and {count} more.", count=len(changes) - _MOST_CHANGES))
        words = label("\n".join(lines), "muted", wrap=True)
        return Card(
            column(row(label(name, "title"), STRETCH, take), label(outcome, wrap=True), words, STRETCH, margin=10)
        )

    def _take(self, offer: Offer) -> None:
        spec = offer.candidate.fitted.sample.spec
        self._document.change(lambda project: project.with_new_model(spec, tr(AIM_NAMES[offer.aim])))
        self._document.command_wanted.emit("explain")


def _is_taken(offer: Offer, project: Project) -> bool:
    offered = replace(offer.candidate.fitted.sample.spec, automatic=False)
    return any(replace(model.spec, automatic=False) == offered for model in project.models)
