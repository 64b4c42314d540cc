"""What a project file can hold, found from the types, and what a given one does hold."""

import json
import zipfile
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from typing import get_args, get_type_hints

from linreg_gui.base.notices import Notice
from linreg_gui.project.expressions import NODES
from linreg_gui.project.storage.description import Description, from_plain_data
from linreg_gui.project.storage.migration import with_families


def stored_types():
    """The dataclasses and enums. A notice is stored as its code and parameters."""
    types, waiting = set(), [Description, *NODES.values()]
    while waiting:
        kind = waiting.pop()
        waiting += get_args(kind)
        if kind is Notice or not isinstance(kind, type) or kind in types:
            continue
        if is_dataclass(kind):
            types.add(kind)
            hints = get_type_hints(kind)
            waiting += [hints[field.name] for field in fields(kind)]
        elif issubclass(kind, Enum):
            types.add(kind)
    return types


def storable():
    """Pairs of a type's name, and the name of one of its fields or the value of one of its members."""
    pairs = set()
    for kind in stored_types():
        names = [field.name for field in fields(kind)] if is_dataclass(kind) else [member.value for member in kind]
        pairs |= {(kind.__name__, name) for name in names}
    return pairs


def default_of(field):
    return field.default if field.default_factory is MISSING else field.default_factory()


def parts_of(value):
    """The value and all that is in it."""
    yield value
    if isinstance(value, tuple):
        for item in value:
            yield from parts_of(item)
    elif is_dataclass(value) and not isinstance(value, Notice):
        for field in fields(value):
            yield from parts_of(getattr(value, field.name))


def used_in(description):
    """Those pairs of `storable` that occur. A field counts where it has another value than its default."""
    pairs = set()
    for part in parts_of(description):
        if isinstance(part, Enum):
            pairs.add((type(part).__name__, part.value))
        elif is_dataclass(part):
            changed = (field for field in fields(part) if getattr(part, field.name) != default_of(field))
            pairs |= {(type(part).__name__, field.name) for field in changed}
    return pairs


def plain_data_of(path):
    with zipfile.ZipFile(path) as archive:
        return json.loads(archive.read("project.json"))


def description_of(path):
    data = plain_data_of(path)
    del data["format"], data["version"]
    return from_plain_data(with_families(data))
