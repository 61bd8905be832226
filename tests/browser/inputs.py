"""Profiles with known answers, and a job that reads them beside the examples."""
from pathlib import Path

from calltree_data import DAY, FIRST_NIGHT
from calltree_data import profile as call_tree

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
NANOSECONDS = 10**9

HOSTILE_FRAME = "<img src=x onerror=alert(1)>operator("
REGIONS = {"main": 1, "main/solve": 1, "main/solve/matvec": 5, "main/solve/dot": 2, "main/old": 1,
           f"main/solve/dot/{HOSTILE_FRAME}": 0.1, "main/old/dot": 2.4}
NIGHTS = 8

# More curves than a table shows. They are ranked by area, so the two steepest, which have few
# levels, are folded away.
CURVES = {**{f"pack.c:{line}": (0.3 + line / 100, 10) for line in range(1, 12)},
          "rabin.c:1": (0.45, 10), "rabin.c:2": (0.9, 5), "rare.c:3": (0.8, 5),
          **{f"idle.c:{line}": (line / 100, 10) for line in range(1, 5)}}

JOB = f"""\
[report]
outputs = html csv
history = history.sqlite

[source dedup]
format = coz
path = dedup.coz

[source video]
format = holoscan
path = {EXAMPLES}/latency/tonight
baseline = release

[source release]
format = holoscan
path = {EXAMPLES}/latency/release

[source benchmarks]
format = mantis
path = {EXAMPLES}/overhead/campaign.csv.gz

[source solver]
format = caliper
path = runs
"""


def profile(curves, points=("request", "reply"), also_sampled=()):
    """A Coz profile of {subject: (slope, number of levels)}."""
    lines = ["startup\ttime=1"]
    for subject, (slope, levels) in curves.items():
        for level in range(levels):
            for jitter in (0.999, 1, 1.001):
                duration = round(NANOSECONDS * (1 - slope * level / 10) * jitter)
                lines.append(f"experiment\tselected={subject}\tspeedup={level / 10}"
                             f"\tduration={duration}\tselected-samples=50")
                lines += [f"throughput-point\tname={point}\tdelta={100 // (index + 1)}"
                          for index, point in enumerate(points)]
    lines.append(f"runtime\ttime={500 * NANOSECONDS}")
    lines += [f"samples\tlocation={subject}\tcount={200 if 'rabin' in subject else 100}"
              for subject in curves]
    lines += [f"samples\tlocation={subject}\tcount=900" for subject in also_sampled]
    return "\n".join(lines) + "\n"


def write_nightly_job(folder):
    (folder / "job.ini").write_text(JOB)
    # Progress points are lines too, and may have a curve of their own.
    (folder / "dedup.coz").write_text(profile(CURVES, ["pack.c:1"], ["rabin.c:9", "read.c:9"]))
    header = "date,source,subject,context,metric,value,unit,label\n"
    (folder / "earlier.csv").write_text(header + "".join(
        f"2026-12-{day},video,camera -> display,,p99,11.{day % 3},ms,night{day}\n"
        for day in range(10, 32)))
    (folder / "runs").mkdir()
    for night in range(NIGHTS):
        noise = 1 + 0.002 * ((NIGHTS - 1 - night) % 3)
        text = call_tree({path: seconds * noise for path, seconds in REGIONS.items()},
                         launchdate=FIRST_NIGHT + night * DAY, commit=f"commit{night}")
        (folder / f"runs/{night:02}.cali").write_text(text)
