"""mantis-dash's loader and chart functions, or pandas doing nothing but load the files.

Each view of the dashboard is drawn once: every time series of the solo runs on both time axes,
both overhead charts and every GPU summary.
"""
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest.mock import Mock

from bench.peers import checkout


def import_dashboard() -> Any:
    """No server is started, so stand-ins do for the web packages."""
    for name in ("dash", "dash_auth", "dash_core_components", "dash_html_components",
                 "dash_bootstrap_components", "gunicorn"):
        sys.modules[name] = Mock()
    sys.path.insert(0, str(checkout("mantis-dash-public")))
    import data_processors

    return data_processors


def figures(data: Path) -> Iterator[Any]:
    from plotly.graph_objs import Figure

    dashboard = import_dashboard()
    frame, metadata = dashboard.preprocess_data(str(data))
    view = dashboard.set_initial_session_values(metadata, {})
    for axis in ("Absolute Time", "Percent Complete"):
        view["time_handle"] = axis
        yield Figure(dashboard.get_collector_time_overhead_plots(metadata, view, frame))
        for column in metadata["time_measurements"]:
            view["selected_time_measurements"] = [column]
            yield Figure(dashboard.get_timeseries_scatter_plot(metadata, view, frame))
    for benchmark in metadata["benchmarks"]:
        for column in metadata["summary_measurements"]:
            view.update(selected_benchmark=benchmark, selected_gpu_summary_measurement=column)
            yield dashboard.get_gpu_summary_chart(metadata, view, frame)


def load_only(data: Path) -> None:
    import pandas as pd

    print(len(pd.concat(map(pd.read_pickle, sorted(data.iterdir())))), "rows")


def main(load: str, out: str, tool: str) -> None:
    warnings.simplefilter("ignore")
    if tool == "pandas":
        load_only(Path(load, "data"))
        return
    for number, figure in enumerate(figures(Path(load, "data")), 1):
        figure.write_html(Path(out, f"chart-{number:03}.html"), include_plotlyjs=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
