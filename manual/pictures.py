"""Makes every picture in docs/pictures/, from the examples and the tutorial.

usage: pictures.py PERFOLIO
"""
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageChops

import transcripts

PICTURES = transcripts.ROOT / "docs" / "pictures"
DATE = "2027-01-02"
MARGIN = 24
COLOURS = 128
# Of a chart's PNG, which has two pixels to each CSS pixel, and of a PDF page at PAGE_DPI.
SCALE = 0.6
PAGE_DPI = 180
FOOTER_SHARE = 0.06

# For each example's job: a picture's name, and how the name of its chart starts.
CHARTS = {
    "benchmarks": {"changes": "change-of-each-benchmark", "family": "codec-encode-items-n"},
    "stacks": {"flame": "where-in-the-tree", "runs": "inclusive-time-of-matvec"},
    "calltree": {"changes": "the-largest-changes", "flame": "where-in-the-tree",
                 "ranks": "fastest-mean-and-slowest"},
    "requests": {"cause": "who-causes-the-tail"},
    "latency": {"cause": "who-causes-the-tail", "tail": "the-tail-percentile"},
    "causal": {"slopes": "which-functions-are-worth", "curve": "solver-grid"},
    "overhead": {"costs": "overhead-of-each-collector", "pairs": "slowdown-of-each-benchmark"},
}


def save(original: Path, name: str, footer_share: float = 0) -> None:
    """Trims the picture, and keeps it small."""
    image = Image.open(original).convert("RGB")
    image = image.crop((0, 0, image.width, round(image.height * (1 - footer_share))))
    box = ImageChops.difference(image, Image.new("RGB", image.size, "white")).getbbox()
    assert box is not None, f"{original} is blank"
    content = image.crop(box)
    framed = Image.new("RGB", (content.width + 2 * MARGIN, content.height + 2 * MARGIN), "white")
    framed.paste(content, (MARGIN, MARGIN))
    framed.thumbnail((round(framed.width * SCALE), framed.height), Image.Resampling.LANCZOS)
    framed.quantize(COLOURS, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(
        PICTURES / f"{name}.png", optimize=True)


def save_first_page(pdf: Path, name: str) -> None:
    subprocess.run(["pdftoppm", "-png", "-singlefile", "-r", str(PAGE_DPI), pdf, pdf], check=True)
    save(Path(f"{pdf}.png"), name, FOOTER_SHARE)


def find_chart(report: Path, start: str) -> Path:
    return min(report.glob(f"charts/*-{start}*.png"))


def run_example(program: Path, examples: Path, name: str) -> Path:
    """Returns the folder of its report."""
    job = examples / f"{name}.ini"
    job.write_text(job.read_text().replace("[report]\n", "[report]\noutputs = pdf png\n"))
    report = examples / f"{name}-report"
    result = subprocess.run([program, "--date", DATE, "--label", "3f9c2ab", "-o", report, job],
                            capture_output=True, text=True, check=False)
    assert result.returncode in (0, 1), result.stderr
    return report


def main(program: Path, folder: Path) -> None:
    shutil.rmtree(PICTURES, ignore_errors=True)
    PICTURES.mkdir()

    transcripts.run((PICTURES.parent / "tutorial.md").read_text(), program, folder)
    examples = folder / "examples"
    night = examples / "site" / "2027-01-14"
    save_first_page(min(night.glob("tickets/*.pdf")), "ticket")
    save(find_chart(night, "solver-inclusive-time-of-matvec"), "history-trend")

    for job, charts in CHARTS.items():
        report = run_example(program, examples, job)
        for name, start in charts.items():
            save(find_chart(report, start), f"{job}-{name}")

    subprocess.run([program, "history", "import", "nightly.sqlite", "earlier-nights.csv.gz"],
                   cwd=examples, stdout=subprocess.DEVNULL, check=True)
    save_first_page(run_example(program, examples, "nightly") / "report.pdf", "page-one")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]).resolve(), Path(scratch))
