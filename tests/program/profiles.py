"""Small Coz profiles whose right answers can be worked out on paper."""

JOB = "[source app]\nformat = coz\npath = app.coz\n"


def experiment(subject, level, duration, visits=100, point="item"):
    return (f"experiment\tselected={subject}\tspeedup={level / 100:.2f}\tduration={duration}\n"
            f"throughput-point\tname={point}\tdelta={visits}\n")


def run(slopes=None, period=10_000):
    """One run in which each subject's curve is a straight line with the given slope."""
    lines = ["startup\ttime=1\n"]
    for subject, slope in (slopes or {"/src/a.c:1": 0.5, "/src/a.c:2": 0}).items():
        for level in (0, 0, 20, 40, 60, 80):
            lines.append(experiment(subject, level, round(period * (100 - slope * level))))
    lines.append("runtime\ttime=2000000000\nsamples\tlocation=/src/a.c:1\tcount=30\n")
    return "".join(lines)
