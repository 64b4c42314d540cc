"""Results that owe nothing to the window's earlier work."""

from linreg_gui.fitting.results import Results, compute


def fresh_results(project, shown=None):
    """The solvers' runs are those `shown`, since where one was stopped can't be repeated."""
    exact = compute(project.with_model(project.model.without_runs()))
    if shown is None:
        return exact
    return Results(project, exact.for_project(project).lab.with_runs(shown.lab.by_settings))


def figures_at(fitted, point):
    """The prediction with the ends of both its intervals."""
    prediction = fitted.predict_point(point)
    figures = prediction.value, prediction.low, prediction.high, prediction.mean_low, prediction.mean_high
    return [float(values[0]) for values in figures]
