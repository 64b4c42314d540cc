"""Runs that are made to answer a question, without joining the user's own."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from linreg_gui.base.progress import checkpoint, stage
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.lab.stand_in import with_fewer_rows
from linreg_gui.model.run import Ending, Run, SolverSettings, Status


class Bench:
    """It makes no run twice for one sample, and takes over those that the user already has."""

    def __init__(self, lab: Lab, earlier: "Bench | None" = None) -> None:
        self.lab = lab
        self._runs: dict[SolverSettings, Run] = {}
        self._outcomes: dict[SolverSettings, Run] = {}
        self._stand_ins: list[Bench] = []
        if earlier and earlier.lab.sample is lab.sample:
            self._runs, self._outcomes, self._stand_ins = earlier._runs, earlier._outcomes, earlier._stand_ins

    def quick(self) -> "Bench":
        """On a sample of the rows, where runs on all of them would take minutes."""
        if not self._stand_ins:
            self._stand_ins.append(Bench(with_fewer_rows(self.lab)))
        first = self._stand_ins[0]
        if first.lab.sample is self.lab.sample:
            return self
        return Bench(replace(first.lab, model=self.lab.model), first)

    def run(self, settings: SolverSettings) -> Run:
        users = self.lab.by_settings.get(settings)
        if users and users.status != Status.RUNNING and users.reason != Ending.USER:
            return users
        if settings not in self._runs:
            self._runs[settings] = self._made(settings)
        return self._runs[settings]

    def outcome(self, settings: SolverSettings) -> Run:
        """Without its history, of which a search would pile up dozens."""
        if settings not in self._outcomes:
            self._outcomes[settings] = replace(self._made(settings), history=None)
        return self._outcomes[settings]

    def showing(self, wanted: Sequence[SolverSettings]) -> Lab:
        """The lab as it would be with only these runs shown, so that each has the colour that it would have there."""
        runs = {}
        for done, settings in enumerate([SolverSettings(), *wanted]):
            with stage(done / (len(wanted) + 1)):
                runs[settings] = self.run(settings)
        return replace(self.lab, model=self.lab.model.showing_only(wanted), by_settings=runs)

    def showing_named(self, names: Mapping[SolverSettings, str]) -> Lab:
        """With each run called by the part that it plays."""
        lab = self.showing(list(names))
        runs = tuple(replace(kept, name=names.get(kept.settings, kept.name)) for kept in lab.model.runs)
        return replace(lab, model=replace(lab.model, runs=runs))

    def _made(self, settings: SolverSettings) -> Run:
        run = self.lab.made(settings)
        # A cancelled run returns what it has, which must not be kept.
        checkpoint()
        return run
