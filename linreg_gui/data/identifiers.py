"""Telling ids and row numbers from data. A name alone never makes an id: the values must bear it out."""

import re

import numpy as np

from linreg_gui.base.arrays import Array, Mask
from linreg_gui.data.formats import Kind
from linreg_gui.data.table import Column
from linreg_gui.data.words import folded

_ID_NAME = re.compile(
    r"(no|nr|num|number|#|№|index|idx|row|key|rep|replicate|反復|unnamed: 0)\.?|(.*[^a-z])?(id|(?<!of )code|zip|"
    r"zipcode|postcode|no\.|"
    r"nr\.?)"
    r"|id[ _].*|(row|serial|case|phone|order|invoice)[ _]?(no|num|number)|.*(番号|コード|連番|通番|nummer)"
)
_SUBJECT = re.compile(
    r"(.*[^a-z])?(id|subject|patient|participant|person|respondent|animal|chick|mouse|rat|plant|school|class|firm|company"
    r"|store|shop|branch|site|household|family|batch|plot|country|state|team|filiale)([ _]?(id|no|nr|"
    r"number|code|"
    r"name))?"
    r"|.*(店|店舗|店名|被験者|患者|個体|学校|企業|会社|世帯|都道府県|支社|営業所)(id|番号|名)?"
)
_SPECIMEN = re.compile(r"(sample|specimen|standard|std|試料|検体|サンプル|標準液?)[ _]?(id|name|名)?")
_STEP_NAME = re.compile(r"[xt]\d*|.*(year|month|week|day|hour|time|age|dose|jahr|[年月週日時]).*")


def has_id_name(column: Column) -> bool:
    return bool(_ID_NAME.fullmatch(folded(column.name)) or re.search(r"[a-z]Id$|ID$", column.name))


def names_a_subject(column: Column) -> bool:
    return bool(_SUBJECT.fullmatch(folded(column.name))) or has_id_name(column)


def names_a_specimen(column: Column) -> bool:
    return bool(_SPECIMEN.fullmatch(folded(column.name)))


def is_label(column: Column, kept: Mask) -> bool:
    """Whether a column of numbers holds row numbers, ids or codes."""
    first = column.cells.numbers[:50]
    if column.kind != Kind.NUMBER or (np.abs(first - np.rint(first)) > 0).any():
        return False
    values = column.cells.numbers[kept & ~np.isnan(column.cells.numbers)]
    if not len(values) or (values != np.rint(values)).any():
        return False
    if has_id_name(column) and _look_like_codes(values, "id" in folded(column.name).replace("_", " ").split()):
        return True
    if names_a_subject(column) and _numbers_subjects(values):
        return True
    return _counts_rows(values) and not _STEP_NAME.fullmatch(folded(column.name))


def is_identifier(column: Column, rows: Mask) -> bool:
    """Whether it is meant to tell every row from every other, and does."""
    if not (is_label(column, rows) or (column.kind == Kind.TEXT and has_id_name(column))):
        return False
    keys = column.cells.all_codes if column.kind == Kind.TEXT else column.cells.numbers
    return len(np.unique(keys[rows])) == rows.sum() > 3


def _look_like_codes(values: Array, is_plainly_named: bool) -> bool:
    """Of one length, or in order, or leaving few gaps."""
    low, high = values.min(), values.max()
    if low >= 100 and len(str(int(low))) >= len(str(int(high))) - (low >= 1e6):
        return True
    return bool(is_plainly_named or (np.diff(values) >= 0).all() or high - low < 3 * len(np.unique(values[:100_000])))


def _numbers_subjects(values: Array) -> bool:
    """Ten or more numbers without gaps, each with rows of its own that stand together."""
    count = len(np.unique(values[:100_000]))
    return 10 <= count == np.ptp(values[:100_000]) + 1 == np.count_nonzero(np.diff(values[:100_000])) + 1


def _counts_rows(values: Array) -> bool:
    if len(values) < 4 or values.max() - values.min() != len(values) - 1:
        return False
    in_order, from_one = bool((np.diff(values) == 1).all()), values.min() in (0, 1)
    if not from_one:
        return in_order and len(values) >= 10 and values.min() % 100 in (0, 1) and not 1800 <= values.min() <= 2100
    return in_order or (len(values) >= 10 and len(np.unique(values)) == len(values))
