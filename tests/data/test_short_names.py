import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_gui.data.short_names import IN_A_SENTENCE, ShortNames
from linreg_gui.data.words import text_width

QUESTION = "How satisfied are you, all things considered, with the {} of the place where you live (1 to 10)"
JAPANESE = "現在お住まいの住宅について、総合的に見た{}への満足度をお答えください（10点満点）"


@pytest.mark.parametrize(
    ("template", "topics"),
    [
        (QUESTION, ["size", "noise", "noise at night"]),
        (JAPANESE, ["広さ", "騒音"]),
        (QUESTION, ["1,250.5", "1,250.75"]),
    ],
)
def test_what_tells_a_name_from_the_others_stays(template, topics):
    names = ShortNames(map(template.format, topics))
    for topic in topics:
        short = names.of(template.format(topic))
        assert topic in short and short[:3] == template[:3] and text_width(short) <= IN_A_SENTENCE


def test_a_name_like_no_other_keeps_its_beginning_and_its_unit():
    name = "Electricity used by the whole building in the month (kWh)"
    assert ShortNames([name, "Area"]).of(name) == "Electricity used by the…the month (kWh)"


def test_what_stands_in_brackets_goes_first_and_a_value_last():
    name = "Blast furnace slag (component 2)(kg in a cubic metre)"
    assert ShortNames([name, "Water"]).of(name) == "Blast furnace slag…"
    steps = [f"{QUESTION.format(topic)} = 7" for topic in ("size", "noise")]
    assert ShortNames(steps).of(steps[1]) == "How satisfied are…noise of the place…= 7"


def test_a_sentence_keeps_its_short_names_and_its_formulas():
    size, noise = QUESTION.format("size"), QUESTION.format("noise")
    names = ShortNames([size, noise, "Floor area in square metres"])
    said = names.within(f"{size} and Floor area in square metres matter where [{noise}]>3.")
    assert said == f"{names.of(size)} and Floor area in square metres matter where [{noise}]>3."


NAMES = st.lists(st.sampled_from(["a", "ab", " a", " ab", " 1", "1", "あ", " (2)"]), min_size=1, max_size=14).map(
    "".join
)


@given(NAMES, st.lists(NAMES, min_size=2, max_size=8), NAMES, st.integers(3, 40))
def test_no_two_names_are_ever_alike(start, middles, end, room):
    whole = {(start + middle + ending).strip() for middle in middles for ending in (end, "")}
    names = ShortNames(whole)
    assert len({names.of(name, room) for name in whole}) == len(whole)


def test_a_short_unit_stays_and_no_bracket_is_halved():
    strength = "Concrete compressive strength after curing (in megapascals)"
    cement = "Cement of the first kind (component 1) (kg)"
    names = ShortNames([strength, cement])
    assert names.of(cement).endswith("(kg)")
    for room in range(12, 60):
        assert ")" not in names.of(strength, room) or "(" in names.of(strength, room)
