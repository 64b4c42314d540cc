"""Invented sheets, and what Excel's Analysis ToolPak would write about them."""

import numpy as np
import openpyxl
from scipy import stats

REGRESSION_WORDS = {
    "en": "SUMMARY OUTPUT|Regression Statistics|Multiple R|R Square|Adjusted R Square|Standard Error|Observations|"
    "ANOVA|df|SS|MS|F|Significance F|Regression|Residual|Total|Coefficients|t Stat|P-value|Lower 95%|Upper 95%|"
    "Intercept|RESIDUAL OUTPUT|Observation|Predicted|Residuals",
    "ja": "概要|回帰統計|重相関 R|重決定 R2|補正 R2|標準誤差|観測数|分散分析表|自由度|変動|分散|"
    "観測された分散比|有意 F|回帰|残差|合計|係数|t|P-値|下限 95%|上限 95%|切片|残差出力|観測値|予測値|残差",
    "de": "AUSGABE|Regressions-Statistik|Korrelation|Bestimmtheitsmaß|Adjustiert|Standardfehler|Beobachtungen|ANOVA|"
    "FG|QS|MQS|Prüfgröße|F krit|Regression|Residue|Gesamt|Koeffizienten|t-Statistik|P-Wert|Untere|Obere|Schnittpunkt|"
    "RESIDUEN|Beobachtung|Schätzung|Residuen",
}
DESCRIPTIVE_WORDS = {
    "en": "Mean|Standard Error|Median|Mode|Standard Deviation|Sample Variance|Kurtosis|Skewness|Range|Minimum|Maximum|"
    "Sum|Count",
    "ja": "平均|標準誤差|中央値 （メジアン）|最頻値 （モード）|標準偏差|分散|尖度|歪度|範囲|最小|最大|"
    "合計|データの個数",
    "de": "Mittelwert|Standardfehler|Median|Modus|Standardabweichung|Varianz|Kurtosis|Schiefe|Wertebereich|Minimum|"
    "Maximum|Summe|Anzahl",
}
NAMES = ["Ads", "Staff", "Sales"]


def shops(count, seed=0):
    rng = np.random.default_rng(seed)
    ads, staff = rng.integers(10, 90, count), rng.integers(1, 9, count)
    return np.column_stack([ads, staff, (40 + 3 * ads + 5 * staff + rng.normal(0, 9, count)).round()]).tolist()


def regression(data, language):
    words = REGRESSION_WORDS[language].split("|")
    x, y, count = np.array(data)[:, 0], np.array(data)[:, 2], len(data)
    line = stats.linregress(x, y)
    residuals = y - line.intercept - line.slope * x
    unexplained, total = float(residuals @ residuals), float(count * y.var())
    variance = unexplained / (count - 2)

    def coefficient(name, value, error):
        reach = stats.t.ppf(0.975, count - 2) * error
        chance = 2 * stats.t.sf(abs(value / error), count - 2)
        return [name, value, error, value / error, chance, *[value - reach, value + reach] * 2]

    figures = [line.rvalue, line.rvalue**2, 1 - variance / y.var(ddof=1), variance**0.5, count]
    return [
        *([words[0]], [], [words[1]]),
        *map(list, zip(words[2:7], figures, strict=True)),
        *([], [words[7]], [None, *words[8:13]]),
        [words[13], 1, total - unexplained, total - unexplained, (total - unexplained) / variance, line.pvalue],
        [words[14], count - 2, unexplained, variance],
        *([words[15], count - 1, total], [], [None, words[16], words[5], *words[17:21], *words[19:21]]),
        coefficient(words[21], line.intercept, line.intercept_stderr),
        coefficient("Ads", line.slope, line.stderr),
        *([], [], [], [words[22]], [], words[23:]),
        *([at + 1, y[at] - residual, residual] for at, residual in enumerate(residuals)),
    ]


def descriptives(data, language):
    rows = [[] for _ in range(15)]
    for name, values in zip(NAMES, np.transpose(data), strict=True):
        figures = [values.mean(), stats.sem(values), np.median(values), "#N/A", values.std(ddof=1), values.var(ddof=1)]
        figures += [stats.kurtosis(values), stats.skew(values), np.ptp(values), min(values), max(values)]
        figures += [values.sum(), len(values)]
        pairs = zip(DESCRIPTIVE_WORDS[language].split("|"), figures, strict=True)
        for row, cells in zip(rows, [(name, None), (None, None), *pairs], strict=True):
            row.extend(cells)
    return rows


def matrix(values, is_full=False):
    rows = [[name, *values[at][: None if is_full else at + 1]] for at, name in enumerate(NAMES)]
    return [[None, *NAMES], *rows]


def beside(left, right, gap=1):
    width = max(map(len, left)) + gap
    left, right = (rows + [[]] * (max(len(left), len(right)) - len(rows)) for rows in (left, right))
    return [[*first, *[None] * (width - len(first)), *second] for first, second in zip(left, right, strict=True)]


def shifted(rows, down, right):
    return [[]] * down + [[None] * right + list(row) for row in rows]


def as_text(rows, separator=",", decimal="."):
    def written(cell):
        if cell is None or isinstance(cell, str):
            return cell or ""
        return f"{cell:.9g}".replace(".", decimal)

    width = max(map(len, rows))
    return "".join(separator.join(map(written, [*row, *[None] * (width - len(row))])) + "\n" for row in rows)


def workbook(path, *sheets):
    book = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path
