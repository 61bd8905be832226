"""A finding's life from night to night, and its ticket."""
import random
import re
import subprocess

import pytest
from every_kind import AGAINST, day, every_kind, near, write_runs

URL = "commit-url = https://example.org/app/compare/{from}...{to}\n"
NIGHTLY = ("[report]\noutputs = json tickets\nhistory = perf.sqlite\n" + URL +
           "[source app]\npath = ${date}\n")


class Nights:
    def __init__(self, work, kind):
        self.work, self.kind, self.night = work, kind, -1
        self.dice = random.Random(kind)

    def play(self, factors, job=NIGHTLY):
        """Returns the last night's result."""
        for factor in factors:
            self.night += 1
            write_runs(self.work, self.kind, day(self.night), near(self.dice, factor, 3))
            result = self.repeat(job)
        return result

    def repeat(self, job=NIGHTLY):
        self.work.write("job.ini", job)
        return self.work.perfolio("--date", day(self.night), "--label", f"c{self.night}", "job.ini")

    def finding(self):
        finding, = self.work.summary()["findings"]
        return finding

    def tickets(self):
        return sorted(path.name for path in self.work.report.glob("tickets/[!.]*"))


@every_kind
def test_a_finding_is_told_once_stays_open_and_is_resolved_once(work, kind):
    nights = Nights(work, kind)
    first = nights.play([1] * 12 + [1.5] * 3)
    opened = nights.finding()
    assert (first.returncode, opened["state"], opened["first_seen"]) == (1, "new", day(14))
    assert "https://example.org/app/compare/c11...c12" in first.stdout
    assert nights.tickets() == [opened["id"] + ".md", opened["id"] + ".pdf"]
    assert nights.repeat().stdout == first.stdout

    assert len(nights.play([1.5]).stdout.splitlines()) == 1
    assert [nights.finding()[key] for key in ("id", "state", "first_seen")] == [
        opened["id"], "ongoing", day(14)]

    fixed = nights.play([1])
    assert fixed.returncode == 0 and fixed.stdout.startswith("RESOLVED")
    assert (nights.finding()["id"], nights.finding()["state"]) == (opened["id"], "resolved")
    assert nights.tickets() == []
    assert nights.play([1]).stdout == ""


def test_a_night_that_is_not_read_closes_nothing(work):
    nights = Nights(work, "calltree")
    nights.play([1] * 12 + [1.5] * 3)
    nights.night += 1
    assert nights.repeat().returncode == 2 and work.summary()["findings"] == []
    nights.play([1.5])
    assert (nights.finding()["state"], nights.finding()["first_seen"]) == ("ongoing", day(14))


@every_kind
def test_the_tickets_acceptance_can_be_pasted_and_hides_no_more(work, kind):
    nights = Nights(work, kind)
    nights.play([1] * 12 + [1.5] * 3)
    name = nights.finding()["id"]
    ticket = work.report / "tickets" / f"{name}.pdf"
    assert subprocess.check_output(["qpdf", "--show-npages", ticket]).strip() == b"1"
    assert b"compare/c11...c12" in subprocess.check_output(["qpdf", "--qdf", ticket, "-"])

    job = NIGHTLY + re.search(r"```\n(.*?)```", ticket.with_suffix(".md").read_text(), re.S)[1]
    assert nights.play([1.5], job).returncode == 0
    assert (nights.finding()["id"], nights.finding()["state"]) == (name, "resolved")
    assert nights.play([1.5], job).stdout == ""
    assert nights.play([2.5] * 3, job).returncode == 1
    assert (nights.finding()["id"], nights.finding()["fails"]) == (name, True)


def test_new_findings_come_before_worse_old_ones(work):
    job = NIGHTLY + "[limit late]\nsubject = solve\nmetric = inclusive\nmax = 1\n"
    nights = Nights(work, "calltree")
    nights.play([1] * 12 + [1.5] * 3, job)
    assert [(each["outcome"], each["state"]) for each in work.summary()["findings"]] == [
        ("regression", "new"), ("limit broken", "ongoing")]


def test_without_a_history_a_finding_is_always_new_under_one_id(work):
    dice = random.Random(1)
    seen = set()
    for night in range(2):
        write_runs(work, "latency", "old", near(dice, 1))
        write_runs(work, "latency", "new", near(dice, 1.4))
        work.run("[report]\noutputs = json\n" + AGAINST, "--date", day(night), status=1)
        seen |= {(each["id"], each["state"]) for each in work.summary()["findings"]}
    assert [state for _, state in seen] == ["new"]


def test_a_commit_range_is_a_link_in_every_output_whatever_its_labels(work):
    job = NIGHTLY.replace("json tickets", "json html markdown mediawiki confluence junit")
    Nights(work, "calltree").play([1] * 12, NIGHTLY)
    write_runs(work, "calltree", day(12), [1.5] * 3)
    work.run(job, "--date", day(12), "--label", "a b)\"<'/")
    for name in ("report.html", "report.md", "report.wiki", "report.confluence.xml", "junit.xml",
                 "summary.json"):
        assert "compare/c11...a%20b%29%22%3C%27%2F" in (work.report / name).read_text(), name


@pytest.mark.parametrize("url", ["javascript:alert({to})", "https://me:secret@example.org/{to}",
                                 "https://example.org/compare"])
def test_a_commit_url_that_is_unfit_to_publish_is_refused(work, url):
    message = work.run(f"[report]\ncommit-url = {url}\n{AGAINST}", status=2).stderr
    assert "job.ini:2: commit-url" in message and "secret" not in message


def test_missing_data_closes_no_broken_limit(work):
    job = NIGHTLY + "format = coz\n[limit late]\nmetric = period\nmax = 1\n"
    nights = Nights(work, "causal")
    assert nights.play([1] * 2, job).returncode == 1
    nights.night += 1
    work.write(f"{day(nights.night)}/run.coz", "startup\ttime=1\n")
    assert "RESOLVED" not in nights.repeat(job).stdout
    nights.play([1], job)
    assert [each["first_seen"] for each in work.summary()["findings"] if each["fails"]] == [day(0)]


def test_a_regression_on_a_noisy_machine_does_not_flicker(work):
    """The wall times of a real program, which was slower from its twelfth night to its 17th."""
    times = [204, 263, 311, 360, 343, 220, 240, 284, 300, 272, 281, 464, 417, 458, 466, 403, 446]
    nights = Nights(work, "benchmark")
    statuses = [nights.play([time / 280]).returncode for time in times + [425, 440, 217]]
    assert statuses[:11] == [0] * 11 and statuses[-2:] == [1, 0]
    assert statuses[:-1] == sorted(statuses[:-1])


@pytest.mark.parametrize("nights", [(0, 0), (0, 1, 2)], ids=["in one night", "taking turns"])
def test_two_jobs_that_read_alike_do_not_share_a_source(work, nights):
    for turn, night in enumerate(nights):
        folder = "ab"[turn % 2]
        write_runs(work, "benchmark", f"{folder}/runs", [1 + turn])
        job = work.write(f"{folder}/job.ini", "[report]\noutputs = json\nhistory = ../perf.sqlite\n"
                         "[source tonight]\npath = runs\n")
        result = work.perfolio("--date", day(night), "--label", f"c{turn}", job)
    assert result.returncode == 2 and "another job" in result.stderr


# The step itself makes these nights look correlated, so its test weakens as they add up.
EBBING_STEP = [1072, 1051, 1029, 1052, 923, 992, 1011, 993, 1057, 1295, 1275, 1300, 1162, 1354,
               1395, 1348, 1241, 1294, 1385, 1307, 1252, 1290, 1130, 1310, 1005]


def test_a_proven_step_stays_when_its_evidence_ebbs(work):
    nights = Nights(work, "benchmark")
    statuses = []
    for time in EBBING_STEP:
        nights.night += 1
        write_runs(work, "benchmark", day(nights.night), [time / 1000])
        statuses.append(nights.repeat().returncode)
    assert statuses == [0] * 11 + [1] * 13 + [0]


@every_kind
def test_a_step_whose_evidence_ebbs_keeps_its_culprit_and_its_chart(work, kind):
    nights = Nights(work, kind)
    told = []
    for time in EBBING_STEP[:-1]:
        nights.night += 1
        write_runs(work, kind, day(nights.night), [time / 1000])
        if nights.repeat(NIGHTLY.replace("json", "json html")).returncode == 1:
            finding = work.summary()["findings"][0]
            is_drawn = "c8 → c9</text>" in work.page()
            told.append((finding["id"], finding["culprit"], finding["since"], is_drawn))
    assert len(told) > 10 and len(set(told)) == 1 and told[0][2:] == (day(9), True)
