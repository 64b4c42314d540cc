"""Guessing, from their values, the key by which two tables belong together."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.base.progress import checkpoint
from linreg_gui.data.formats import Kind
from linreg_gui.data.table import Column, Table
from linreg_gui.data.words import folded
from linreg_gui.project.combining.keys import NO_KEY
from linreg_gui.project.combining.lookup import Match, matched
from linreg_gui.project.combining.steps import KeyPair, Lookup

_SAMPLED_ROWS, _MOST_COLUMNS, _MOST_KEYS = 2000, 12, 3
_LEAST_MATCHED = 0.3
_KEPT_MATCHES = 0.8
"""A further column belongs to the key if it tells their rows apart and keeps this share of the matches."""
_NAME_BONUS, _NUMBER_PENALTY = 0.3, 0.25
"""Small whole numbers match by chance, so among them the heading breaks the tie."""


@dataclass(frozen=True)
class Proposal:
    keys: tuple[KeyPair, ...] = ()
    score: float = 0.0


def proposed_keys(table: Table, other: Table) -> Proposal:
    """Without keys if no values match."""
    rows = np.flatnonzero(table.kept)
    if not (len(rows) and other.kept.any()):
        return Proposal()
    if len(rows) > _SAMPLED_ROWS:
        rows = np.sort(np.random.default_rng(0).choice(rows, _SAMPLED_ROWS, replace=False))
    sample = table.take(rows)
    sample = replace(sample, columns=tuple(replace(c, cells=c.cells.without_unused_texts()) for c in sample.columns))
    ranked = sorted(_single_keys(sample, other), key=lambda proposal: -proposal.score)
    if not ranked:
        return Proposal()
    keys = ranked[0].keys
    match = matched(sample, other, Lookup(keys))
    for (pair,) in (proposal.keys for proposal in ranked[1:]):
        if match.sizes.max() <= 1 or len(keys) == _MOST_KEYS:
            break
        if any(pair.ours == key.ours or pair.theirs == key.theirs for key in keys):
            continue
        longer = matched(sample, other, Lookup((*keys, pair)))
        if longer.sizes.max() < match.sizes.max() and _share(longer) >= _KEPT_MATCHES * _share(match):
            keys, match = (*keys, pair), longer
    return Proposal(keys, ranked[0].score)


def _share(match: Match) -> float:
    return float(np.mean(match.sizes > 0))


def _single_keys(sample: Table, other: Table) -> Iterator[Proposal]:
    for ours in _possible_keys(sample, other):
        for theirs in _possible_keys(other, sample):
            checkpoint()
            is_namesake = folded(ours.name) == folded(theirs.name)
            if (ours.kind == Kind.DATE) != (theirs.kind == Kind.DATE) and not is_namesake:
                continue
            keys = (KeyPair(ours.key, theirs.name_in_source),)
            match = matched(sample, other, Lookup(keys))
            if (share := _share(match)) >= _LEAST_MATCHED:
                met = np.unique(match.ours[(match.sizes > 0) & (match.ours != NO_KEY)])
                # A key meets most of their values too, which a count that happens to lie among their ids doesn't.
                score = share * (1 + len(met) / np.count_nonzero(match.theirs.sizes)) / 2
                score += _NAME_BONUS * is_namesake - _NUMBER_PENALTY * (ours.kind == theirs.kind == Kind.NUMBER)
                yield Proposal(keys, score)


def _possible_keys(table: Table, other: Table) -> list[Column]:
    """Fractions are measurements. In a wide table, those with a namesake come first."""
    names = set(map(folded, other.names.values()))
    columns = [c for c in table.columns if c.kind != Kind.NUMBER or not (c.cells.numbers[:_SAMPLED_ROWS] % 1 > 0).any()]
    return sorted(columns, key=lambda column: (folded(column.name) not in names, column.kind == Kind.NUMBER))[
        :_MOST_COLUMNS
    ]
