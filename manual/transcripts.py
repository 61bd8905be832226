"""Runs the commands that the manual shows, and rewrites the output that stands under them.

usage: transcripts.py PERFOLIO [--check]

A page's "console" blocks run in one shell, which starts in a folder with a copy of examples/.
A line that starts with "$ " is a command, and goes on after a line that ends in a backslash. An
"ini" block whose first line is "; NAME.ini" becomes that file.
With --check, nothing is written, and the exit status is 1 if an output differs.
"""
import difflib
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(console|ini)\n(.*?)^```$", re.M | re.S)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*\n)", re.M)
JOB_NAME = re.compile(r"; ([\w-]+\.ini)\n")
SEPARATOR = "\f"
SHOWN_FOLDER = "/home/you"
# What running the examples leaves among them.
LEFTOVERS = shutil.ignore_patterns("*report", "*.sqlite*", "nights", "site")


def script_of(page: str) -> str:
    lines = []
    for language, text in BLOCK.findall(page):
        if language == "console":
            lines += [f"{command}printf '{SEPARATOR}'" for command in COMMAND.findall(text)]
        elif job := JOB_NAME.match(text):
            lines.append(f"printf %s {shlex.quote(text)} >{job[1]}")
    return "\n".join(lines)


def run(page: str, program: Path, folder: Path) -> list[str]:
    """Returns what each command of the page printed. Their files stay in the empty folder."""
    shutil.copytree(ROOT / "examples", folder / "examples", ignore=LEFTOVERS)
    # `make distcheck` makes the sources read-only, and so their copy.
    subprocess.run(["chmod", "-R", "u+w", folder], check=True)
    environment = {**os.environ, "PATH": f"{program.parent}:{os.environ['PATH']}",
                   "HOME": str(folder), "LC_ALL": "C"}
    printed = subprocess.run(["bash", "-c", script_of(page)], cwd=folder, env=environment,
                             stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                             stderr=subprocess.STDOUT, encoding="utf-8", check=True).stdout
    return printed.replace(str(folder.resolve()), SHOWN_FOLDER).split(SEPARATOR)


def refreshed(page: str, program: Path) -> str:
    if "```console" not in page:
        return page
    with tempfile.TemporaryDirectory() as folder:
        outputs = iter(run(page, program, Path(folder)))

    def rewrite(block: re.Match[str]) -> str:
        if block[1] != "console":
            return block[0]
        steps = [f"$ {command}{next(outputs)}" for command in COMMAND.findall(block[2])]
        return f"```console\n{''.join(steps)}```"

    return BLOCK.sub(rewrite, page)


def main(program: str, *options: str) -> int:
    status = 0
    for page in PAGES:
        old = page.read_text(encoding="utf-8")
        new = refreshed(old, Path(program).resolve())
        if new != old and "--check" in options:
            print(f"{page.relative_to(ROOT)} is stale. If this is meant, run: make manual-text")
            sys.stdout.writelines(difflib.unified_diff(old.splitlines(True), new.splitlines(True)))
            status = 1
        elif new != old:
            page.write_text(new, encoding="utf-8")
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
