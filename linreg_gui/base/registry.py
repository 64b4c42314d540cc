"""Registries, to which one file and one line add an entry."""

import importlib
from typing import TypeVar

_Entry = TypeVar("_Entry")


def instances_in(package: str, kind: type[_Entry], *modules: str) -> tuple[_Entry, ...]:
    """Each value of this kind in the package's named modules, in order."""
    values = (value for name in modules for value in vars(importlib.import_module(f"{package}.{name}")).values())
    return tuple({id(value): value for value in values if isinstance(value, kind)}.values())


def subclasses_in(package: str, kind: type, *modules: str) -> tuple[type, ...]:
    """Each subclass that one of the package's named modules defines, in order."""
    full_names = {f"{package}.{name}" for name in modules}
    classes = instances_in(package, type, *modules)
    return tuple(entry for entry in classes if issubclass(entry, kind) and entry.__module__ in full_names)
