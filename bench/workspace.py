"""The folder in which loads are kept between runs, and cases are set up."""
import hashlib
import inspect
import re
import shutil
import subprocess
import sys
from pathlib import Path

from bench.cases import EXAMPLES, LOADS, Case, Places
from bench.loads import call_tree, job

PROJECT = Path(__file__).resolve().parent.parent


def recipe_digest(name: str) -> str:
    """Return what changes whenever the load's bytes may."""
    write, arguments = LOADS[name]
    modules = (sys.modules[write.__module__], call_tree, job)
    recipe = [write.__name__, repr(arguments), *map(inspect.getsource, modules)]
    return hashlib.sha256("\n".join(recipe).encode()).hexdigest()


def with_report_keys(job_text: str, keys: dict[str, object]) -> str:
    for key, value in keys.items():
        job_text = re.sub(rf"(?m)^{key} *=.*\n", "", job_text)
        job_text = job_text.replace("[report]\n", f"[report]\n{key} = {value}\n")
    return job_text


class Workspace:
    def __init__(self, folder: Path, program: Path) -> None:
        self.folder = folder
        self.program = program
        self.out = folder / "out"
        self.imported: Path | None = None  # the nights that imported.sqlite holds

    def load(self, name: str) -> Path:
        """Return the load's folder, which is written unless it is up to date."""
        folder = self.folder / name
        if name == EXAMPLES:
            shutil.rmtree(folder, ignore_errors=True)
            shutil.copytree(PROJECT / EXAMPLES, folder)
            return folder

        stamp = self.folder / f"{name}.stamp"
        if not (folder.exists() and stamp.exists() and stamp.read_text() == recipe_digest(name)):
            print(f"Writing the load {name}", file=sys.stderr)
            stamp.unlink(missing_ok=True)
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            write, arguments = LOADS[name]
            write(folder, **arguments)
            stamp.write_text(recipe_digest(name))
        return folder

    def history_of(self, nights: Path) -> Path:
        """Return a history of these nights. Cases in a row share it, since importing is slow."""
        history = self.folder / "imported.sqlite"
        if nights != self.imported:
            history.unlink(missing_ok=True)
            subprocess.run([self.program, "history", "import", history, nights], check=True,
                           stdout=subprocess.DEVNULL)
            self.imported = nights
        return history

    def set_up(self, case: Case) -> Places:
        load = self.load(case.load or case.name)
        places = Places(load, load / "timed.ini", self.folder / "history.sqlite")
        keys: dict[str, object] = {"outputs": case.outputs} if case.outputs else {}
        nights = next(load.glob("*nights.csv*"), None)
        if nights is not None:
            shutil.copyfile(self.history_of(nights), places.history)
            keys["history"] = places.history
        places.job.write_text(with_report_keys((load / case.job).read_text(), keys))
        return places
