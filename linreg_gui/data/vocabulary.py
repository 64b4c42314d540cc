"""The words by which a heading says what its column is. Each meaning has one list, and only whole words match.

Japanese and German join their words, with the one that matters last, so theirs match as endings.
"""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property, lru_cache

from linreg_gui.data.limits import MOST_COLUMNS
from linreg_gui.data.words import tidy

_KANJI, _KATAKANA, _HIRAGANA = "一-鿿々", "ァ-ヺー", "ぁ-ゖ"
_JAPANESE = re.compile(f"[{_KANJI}{_KATAKANA}{_HIRAGANA}]")
# Sub is only a prefix: SubClass is one word.
_CAMEL_HUMP = re.compile(r"(?<=[a-zß-ÿ])(?<!Sub)(?=[A-ZÀ-Þ])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
# A closing bracket counts as a word, so that "Rent (per month)" doesn't end in "month".
_WORD = re.compile(rf"[{_KANJI}]+|[{_KATAKANA}]+|[{_HIRAGANA}]+|\d+|[^\W\d_{_KANJI}{_KATAKANA}{_HIRAGANA}]+|[#%)\]】]")
_WORD_START, _WORD_END = "(?<![^ ])", "(?![^ ])"
# What Japanese has in place of a plural: 売上高, 販売台数 and 価格万円 are amounts of 売上, 販売 and 価格.
_AMOUNT_OF = f"(?:[高率点値金計]|[{_KANJI}]?[数額量]|実績|平均)?(?:[百千万億]*円)?"
_CAPITAL_ID = re.compile(r"[A-Z]ID$")
_WORD_ENDING_IN_ID = re.compile(r"(?:AID|ACID|LIPID|FLUID|LIQUID|SOLID|VALID|COVID|GRID|HYBRID|HUMID|RAPID|\bBID)$")


@dataclass(frozen=True)
class Words:
    """Those of one meaning, as a pattern for a heading's words with a space between each two."""

    pattern: str

    def __or__(self, other: "Words") -> "Words":
        return Words(f"(?:{self.pattern}|{other.pattern})")

    def or_plural(self) -> "Words":
        """Only for amounts. "Store" names a store and "Year" a year, but "Stores" and "Years" count them."""
        return Words(f"{self.pattern}(?:e?s|{_AMOUNT_OF})")

    def unless_after(self, word: str) -> "Words":
        return Words(f"(?<!{word} ){self.pattern}")

    def followed_by(self, pattern: str) -> "Words":
        return Words(f"{self.pattern} (?:{pattern})")

    def perhaps_followed_by(self, pattern: str) -> "Words":
        return Words(f"{self.pattern}(?: ?(?:{pattern}))?")

    @cached_property
    def anywhere(self) -> re.Pattern[str]:
        return re.compile(self.pattern + _WORD_END)

    @cached_property
    def at_the_end(self) -> re.Pattern[str]:
        return re.compile(self.pattern + "$")


def _words(whole: str = "", endings: str = "") -> Words:
    """Each is a pattern, with | between its words."""
    alternatives = []
    if whole:
        alternatives.append(f"{_WORD_START}(?:{whole})")
    if endings:
        alternatives.append(endings)
    return Words(f"(?:{'|'.join(alternatives)})")


@dataclass(frozen=True)
class Heading:
    words: str
    """In lower case, with a space between each two."""
    ends_in_capital_id: bool
    """As PID and CUSTID do, where nothing shows the gap between the words."""

    def is_just(self, meaning: Words) -> bool:
        return meaning.anywhere.fullmatch(self.words) is not None

    def begins_with(self, meaning: Words) -> bool:
        return meaning.anywhere.match(self.words) is not None

    def ends_with(self, meaning: Words) -> bool:
        return meaning.at_the_end.search(self.words) is not None

    def mentions(self, meaning: Words) -> bool:
        return meaning.anywhere.search(self.words) is not None

    @property
    def ends_in_japanese(self) -> bool:
        return _JAPANESE.match(self.words[-1:]) is not None


@lru_cache(maxsize=2 * MOST_COLUMNS)
def heading_of(text: str) -> Heading:
    """Words end at signs and spaces, at a capital in camelCase, at digits, and where the script changes."""
    text = tidy(unicodedata.normalize("NFKC", text))
    words = _WORD.findall(_CAMEL_HUMP.sub(" ", text).casefold())
    return Heading(" ".join(words), bool(_CAPITAL_ID.search(text)) and not _WORD_ENDING_IN_ID.search(text))


# The calendar
FISCAL_YEAR = _words("fy|fiscal year")
JAPANESE_FISCAL_YEAR = _words(endings="年度")
YEAR = _words("year|yr|année", "jahr|(?<![学築])年|年次|年号|西暦|和暦") | FISCAL_YEAR | JAPANESE_FISCAL_YEAR
YEAR_AND_MONTH = _words(endings="年月")
QUARTER = _words("quarter|qtr|quartal|trimestre", "四半期")
MONTH = _words("month|mois", "monat|月")
WEEK = _words("week|semaine", "woche|週")
DAY = _words("day|jour", "日")
DAY_OF_YEAR = _words("day (?:.* )?year|dayofyear|yday|doy", "通日")
ELAPSED = _words("since|elapsed|index|count", "経過[年月週日]?|[月日]目|[月日]数")
"""Beside a month or a day, it says that they are counted on, and don't start again."""
# KW and Tag are German for a week and a day, and English for other things. They need values that bear them out.
PERHAPS_WEEK = WEEK | _words("kw", "週番号")
PERHAPS_DAY = DAY | _words("tag")
DATE = _words("date", "datum|日付|日時")
RUNNING_TIME = _words("time|t|period")
"""It never starts again, as the months of a year do."""
_CALENDAR_UNIT = YEAR | QUARTER | MONTH | WEEK
TIME = _CALENDAR_UNIT | DAY | YEAR_AND_MONTH | RUNNING_TIME | _words("期|時点|日目")
PART_OF_TIME = (
    TIME
    | PERHAPS_DAY
    | _words(
        "q|mo|mon|wk|hours?|hr|minutes?|seconds?|sec|elapsed(?: time)?|timestamp|zeit|temps"
        "|時|時刻|時間|経過時間|経過日数|秒"
    )
)
CALENDAR = (_CALENDAR_UNIT | PERHAPS_DAY | DATE | _words("weekday|hour", "曜日")).perhaps_followed_by(
    "sold|built|no|of .*"
)
BIRTH = _words("born|birth(?:day|date)?|dob|geb|geboren|geburts(?:tag|datum)|naissance", "生年(?:月日)?|誕生日?")
_AGE = _words("age|alter", "[年月週日]齢|築年")
_COUNTED_TIME = _words("time|period|weekday|hour|jahre|期", "[年月週日]目|[年月週日時]間|時[点刻]?")
STEP = (_CALENDAR_UNIT | DAY | _AGE | _COUNTED_TIME | _words("dose|dosage")).or_plural()
"""Something that may well go 1, 2, 3 without being the rows' numbers."""
AXIS = _words(r"[xt](?: \d+)?")

# Ids and groups
ID = _words("id")
NUMBERING = _words("no|nr|num|number|#|index|idx|row|key|rep|replicate|反復|unnamed 0")
"""As the whole heading. A price index and a number of rooms are amounts."""
CODE = ID | _words(
    "(?<!of )code|zip|zipcode|postcode|(?<!yes )(?<!or )no|nr"
    "|(?:row|serial|case|phone|order|invoice) ?(?:no|num|number)",
    "番号|コード|連番|通番|nummer",
)
SUBJECT = (
    _words(
        "subject|patient|participant|person|respondent|animal|chick|mouse|rat|plant|school|class|firm|company|store|shop"
        "|branch|site|household|family|batch|plot|country|state|team|filiale",
        "店|店舗|被験者|患者|個体|学校|企業|会社|世帯|都道府県|支社|営業所",
    )
    .perhaps_followed_by("id|no|nr|number|code|name|番号|名")
    .unless_after("per")
)
SPECIMEN = _words("sample|specimen|standard|std|試料|検体|サンプル|標準液?").perhaps_followed_by("id|name|名")
_KIND = _words("origin|type|class|group", "区分")
CATEGORY = _KIND | _words(
    "region|code|category|district|zone|brand|kind|season|site|diet|treatment|variety|method|machine|operator|shift",
    "種別|地域|地区|コード|分類|種類|品種|処理|群",
)

# Names and notes
NAME = _words("(?:user|first|last|sur|file)?name", "名").or_plural()
REMARK = _words("note|comment|remark|memo", "bemerkung(?:en)?|備考欄?|メモ|コメント").or_plural()
CONTACT = _words("e?mail|(?:tele)?phone|tel|telefon", "メール(?:アドレス)?|電話(?:番号)?").or_plural()
ADDRESS = _words("address|postal|url", "住所").or_plural()

# What is predicted, and from what
TARGET = _words("y|target|目的変数")
"""As the whole heading."""
OUTCOME = _words(
    "target|outcome|response|result|price|sales|revenue|profit|cost|charges|spend|spending|rent|salary|salaries|wage"
    "|income|yield|output|score|rating|quality|total|demand|orders|consumption|strength|load|mpg|prix|ventes"
    "|(?:l|ln|log)(?:price|sales|cost|rent|salary|wage|income)",
    "preis|umsatz|gewinn|kosten|miete|ertrag|目的(?:変数)?|結果|売上|価格|金額|家賃|賃料|利益|収入|年収|収量|得点|点数|成績"
    "|販売|需要|消費(?:電力)?|支出|合計|件数|客数",
).or_plural()
OUTCOME_OVER_A_PERIOD = OUTCOME.followed_by("(?:this|last|next|a|each|by) (?:month|week|day|year)")
ANSWER = _words(
    "target|outcome|response|result|label|class|churn(?:ed)?|attrition|exited|survived|died|default(?:ed)?|fraud"
    "|converted|purchased|bought|passed|admit(?:ted)?|success|failure",
    "目的変数|結果|解約|退会|離職|退職|合否|合格|生存|死亡|購入|成約",
).perhaps_followed_by("flag|フラグ|有無|の 有無")
"""Of a column with two values."""
STATUS = _words(
    "flag|status|check(?:ed)?|verified|valid|confirmed|reviewed|done|ok|active|included?|excluded?|estimated|provisional"
    "|holiday|weekend|promo(?:tion)?|campaign|treat(?:ed|ment)?|control|group|sex|gender|(?:fe)?male|married",
    "フラグ|確認|済|チェック|有効|除外|[祝休]日|週末|キャンペーン|セール|特売|性別|[男女]性",
)
"""Of a yes or a no that describes its row, and is no outcome."""
FORECAST = _words("forecast|predicted|prediction|fitted|yhat|residuals?", "予測値?|残差")
BOUND = _words("lower|upper|lo|hi|lwr|upr|[lu]c[lb]", "[上下]限値?")
RATIO = _words("per|pro|ratio", "当 ?たり|あたり|[比率]")
_PROPERTY = _words(
    "area|size|rooms|bedrooms|floor|distance|temp|temperature|staff", "fläche|面積|距離|徒歩分?|駅|気温|階|うち"
)
INPUT = (_AGE | _PROPERTY).or_plural()
LEVEL = (
    _AGE
    | RATIO
    | _words(
        "price|rate|mean|average|avg|median|index|score|rating|temp|temperature|humidity|pressure|speed|level|balance"
        "|stock|population|percent|percentage|share|height|bmi|ph|°[cf]|prix",
        "preis|temperatur|単価|価格|定価|平均[値]?|指数|評価|気温|[温湿濃速]度|気圧|風速|水準|残高|在庫数?|人口|割合|身長|レート",
    )
).or_plural()
"""It is the same over a day as over a month, so its rows don't add up."""
TOTAL = _words("total|sum", "合計|総額|小計")
COORDINATE = _words("lat|latitude|lon|lng|longitude", "緯度|経度")
CIRCUMSTANCE = (_KIND | _words("flag|rank|page|version", "フラグ|順位")).perhaps_followed_by("no|of .*")

# The shape of a sheet
VALUE = _words("(?:obs )?value|val|reading|result|wert|messwert|valeur|値|数値|測定値|データ")
VARIABLE = _words("variable|var|item|measure|metric|parameter|indicator|attribute|key|name|merkmal|変数|指標")
ITEM = _words(endings="項目")
SIGNED = _words(
    "profit|margin|balance|net|change|growth|gain|difference|diff|return|temp|temperature",
    "利益|損益|収支|残高|増減|変化|差|温度?|気温",
).or_plural()
FRONT_MATTER = _words(
    "contents?|cover|index|read ?me|notes|about|log|history|revisions?|rev|version|pages?|author|inhalt|seite|deckblatt"
    "|sommaire|はじめに|版数?",
    "目次|表紙|履歴|改訂[日者版]?|改訂内容|凡例|ページ|頁|バージョン",
)
"""Of a sheet, or a column, that is about the data."""
