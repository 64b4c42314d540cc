"""All that the release of version 2 knows. A description that holds anything else is not of that version."""

from collections.abc import Iterator
from typing import Any

Data = dict[str, Any]

_READ_OPTIONS = "sheet header_row encoding separator decimal cells steps declined leave_out_hidden"
_KEYS = {
    "": "rows columns models source active",
    "columns": "key name format caption place neutral_name source_name formula",
    "format": "kind decimal unit order other_order doubt chosen settled guesses no_levels originals styled_unit",
    "guesses": "rule example way standing",
    "place": "column is_merged is_edited unread",
    "models": "spec id name runs selected comparison passed_over rivals",
    "spec": "target terms intercept categories automatic set_aside errors cluster time filter log_target weights by "
    "penalty search",
    "categories": "key forced reference",
    "set_aside": "place term",
    "weights": "key kind",
    "penalty": "kind strength",
    "search": "kind start log_target",
    "runs": "id settings name visible",
    "settings": "solver scaling rate limit stop threshold",
    "comparison": "kind runs",
    "source": "name understood notices chosen edition",
    "understood": _READ_OPTIONS,
    "chosen": _READ_OPTIONS,
    "steps": "kind columns title",
    "notices": "code params",
    "passed_over": "code params",
}
"""Of each object, by the key under which it stands."""
_NAMES = {
    "node": "call column constant held hinge level log power product shifted step",
    "solver": "normal gd momentum cg minibatch sgd adam",
    "rule": "periods fiscal_years era_years year_once packed_dates october century swapped_dates ranges_as_dates "
    "numbers_as_dates mixed_units mixed_clocks day_fractions footnote_flags multipliers yes_and_no tick_or_blank "
    "digit_labels dash_zero detection_limit missing_label missing_code not_understood",
    "code": "aligned_text blocks_beside formulas_not_saved grid header_rows header_too_wide headings hidden_rows "
    "labels_once later_sheet literal_quotes names_and_values no_header not_picked_constant not_picked_flag "
    "not_picked_id not_picked_parts not_picked_sparse not_picked_text pasted_twice repeated_names row_names sections "
    "skipped_above skipped_below skipped_repeated_header step_skipped struck_rows table_beside undecoded_bytes "
    "unnamed_last_column variables_in_rows",
}
"""What these keys may hold."""
KEYS = {holder: frozenset(keys.split()) for holder, keys in _KEYS.items()}
NAMES = {key: frozenset(names.split()) for key, names in _NAMES.items()}


def is_known_to_version_2(description: Data) -> bool:
    return all(_is_known(holder, entries) for holder, entries in _objects("", description))


def _is_known(holder: str, entries: Data) -> bool:
    if any(entries[key] not in NAMES[key] for key in entries.keys() & NAMES.keys()):
        return False
    if "node" in entries:
        return (entries["node"], entries.get("name")) != ("call", "LAGROWS")
    return entries.keys() <= KEYS.get(holder, frozenset())


def _objects(holder: str, value: Any) -> Iterator[tuple[str, Data]]:
    """Each with the key under which it stands. A notice's parameters are its own affair."""
    if isinstance(value, list | tuple):
        for item in value:
            yield from _objects(holder, item)
    elif isinstance(value, dict) and holder != "params":
        yield holder, value
        for key, inner in value.items():
            yield from _objects(key, inner)
