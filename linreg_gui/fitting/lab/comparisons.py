"""One-click comparisons: which runs they make."""

from dataclasses import replace

from linreg_gui.fitting.lab import Lab
from linreg_gui.model.run import DESCENT, SolverSettings
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.model.solvers import ITERATIVE
from linreg_gui.project.model import EXACT_RUN, Comparison, ComparisonKind, Model

_SHARES_OF_STABLE_RATE = (0.005, 0.05, 0.5, 0.95, 1.1)


def with_comparison(lab: Lab, kind: ComparisonKind, scaling: ScalingKind) -> Model:
    """Add the comparison's runs and show only those. Other runs are hidden, not lost."""
    if kind == ComparisonKind.SCALINGS:
        wanted = [SolverSettings(DESCENT, name) for name in ScalingKind]
    elif kind == ComparisonKind.SOLVERS:
        wanted = [SolverSettings(solver, scaling) for solver in ITERATIVE]
    else:
        stable = lab.rates(DESCENT, scaling).stable or 1
        wanted = [SolverSettings(DESCENT, scaling, float(f"{share * stable:.3g}")) for share in _SHARES_OF_STABLE_RATE]
    model = replace(lab.model, runs=tuple(replace(run, visible=run.id == EXACT_RUN) for run in lab.model.runs))
    ids = []
    for settings in wanted:
        model = model.with_run(settings)
        ids.append(model.selected)
    places = {run_id: place for place, run_id in enumerate([EXACT_RUN, *ids])}
    runs = tuple(sorted(model.runs, key=lambda run: places.get(run.id, len(places))))
    return replace(model, runs=runs, selected=EXACT_RUN, comparison=Comparison(kind, tuple(ids)))
