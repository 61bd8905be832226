"""Files as editors, Windows and archives leave them give the figures of the plain file."""
import gzip

import pytest

import profiles
from samples import SAMPLES, TEXT_FORMATS

BOM = b"\xef\xbb\xbf"


def with_crlf(content):
    return content.replace(b"\n", b"\r\n")


def in_two_members(content):
    """What `cat a.gz b.gz` makes."""
    return gzip.compress(content[:1]) + gzip.compress(content[1:])


TEXT_FORMS = {
    "BOM": lambda content: BOM + content,
    "CRLF": with_crlf,
    "blank lines at the end": lambda content: content + b"\n\n \n",
    "all at once": lambda content: gzip.compress(BOM + with_crlf(content)),
}
GZIP_FORMS = {"gzip": gzip.compress, "two members": in_two_members}


def figures(work, sample, content, name=None):
    """Read @content from a folder of its own, whose format has to be recognised."""
    path = work.write(f"data/{name or sample.name}", content)
    work.run(sample.job("data", states_format=False))
    path.unlink()
    return work.measurements()


@pytest.mark.parametrize("name", SAMPLES)
def test_the_form_of_a_file_changes_nothing(work, name):
    sample = SAMPLES[name]
    expected = figures(work, sample, sample.content)
    assert len(expected) >= 5

    forms = GZIP_FORMS | (TEXT_FORMS if name in TEXT_FORMATS else {})
    for form, convert in forms.items():
        assert figures(work, sample, convert(sample.content)) == expected, form
    assert figures(work, sample, gzip.compress(sample.content), sample.name + ".gz") == expected


@pytest.mark.parametrize("name", TEXT_FORMATS)
def test_utf16_is_refused_and_not_misread(work, name):
    sample = SAMPLES[name]
    work.write(sample.name, sample.content.decode().encode("utf-16"))
    errors = work.run(sample.job(), status=2).stderr
    assert sample.name in errors and "is in UTF-16" in errors


@pytest.mark.parametrize("states_format", [True, False])
@pytest.mark.parametrize("name", ["coz", "coz-json", "holoscan", "holoscan-json", "otlp", "cali"])
def test_bare_crs_in_the_output_of_a_program_are_refused(work, name, states_format):
    sample = SAMPLES[name]
    work.write(sample.name, sample.content.replace(b"\n", b"\r") + b"\n")
    errors = work.run(sample.job(states_format=states_format), status=2).stderr
    assert f"{sample.name} has lines that end in a bare CR" in errors


@pytest.mark.parametrize("name", ["gpu", "jmeter", "k6", "mantis-csv"])
def test_a_table_may_have_bare_crs(work, name):
    sample = SAMPLES[name]
    assert (figures(work, sample, sample.content.replace(b"\n", b"\r"))
            == figures(work, sample, sample.content))


@pytest.mark.parametrize("name", ["folded", "perf-script", "pprof"])
def test_a_folder_without_profiles_is_named(work, name):
    work.write("runs/notes.md", "Nothing yet")
    errors = work.run(f"[source a]\nformat = {name}\npath = runs\n", status=2).stderr
    assert errors == f"perfolio: a: no {name} file (*) is in runs\n"


@pytest.mark.parametrize("letter", ["\ufdd0", "\uffff", "\U0001fffe", "\U0010ffff"])
def test_a_name_that_cairo_refuses_is_spelt_out(work, letter):
    sample = SAMPLES["holoscan"]
    work.write(sample.name, sample.content.replace(b"holoviz", f"viz{letter}".encode()))
    work.run(sample.job(outputs="pdf png").replace("[report]", f"[report]\ntitle = {letter}"))
    assert f"viz\\u{ord(letter):04x}" in work.pdf_text()


JOB = "[report]\ntitle = Night\noutputs = json\n\n" + profiles.JOB


@pytest.mark.parametrize("job", [
    BOM + with_crlf(JOB.encode()),
    JOB.rstrip(),
    JOB.replace("\n", " \t\n\t "),
    JOB.replace(" = ", "\u00a0=\u00a0").replace("\n", "\u00a0\n\u00a0\u00a0"),
    JOB.replace("[source", "\ufeff[source"),
    JOB.replace("path", "\vpath"),
    JOB.replace("\n", "\r"),
], ids=["Notepad", "no last newline", "indented", "web page", "appended", "vertical tab", "CR"])
def test_the_form_of_a_job_changes_nothing(work, job):
    work.write("app.coz", profiles.run())
    work.run(job)
    assert work.summary()["title"] == "Night"
    assert work.summary()["sources"][0]["files"] == ["app.coz"]


def test_a_job_in_utf16_is_told_so(work):
    assert "job.ini is in UTF-16" in work.run(JOB.encode("utf-16"), status=2).stderr
