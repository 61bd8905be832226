"""`coz plot --text`, alone or after the parser and figure builder of rocprof-sys-causal-plot."""
import runpy
import sys
from pathlib import Path
from unittest.mock import MagicMock

from bench.peers import checkout

MIN_POINTS = 4


def replace_web_framework() -> None:
    """No server is started: the stand-ins hand the figures back."""
    for name in ("dash", "dash.dependencies", "dash_bootstrap_components", "dash_daq", "jsondiff"):
        sys.modules[name] = MagicMock()
    sys.modules["dash"].dcc.Graph = lambda figure: figure
    sys.modules["dash"].html.H4 = lambda text, style: text


def plot_rocprof(load: Path, out: Path) -> None:
    replace_web_framework()
    sys.path.insert(0, str(checkout("rocprofiler-systems") / "source" / "python" / "gui"))
    from source import gui, parser

    files = parser.find_causal_files([str(load / "solver")], 0, False)
    data, samples, workloads = parser.parse_files(files)
    _, curves, histogram = gui.update_line_graph(
        "Impact", list(data["point"].unique()), list(data["progress points"].unique()), data,
        MIN_POINTS, samples, workloads)
    with open(out / "causal.html", "w") as page:
        for part in curves + histogram:
            page.write(part if isinstance(part, str)
                       else part.to_html(full_html=False, include_plotlyjs=False))


def plot_coz(load: Path) -> None:
    sys.argv = [str(checkout("coz") / "coz"), "plot", "--text", "--verbose",
                "-i", str(load / "profile.jsonl")]
    runpy.run_path(sys.argv[0], run_name="__main__")


def main(load: str, out: str, tool: str) -> None:
    if tool != "coz plot":
        plot_rocprof(Path(load), Path(out))
    plot_coz(Path(load))


if __name__ == "__main__":
    main(*sys.argv[1:])
