"""A team's own template and theme."""
import re
import shutil
import subprocess

import pytest
from PIL import Image
from profiles import JOB, run

THEMED = "[report]\noutputs = html pdf png\ntheme = look/theme.ini\n" + JOB
TEMPLATED = "[report]\ntitle = Night\ntemplate = team.html\n" + JOB
PAPER, SERIES, LOGO = b"\xff\xf8\xe7", b"\x12\x34\x56", b"\xfe\x01\xfd"


@pytest.fixture(autouse=True)
def profile(work):
    work.write("app.coz", run())


def write_logo(work, name, size):
    Image.new("RGB", size, tuple(LOGO)).save(work.write(name, ""))


def png_colours(path):
    return {bytes(colour) for _, colour in Image.open(path).getcolors(1 << 24)}


def tool(*command):
    return subprocess.run(command, capture_output=True, check=True).stdout


def test_a_theme_reaches_the_page_the_pdf_and_the_pictures(work):
    write_logo(work, "look/logo.png", (120, 40))
    work.write("look/theme.ini", "[theme]\nfont = DejaVu Sans\nlogo = logo.png\n"
               f"[light]\npaper = #{PAPER.hex()} ; cream\nseries = #{SERIES.hex()}\n")
    work.run(THEMED)
    for part in ('--font:"DejaVu Sans"', f"--paper:#{PAPER.hex()}", f"--series-1:#{SERIES.hex()}",
                 "--series-2:#e69500", 'width="96" src="data:image/png;base64,'):
        assert part in work.page()

    pdf = work.report / "report.pdf"
    assert b"DejaVuSans" in tool("pdffonts", pdf) and b"Liberation" not in tool("pdffonts", pdf)
    pixels = tool("pdftoppm", "-r", "72", pdf)
    assert PAPER * 100 in pixels and LOGO * 50 in pixels and SERIES in pixels
    curve, = work.report.glob("charts/*-a-c-1-*.png")
    assert {PAPER, SERIES, LOGO} <= png_colours(curve)


def test_the_example_writes_a_sound_pdf_with_its_logo(work):
    shutil.copytree(work.examples, work.folder, dirs_exist_ok=True)
    assert work.perfolio("-o", "report", "publish/branded.ini").returncode == 0
    tool("qpdf", "--check", work.report / "report.pdf")
    assert b" image " in tool("pdfimages", "-list", work.report / "report.pdf")


@pytest.mark.parametrize("theme, message", [
    ("[light]\n\nacent = #123456", 'look/theme.ini:3: .*did you mean "accent"'),
    ("[dark]\nink = #12345", "look/theme.ini:2: ink: expected a colour"),
    ("[dark]\nink = #111 #222", "look/theme.ini:2: ink: expected at most 1"),
    ("[colours]", r"look/theme.ini:1: expected \[theme\]"),
    ("[theme]\nfont = No Such Face", "look/theme.ini:2: font: .* is not installed"),
    ("[theme]\nlogo = none.png", "look/theme.ini:2: logo: cannot .*look/none.png"),
    ("[theme]\nlogo = theme.ini", "look/theme.ini:2: logo: .* expected a PNG"),
    ("[theme]\nlogo = wide.png", "look/theme.ini:2: logo: .* 2000 pixels"),
    (None, "job.ini:3: theme: cannot "),
])
def test_check_finds_a_wrong_theme(work, theme, message):
    write_logo(work, "look/wide.png", (2001, 1))
    if theme is not None:
        work.write("look/theme.ini", theme)
    assert_refused(work, THEMED, message)


def assert_refused(work, job, message):
    work.write("job.ini", job)
    result = work.perfolio("check", "job.ini")
    assert result.returncode == 2
    assert re.search(message, result.stderr)


def test_a_template_is_filled_and_kept(work):
    work.write("team.html", '<body><p>Équipe</p><h1 data-slot="title"></h1>'
               '<div data-slot="sections"></div><script>if (a < b) c();</script></body>')
    work.run(TEMPLATED)
    for part in "<p>Équipe</p>", ">Night</h1>", "<svg", "if (a < b) c();":
        assert part in work.page()


@pytest.mark.parametrize("template, message", [
    (b'<p>\n<p data-slot="verdct">', 'team.html:2: unknown slot "verdct"; did you mean "verdict"'),
    (b'<img data-slot="logo">', 'team.html:1: the slot "logo" cannot be a <img>'),
    (b'<div data-slot="style"></div>', 'team.html:1: the slot "style" cannot be a <div>'),
    (b"<p>{{ title }}</p>", "team.html:1: expected an HTML page with slots"),
    (b"<p>\n\n\xe9", "team.html:3: the line is not UTF-8"),
    (None, "job.ini:3: template: cannot "),
])
def test_check_finds_a_wrong_template(work, template, message):
    if template is not None:
        work.write("team.html", template)
    assert_refused(work, TEMPLATED, message)


@pytest.mark.parametrize("key, content", [("template", '<p data-slot="title">'),
                                          ("theme", "[light]\n")])
def test_no_output_replaces_the_template_or_theme(work, key, content):
    path = work.write("report/report.html", content)
    result = work.run(f"[report]\n{key} = report/report.html\n" + JOB, status=2)
    assert "it is an input of this job" in result.stderr
    assert path.read_text() == content
