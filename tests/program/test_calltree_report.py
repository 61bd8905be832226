"""What the call-tree section says."""
from calltree_data import DAY, FIRST_NIGHT, TIME, Cali, profile

STEADY = {"main": 1, "main/solve": 1, "main/solve/matvec": 5, "main/solve/dot": 2, "main/old": 1}


def job(keys=""):
    return f"[source s]\nformat = caliper\npath = runs\n{keys}\n"


def write_nights(work, nights):
    for night, times in enumerate(nights):
        noisy = {path: seconds * (1 + 0.002 * (night % 3)) for path, seconds in times.items()}
        work.write(f"runs/{night:02}.cali",
                   profile(noisy, launchdate=FIRST_NIGHT + night * DAY, commit=f"commit{night}"))


def test_the_example_blames_the_region_and_not_its_callers(work):
    result = work.perfolio("-o", work.report, work.examples / "calltree.ini")
    assert result.returncode == 1
    assert result.stdout.count("REGRESSION") == 1 and "matvec" in result.stdout
    assert "The own time of matvec went from" in work.pdf_text()


def test_steady_nights_pass(work):
    write_nights(work, [STEADY] * 6)
    work.run(job("baseline = earlier-runs"))
    assert "against earlier runs (no change). The costliest region is matvec" in work.pdf_text()


def test_runs_on_another_cluster_are_no_baseline(work):
    write_nights(work, [STEADY] * 6)
    for night in range(10):
        work.write(f"runs/fast{night}.cali", profile({"main": 1}, launchdate=night, cluster="fast"))
    assert "differ in cluster" in work.run(job()).stderr
    assert "the median of 5 earlier runs" in work.pdf_text()


def test_new_and_vanished_paths_are_listed(work):
    write_nights(work, [{**STEADY, "main/gone": 1}] * 4 + [{**STEADY, "main/fresh": 3}])
    work.run(job())
    text = work.pdf_text()
    assert "New paths: fresh" in text and "Vanished paths: gone" in text


def test_a_lasting_step_names_the_commits_on_either_side(work):
    write_nights(work, [STEADY] * 12 + [{**STEADY, "main/solve/dot": 3}] * 12)
    work.run(job())
    assert "dot 2026-01-13 00:00 commit11 commit12" in work.pdf_text("-layout")


def test_another_source_can_be_the_baseline(work):
    write_nights(work, [{**STEADY, "main/solve/dot": 1}])
    work.write("release.cali", profile({"main/gone": 1, **STEADY}))
    work.run(job("baseline = release") + "[source release]\npath = release.cali\n", status=1)
    text = work.pdf_text()
    assert "−18.2% against release" in text and "Vanished paths: gone" in text


def test_a_trace_gives_the_times_of_single_calls(work):
    cali = Cali()
    for call, nanoseconds in enumerate([100, 200, 900]):
        start = 1000 * call
        cali.record([], {"event.begin#region": "step", "time.offset.ns": start})
        cali.record(["step"], {"event.end#region": "step", "time.offset.ns": start + nanoseconds,
                               "time.duration.ns": nanoseconds})
    work.write("runs/trace.cali", cali.text())
    work.run(job())
    assert "step 3 200 ns 900 ns 900 ns" in work.pdf_text("-layout")


def test_chosen_attributes_are_columns_of_the_tree(work):
    cali = Cali()
    cali.record(["main"], {TIME: 1.0, "phase": "warm"})
    cali.record(["main"], {TIME: 1.0, "phase": "cold"})
    work.write("runs/run.cali", cali.text())
    work.run(job("attribute = phase"))
    assert "cold, warm" in work.pdf_text()


def test_a_rounding_error_is_no_change(work):
    inclusive = "inclusive#" + TIME
    for night, (solve, load) in enumerate([(0.1, 0.2), (10.7, 0.2)]):
        cali = Cali()
        for path, seconds in {"main": solve + load + 0.3, "main/solve": solve,
                              "main/load": load}.items():
            cali.record(path.split("/"), {inclusive: seconds})
        work.write(f"runs/{night}.cali", cali.text(launchdate=FIRST_NIGHT + night * DAY))
    work.run(job())
    assert work.measurements()["s", "main", "", "change_exclusive"] == 0
    assert work.measurements()["s", "main/solve", "", "change_exclusive"] == 10.6
