"""The job file of a load."""
from pathlib import Path


def source(name: str, format_name: str, path: str, *keys: str) -> str:
    return "\n".join([f"[source {name}]", f"format = {format_name}", f"path = {path}", *keys, ""])


def write_job(path: Path, title: str, *sources: str) -> None:
    path.write_text("\n".join([f"[report]\ntitle = {title}\n", *sources]))
