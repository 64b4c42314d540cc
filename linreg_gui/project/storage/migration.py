"""Where the stored description differs from today's types."""

from dataclasses import replace
from typing import Any

from linreg_gui.model.families.linear import LINEAR
from linreg_gui.model.families.log import LOG
from linreg_gui.project.expressions.power import HIGHEST_DEGREE
from linreg_gui.project.families import has_two_answers
from linreg_gui.project.model import Model
from linreg_gui.project.project import Project

Data = dict[str, Any]


def from_version_1(old: Data) -> Data:
    columns = [_column(column) for column in old["columns"]]
    model = {name: old[name] for name in ("runs", "selected", "comparison", "passed_over")}
    model["spec"] = _spec(old["choices"], {column["key"] for column in columns if column["format"]["kind"] == "text"})
    return {"rows": old["rows"], "columns": columns, "models": [model], "source": old["source"], "active": 0}


def with_families(description: Data) -> Data:
    """The file holds the log family, of a spec and of its search, as the flag `log_target`."""
    return _with_entry_replaced(description, ("log_target", True), ("family", LOG.name))


def with_log_flags(description: Data) -> Data:
    return _with_entry_replaced(description, ("family", LOG.name), ("log_target", True))


def with_lines_kept(project: Project) -> Project:
    """A straight line for yes or no is not picked afresh at the next edit, which would make it logistic."""

    def kept(model: Model) -> Model:
        spec, table = model.spec, project.table
        if not spec.automatic or spec.target is None or spec.family != LINEAR.name:
            return model
        if not has_two_answers(table, table.column(spec.target)):
            return model
        return replace(model, spec=replace(spec, automatic=False))

    return replace(project, models=tuple(map(kept, project.models)))


def _with_entry_replaced(description: Data, old: tuple[str, Any], new: tuple[str, Any]) -> Data:
    def replaced(part: Data) -> Data:
        changed = dict(new if entry == old else entry for entry in part.items())
        return changed | {"search": replaced(part["search"])} if part.get("search") else changed

    return description | {"models": [model | {"spec": replaced(model["spec"])} for model in description["models"]]}


def _column(old: Data) -> Data:
    form = old["form"]
    # Version 1 did not tell a settled doubt from a chosen kind; either way the user has seen this reading.
    is_settled = form["chosen"] and not form["doubt"] and form["kind"] != "text"
    return {
        "key": old["key"],
        "name": old["name"],
        "caption": old["caption"],
        "format": form | {"settled": form["kind"] if is_settled else None},
    }


def _spec(old: Data, text_keys: set[int]) -> Data:
    def column(key: int) -> Data:
        return {"node": "column", "key": key}

    terms, categories = [], []
    for feature in old["features"]:
        key, degree = feature["key"], feature["degree"]
        if degree > 0 or feature["as_categories"] or key in text_keys:
            terms.append(column(key))
        exponents = range(2, min(degree, HIGHEST_DEGREE + 1) + 1)
        terms += [{"node": "power", "argument": column(key), "exponent": exponent} for exponent in exponents]
        if feature["log"]:
            terms.append({"node": "log", "argument": column(key)})
        if feature["as_categories"] or feature["reference"] is not None:
            categories.append({"key": key, "forced": feature["as_categories"], "reference": feature["reference"]})
    terms += [{"node": "product", "parts": [column(key) for key in pair]} for pair in old["products"]]
    return {name: old[name] for name in ("target", "intercept", "automatic")} | {
        "terms": terms,
        "categories": categories,
    }
