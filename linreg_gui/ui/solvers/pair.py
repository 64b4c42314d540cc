"""Any two runs side by side."""

from PySide6.QtWidgets import QLayout

from linreg_gui.base.i18n import tr
from linreg_gui.fitting.results import Results
from linreg_gui.ui.kit.controls import combo, select
from linreg_gui.ui.kit.layout import column, row
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.page import ResultPage
from linreg_gui.ui.kit.text import label
from linreg_gui.wording.listing import Listing
from linreg_gui.wording.pair import pair_coefficients, pair_listing, pair_sentence
from linreg_gui.wording.runs import run_name

_MOST_LISTED = 2000


class PairPage(ResultPage):
    def build(self) -> QLayout:
        self.boxes = combo(tr("Run A"), letters=20), combo(tr("Run B"), letters=20)
        for box in self.boxes:
            box.activated.connect(self._choose)
        self.sentence = label(role="heading", wrap=True)
        self.facts = ListingView(tr("Settings and outcome"))
        self.coefficients = ListingView(tr("Coefficients of both runs"))
        choices = row(
            label("A", "heading"), self.boxes[0], label("B", "heading"), self.boxes[1], spacing=10, grow=self.boxes
        )
        listings = row(self.facts, self.coefficients, spacing=18, grow=(self.facts, self.coefficients))
        return column(
            choices,
            self.sentence,
            listings,
            label(tr("What differs is marked."), "muted"),
            margin=12,
            spacing=12,
            grow=listings,
        )

    def subject(self, results: Results) -> object:
        return results

    def show_results(self, results: Results) -> None:
        runs = {kept.id: (kept, run) for kept, run in results.lab.runs}
        if not runs:
            return
        ids = self._compared_ids(list(runs))
        for box, chosen in zip(self.boxes, ids, strict=True):
            box.clear()
            for kept, _ in runs.values():
                box.addItem(run_name(kept, results.sample.spec, results.lab.model.runs), kept.id)
            select(box, chosen)
        first, second = (runs[run_id] for run_id in ids)
        self.sentence.setText(pair_sentence(results.lab, first, second))
        _show_marked(self.facts, *pair_listing(results.sample.spec, first, second))
        _show_marked(self.coefficients, *pair_coefficients(results.lab, first[1], second[1], _MOST_LISTED))

    def _compared_ids(self, run_ids: list[int]) -> list[int]:
        """Until the user picks, the last two; an only run is on both sides."""
        picked = self.document.view.controls.get("pair", ())
        if picked and all(run_id in run_ids for run_id in picked):
            return list(picked)
        if len(run_ids) == 1:
            return [run_ids[0], run_ids[0]]
        return run_ids[-2:]

    def _choose(self) -> None:
        self.document.view.controls["pair"] = tuple(box.currentData() for box in self.boxes)
        if self.results:
            self.show_results(self.results)


def _show_marked(view: ListingView, listing: Listing, differing: set[int]) -> None:
    view.show_listing(listing, lambda line, place: tr("This differs.") if place and line in differing else "")
