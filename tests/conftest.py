"""Fixtures for tests that run the program."""
import csv
import json
import os
import subprocess
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"


class Workspace:
    """A scratch folder with a job file, its inputs and the report."""

    examples = EXAMPLES

    def __init__(self, folder):
        self.folder = folder
        self.report = folder / "report"
        self.program = os.environ["PERFOLIO"]

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def perfolio(self, *arguments, env=None, **options):
        return subprocess.run([self.program, *map(str, arguments)], cwd=self.folder,
                              env={**os.environ, **(env or {})}, capture_output=True, text=True,
                              errors="replace", timeout=120, check=False, **options)

    def run(self, job, *arguments, status=0, **options):
        """Write job.ini, run it and insist on the exit status."""
        self.write("job.ini", job)
        result = self.perfolio(*arguments, "job.ini", **options)
        assert result.returncode == status, result.stdout + result.stderr
        return result

    def measurements(self):
        """{(source, subject, context, metric): value} of the last run."""
        with (self.report / "measurements.csv").open(newline="", encoding="utf-8") as file:
            return {(row["source"], row["subject"], row["context"], row["metric"]):
                    float(row["value"]) for row in csv.DictReader(file)}

    def summary(self):
        return json.loads((self.report / "summary.json").read_text(encoding="utf-8"))

    def page(self):
        return (self.report / "report.html").read_text(encoding="utf-8")

    def pdf_text(self, *options):
        """The PDF's words in reading order, separated by single spaces."""
        text = subprocess.run(["pdftotext", *options, self.report / "report.pdf", "-"],
                              capture_output=True, text=True, check=True).stdout
        return " ".join(text.split())


@pytest.fixture
def work(tmp_path):
    return Workspace(tmp_path)
