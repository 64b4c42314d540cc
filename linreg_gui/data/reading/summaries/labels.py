"""The words with which a row calls itself a total, an average or another statistic."""

import re

from linreg_gui.data.cells import Cells
from linreg_gui.data.words import folded

_TOTAL = (
    r"(grand |sub-? ?)?totals?|sum|all|overall|(gesamt|zwischen)?summe|(ins)?gesamt"
    r"|総?[合小総累]計.*|計|総数|全[体国]|年間"
)
_AVERAGE = r"average|avg|mean|median|mittelwert|durchschnitt|promedio|m[eé]dia|moyenne|gemiddelde|平均.*|中央値"
_STATISTIC = (
    r"min(imum)?|max(imum)?|s\.?[de]|std( ?dev)?|standard (deviation|error)|var(iance)?|n|count"
    r"|最[大小高低].?|標準[偏誤]差|分散|[件個人]数"
)
LABEL = re.compile(rf"\W*(?:(?P<total>{_TOTAL})|(?P<average>{_AVERAGE})|{_STATISTIC})(?: ?\(.*\))?\W*")
_GROUP_WORD = r"(sub-? ?)?total|sum|average|avg\.?|mean|summe|gesamt|ergebnis|mittel(wert)?|durchschnitt|moyenne"
NATIONAL = re.compile(
    rf"\W*(全国(計|平均|値)?|全[県市体]|national( ({_GROUP_WORD}|median|level|figures?|\(.*))?|nationwide|all .+s"
    r"|whole (of .+|country|nation|state|region|economy|world|sample|population)|world|deutschland insgesamt)\W*"
)
_GROUP_LABEL = re.compile(rf".+[ :-](?:{_GROUP_WORD})|(?:{_GROUP_WORD})[ :-].+|.+(計|平均)")
_GROUP_HINT = re.compile(r"tot|sum|gesamt|av|mean|mittel|durch|erg|moy|計|総|均|[Ａ-ｚ]", re.IGNORECASE)
WHOLE_HINT = re.compile(r"tot|all|sum|gesamt|nation|wh|wor|av|mean|[全計総均]", re.IGNORECASE)
_LONGEST_GROUP_LABEL, _LONGEST_WORD = 40, 60


def is_summary_word(text: str) -> bool:
    return LABEL.fullmatch(label_word(text)) is not None


def group_labels(cells: Cells) -> list[int]:
    """The codes of texts such as "Subtotal" and "North total"."""
    texts = enumerate(cells.texts)
    hinted = {
        code: label_word(text) for code, text in texts if len(text) < _LONGEST_GROUP_LABEL and _GROUP_HINT.search(text)
    }
    return [code for code, word in hinted.items() if LABEL.fullmatch(word) or _GROUP_LABEL.fullmatch(word)]


def label_word(text: str) -> str:
    """Japanese labels are often spaced out, as in 合　計."""
    word = folded(text[:_LONGEST_WORD])
    return word if word.isascii() else word.replace(" ", "")
