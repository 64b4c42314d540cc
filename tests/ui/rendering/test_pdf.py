"""What a reader gets on copying from the PDF report, or searching it."""

import io
import re
import shutil
import subprocess
from subprocess import Popen

import pypdf
import pytest
from PySide6.QtGui import QFontDatabase

from linreg_gui.base.progress import Cancelled, Progress, watched
from linreg_gui.ui.rendering import pdf
from tests.helpers import as_csv, flats

pytestmark = pytest.mark.skipif(not shutil.which("pdftotext"), reason="poppler-utils is not installed")


def text_of(content):
    done = subprocess.run(["pdftotext", "-raw", "-", "-"], input=content, capture_output=True, check=True)
    assert not done.stderr
    return done.stdout.decode()


def squeezed(text):
    return "".join(text.split())


def require_japanese_font():
    if not QFontDatabase.families(QFontDatabase.WritingSystem.Japanese):
        pytest.skip("no Japanese font is installed")


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_report_copies_as_it_reads(user, language):
    require_japanese_font()
    user.switch(f"language_{language}")
    user.open(as_csv(**flats()).replace("Price", "日本の金額").replace("Area", "office面積"))
    user.menu("pdf", user.folder / "r.pdf")
    user.menu("html", user.folder / "r.html")
    text = text_of((user.folder / "r.pdf").read_bytes())
    equation = re.search(r'class="equation">(.*?)<', (user.folder / "r.html").read_text("utf-8"))[1]
    assert "日本の金額" in equation and "office面積" in equation and re.search(r"\d", equation)
    assert squeezed(equation) in squeezed(text)
    assert not re.search("[\0\u2e80-\u2fdf\ufb00-\ufb06]", text)
    pages = text.split("\f")[:-1]
    assert all(squeezed(page).endswith(f"{number}/{len(pages)}") for number, page in enumerate(pages, 1))


@pytest.mark.parametrize("family", ["Noto Sans CJK JP", "Noto Serif CJK SC", "DejaVu Sans", "Nimbus Roman", "Arial"])
def test_text_copies_unaltered_in_any_font(qapp, family):
    require_japanese_font()
    lines = ["Price = −1,234.5 × office + 67,890 × flat", "人口 長さ 高さ 12～34㎡ ｶﾞｽ （注）", "𠮷田 fifty R² µm café"]
    body = "".join(f"<h2>{line}</h2><p>{line}<br><i>{line}</i></p>" for line in lines)
    text = text_of(pdf.as_pdf(f"<body style=\"font-family: '{family}'\">{body}</body>", "Title"))
    assert squeezed(text) == squeezed("".join(line * 3 for line in lines) + "1/1")


def test_the_key_page_is_gone_and_the_title_stays(qapp):
    content = pdf.as_pdf("<p>Words</p>", "売上 report")
    assert squeezed(text_of(content)) == "Words1/1"
    reader = pypdf.PdfReader(io.BytesIO(content), strict=True)
    assert (len(reader.pages), reader.metadata.title) == (1, "売上 report")


def test_a_page_is_laid_out_by_another_process_whatever_lies_in_the_current_folder(qapp, tmp_path, monkeypatch):
    (tmp_path / "json.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delattr("PySide6.QtGui.QTextDocument.setHtml")
    assert squeezed(text_of(pdf.as_pdf("<p>Words</p>", "Title"))) == "Words1/1"


def test_cancelling_ends_the_process_that_lays_it_out(qapp, monkeypatch):
    started = []

    def start(*arguments, **options):
        started.append(Popen(*arguments, **options))
        return started[-1]

    monkeypatch.setattr(pdf, "Popen", start)
    with watched(Progress(cancelled=True)), pytest.raises(Cancelled):
        pdf.as_pdf("<p>Words</p>" * 100_000, "Title")
    assert started[0].returncode not in (None, 0)
