"""The Japanese keeps to its glossary, and reads rightly where the program composes it."""

import re
import zipfile

import numpy as np
import pytest
import statsmodels.api as sm

from linreg_gui.base.i18n import set_language
from linreg_gui.fitting.predicting.cases import case_at
from linreg_gui.fitting.results import compute
from linreg_gui.wording.explanation import about_the_columns
from linreg_gui.wording.topics.cases import ask_what_if
from tests.calc import needs_calc, recalculated
from tests.catalogue import ROOT, read_translation
from tests.export.test_answer_sheets import asking, book_of, row_named, values_of
from tests.helpers import as_csv, project_of, results_of

JAPANESE = "[ぁ-んァ-ヶー一-龠]"
# The buttons of Windows and macOS that installing needs.
SYSTEM_LABELS = {"詳細情報", "アプリケーション", "システム設定", "プライバシーとセキュリティ", "このまま開く"}


def catalogue():
    messages = [message for message in read_translation("ja") if message.id]
    return [message.string[0] if message.pluralizable else message.string for message in messages]


def manual():
    return (ROOT / "docs" / "manual.ja.md").read_text("utf-8").splitlines()


def ruled_out():
    """The last column of the glossary's tables."""
    glossary = (ROOT / "resources" / "locale" / "glossary.ja.md").read_text("utf-8")
    cells = re.findall(r"^\|.*\| ([^|]+) \|$", glossary, re.MULTILINE)
    return {term for cell in cells for term in cell.split("、")} - {"Not"}


@pytest.mark.parametrize("texts", [catalogue, manual])
def test_no_term_is_one_that_the_glossary_rules_out(texts):
    terms = ruled_out()
    assert {"歩幅", "移動量", "新しい行", "読み方", "解の公式", "最も短いθ"} <= terms
    assert not [(term, text) for text in texts() for term in terms if term in text]


@pytest.mark.parametrize("texts", [catalogue, manual])
def test_a_command_in_brackets_is_spelt_as_on_screen(texts):
    labels = {re.sub(r"(…|\(&.\))$", "", text) for text in catalogue()}
    named = {name for text in texts() for name in re.findall("［([^{］]+)］", text)}
    assert named and not named - labels - SYSTEM_LABELS


def test_no_space_stands_between_japanese_and_a_word_or_number():
    spaced = re.compile(rf"{JAPANESE} [A-Za-z0-9{{]|[A-Za-z0-9}}] {JAPANESE}")
    assert not [text for text in catalogue() if spaced.search(text) and "|" not in text]


@pytest.mark.parametrize(
    ("unit", "span"),
    [("月", "1か月"), ("週目", "1週間"), ("時", "1時間"), ("年目", "1年"), ("日目", "1日"), ("四半期", "1四半期")],
)
def test_a_rise_is_counted_as_a_span_and_not_as_a_place_in_time(unit, span):
    set_language("ja")
    times = [f"{number}{unit}" for number in (1, 2, 2, 3, 4, 4, 5, 6, 7, 9, 11, 12)]
    results = results_of(as_csv(経過=times, 売上=[1.1, 3, 2, 5, 4, 7.5, 6, 9, 8, 12, 14, 13]))
    assert f"{span}増え" in about_the_columns(results.exact)[0]


@needs_calc
def test_a_japanese_workbook_has_japanese_sheets_that_calculate(tmp_path):
    set_language("ja")
    rng = np.random.default_rng(7)
    age, plan = rng.integers(20, 70, 80), rng.choice(["基本", "上位"], 80)
    design = np.column_stack([np.ones(80), age, plan == "上位"])
    spent = (design @ [100, 3, 40] + rng.normal(0, 15, 80)).round(1)
    project = project_of(as_csv(年齢=age, プラン=plan, 支出=spent) + "50,基本,\n")
    case = case_at(compute(project).exact, "A", {0: 40, 1: 0})
    book = book_of(asking(project, ask_what_if(case)), tmp_path)

    assert {"予測", "予測結果", "分析ツール", "計算", "計算_1", "カテゴリ_1"} <= set(book.sheetnames)
    assert not [name for name in book.sheetnames if re.search("[A-Za-z]{2}", name)]
    with zipfile.ZipFile(tmp_path / "r.xlsx") as file:
        charts = "".join(file.read(name).decode() for name in file.namelist() if name.startswith("xl/charts/chart"))
    assert set(re.findall(r"<c:f>'?(.+?)'?!", charts)) == {"グラフ用データ"} <= set(book.sheetnames)

    book["予測"]["B6"], book["予測"]["B7"] = 33, "上位"
    typed_age, typed_plan = [cell for cell in row_named(book.worksheets[1], "A") if cell.value is not None][-2:]
    typed_age.value, typed_plan.value = 33, "上位"
    calculated = recalculated(book, tmp_path)
    peer = sm.OLS(spent, design).fit().get_prediction([1, 33, 1])
    expected = pytest.approx([peer.predicted_mean[0], *peer.conf_int(obs=True)[0]])
    assert [calculated["予測"][address].value for address in ("B3", "B4", "C4")] == expected
    assert values_of(calculated.worksheets[1], "A")[1:4] == expected
