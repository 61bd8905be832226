"""The man pages, the completion and docs/ cover what the program says that it has.

manual/check tests the generated lists, and the output that the pages show under their commands.
"""
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
COMMAND_PAGE = ROOT / "man" / "perfolio.1"
JOB_PAGE = ROOT / "man" / "perfolio-job.5"
DOCS = sorted((ROOT / "docs").glob("*.md"))

# So unlike any name that the program lists all that it knows instead of guessing.
UNKNOWN = "z" * 12


def choices(result):
    return re.search(r"choose from: (.+)", result.stderr)[1].split(", ")


def commands(work):
    names = re.findall(r"^  perfolio ([a-z]+) ", work.perfolio("--help").stdout, re.M)
    assert "init" in names
    return names


def options(text):
    return set(re.findall(r"(?<![\w-])(--[a-z][a-z-]+|-[a-z])\b", text))


def options_by_command(work):
    """{command: its options}; that of a plain run is ""."""
    return {name: options(work.perfolio(*name.split(), "--help").stdout)
            for name in ["", *commands(work)]}


def history_commands(work):
    return set(choices(work.perfolio("history", UNKNOWN)))


def words(text):
    return set(re.findall(r"[\w-]+", text))


def roff(page):
    return page.read_text().replace(r"\-", "-")


def plain(text):
    return re.sub(r"\\f[BIR]", "", text)


def part(page, heading):
    """The text under the first heading that has this word."""
    for text in re.split(r"^\.S[HS] ", roff(page), flags=re.M)[1:]:
        if heading in words(text.partition("\n")[0]):
            return text
    pytest.fail(f"{page.name} has no heading for {heading}")


def entries(text):
    """The names that head the paragraphs of a list, without their values."""
    tags = re.findall(r"^\.T[PQ].*\n(?:\.B )?(.*)", text, re.M)
    return words(" ".join(plain(tag).partition(" = ")[0] for tag in tags))


def code_in_docs():
    """What the manual sets as code within its sentences and tables."""
    text = "".join(re.sub(r"```.*?```", "", page.read_text(), flags=re.S) for page in DOCS)
    return " ".join(re.findall(r"`([^`]+)`", text))


def complete(work, line):
    """What the completion offers at the end of the line."""
    script = """source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                _perfolio "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
                printf '%s\n' "${COMPREPLY[@]}" """
    result = subprocess.run(["bash", "-c", script, "bash", ROOT / "completion" / "perfolio",
                             *re.split(" +", line)],
                            cwd=work.folder, capture_output=True, text=True, check=True)
    return set(result.stdout.splitlines()) - {""}


def test_every_option_and_command_is_in_the_man_page(work):
    by_command = options_by_command(work)
    assert options(plain(part(COMMAND_PAGE, "OPTIONS"))) == by_command.pop("")
    for name, expected in by_command.items():
        assert options(plain(part(COMMAND_PAGE, name))) == expected - {"-h", "--help"}
    assert history_commands(work) <= entries(part(COMMAND_PAGE, "history"))


def test_every_option_and_command_is_in_the_docs(work):
    code = code_in_docs()
    for name, expected in options_by_command(work).items():
        assert f"perfolio {name}" in code
        assert expected - options(code) == set()
    for name in history_commands(work):
        assert f"perfolio history {name}" in code


def test_every_long_option_and_command_is_completed(work):
    for name, expected in options_by_command(work).items():
        long_options = {option for option in expected if option.startswith("--")}
        assert complete(work, f"perfolio {name} -") == long_options | {"--help"}
    assert complete(work, "perfolio ") == set(commands(work))
    assert complete(work, "perfolio history ") == history_commands(work)


@pytest.mark.parametrize("line, expected", [
    ("perfolio ni", {"night one.ini", "nights"}),
    ("perfolio -v check", set()),
    ("perfolio check ", {"night one.ini", "nights"}),
    ("perfolio -o ", {"nights"}),
    ("perfolio --output = n", {"nights"}),
    ("perfolio --label ", set()),
    ("perfolio init ni", {"night one.ini", "nights", "night.log"}),
    ("perfolio history list night.", {"night.log"}),
])
def test_files_are_completed_where_they_fit(work, line, expected):
    for name in ["night one.ini", "night.log", "nights/a"]:
        work.write(name, "")
    assert complete(work, line) == expected


@pytest.mark.parametrize("page", [COMMAND_PAGE, JOB_PAGE], ids=lambda page: page.name)
def test_man_page_renders_without_warnings(page):
    result = subprocess.run(["groff", "-man", "-Tutf8", "-ww", page],
                            capture_output=True, text=True, check=True)
    assert result.stderr == ""


@pytest.mark.parametrize("name", ["NEWS", "debian/changelog", "man/perfolio.1",
                                  "man/perfolio-job.5"])
def test_first_line_has_the_version(work, name):
    version = re.fullmatch(r"perfolio ([\d.]+)\n", work.perfolio("--version").stdout)[1]
    assert version in (ROOT / name).read_text().partition("\n")[0]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_resolve():
    pages = [*DOCS, ROOT / "README.md", ROOT / "examples" / "README.md"]
    links = [(page, link) for page in pages
             for link in re.findall(r'(?:\]\(|<img src=")(?!\w+:)([^)"\s]+)', page.read_text())]
    assert links
    for page, link in links:
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), f"{page.name} links to {link}"
        assert not anchor or anchor in anchors(target), f"{page.name} links to {link}"
