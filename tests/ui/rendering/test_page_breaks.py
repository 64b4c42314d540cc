"""Where the PDF's pages end."""

import io
import re

import numpy as np
import pypdf
import pytest
from PySide6.QtGui import QImage

from linreg_gui.export.pages import Figure, html_table, in_pairs, page
from linreg_gui.ui.kit.png import as_png
from linreg_gui.ui.rendering.pdf import as_pdf
from linreg_gui.wording.listing import Listing


@pytest.mark.parametrize("seed", range(4))
def test_no_row_is_parted_and_no_heading_ends_a_page(qapp, seed):
    rng, body, count = np.random.default_rng(seed), [], 0
    for table in range(14):
        rows = []
        for _ in range(rng.integers(1, 16)):
            count += 1
            rows.append([f"start{count}x " + "word " * rng.integers(1, 90) + f"end{count}x", 1.5])
        body += [
            f"<h2>over{table}x</h2><h3>sub{table}x</h3>",
            html_table(Listing("", ["Name", "Value"], [[f"first{table}x", 0.5], *rows])),
        ]
    texts = [leaf.extract_text() for leaf in pypdf.PdfReader(io.BytesIO(as_pdf(page("t", body), "t"))).pages]

    def numbers(word):
        # A font without a bold face is printed twice over.
        return [list(dict.fromkeys(re.findall(rf"{word}(\d+)x", text))) for text in texts]

    assert len(texts) > 3 and sum(map(len, numbers("start"))) == count
    assert numbers("start") == numbers("end")
    assert numbers("over") == numbers("sub") == numbers("first")


def test_a_heading_and_its_sentence_stay_with_their_picture(qapp):
    image = QImage(300, 300, QImage.Format.Format_RGB32)
    image.fill(0)
    picture, body = in_pairs([Figure("", as_png(image))]), []
    for number in range(8):
        body += [f"<h2>over{number}x</h2><p>The answer.</p>", picture, "<p>More.</p>" * number]
    leaves = pypdf.PdfReader(io.BytesIO(as_pdf(page("t", body), "t"))).pages
    headings = [len(set(re.findall(r"over\d+x", leaf.extract_text()))) for leaf in leaves]
    pictures = [[operator for _, operator in leaf.get_contents().operations].count(b"Do") for leaf in leaves]
    assert sum(headings) == 8 and headings == pictures
