"""The separator is the sign between the cells, whatever stands inside them."""

import pytest

from linreg_gui.data.reading.separator import detect_separator


@pytest.mark.parametrize(
    ("text", "separator"),
    [
        ("a,b\n1,2\n3,4\n", ","),
        ("a，b\n1，2\n3，4\n", "，"),
        ("a b\n1,5 2\n3,5 4\n", "spaces"),
        ("sep=:\na:b,c\n1:2,3\n", ":"),
        ("only\n1\n2\n", ","),
        ("Length, m;Weight, kg\n1,5;2,25\n2,5;4,75\n", ";"),
        ("5,45;18,72\n1,97;7,54\n0,65;3,97\n", ";"),
        ("$1,200.50\t$3,400\n$2,100.00\t$5,900\n", "\t"),
        ('"a;b","c;d"\n"1;2","3;4"\n', ","),
        ("Result\n61|43,44\n60|41,89\n77|48,48\n", "|"),
        # Both signs stand in every line.
        ("name, first;x;y\nLee, K;1;2\nRay, J;3;4\n", ";"),
        ("tags;more,x,y\na;b,1,2\nc;d;e,3,4\n", ","),
    ],
)
def test_signs_inside_cells_do_not_separate(text, separator):
    assert detect_separator(text.splitlines(keepends=True)) == separator


@pytest.mark.parametrize("separator", ["\t", ";", "|"])
@pytest.mark.parametrize(("heading", "cell"), [("Name, first", "Lee, K"), ("City, State, Country", "Austin, TX, US")])
def test_commas_between_words_in_every_line_separate_nothing(separator, heading, cell):
    lines = [f"{heading}{separator}y\n", *(f"{cell}{separator}{9 * row}\n" for row in range(12))]
    assert detect_separator(lines) == separator


def test_commas_with_spaces_still_separate_numbers_from_lists():
    lines = ["name, tags|more, y\n", *(f"shop, new|big, {row}\n" for row in range(12))]
    assert detect_separator(lines) == ","
