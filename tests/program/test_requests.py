"""The tables of JMeter, k6 and hey, and plain lists, from the files to the verdict."""
import random
import statistics

import pytest
from samples import SEEDS

JOB = "[report]\noutputs = csv json html\n[source s]\npath = results\n"
AGAINST = "[source old]\npath = old\n[source new]\npath = new\nbaseline = old\n"
HEADER = "timeStamp,elapsed,label,success\n"


def figures(work, subject, context=""):
    return {key[3]: value for key, value in work.measurements().items()
            if key[1:3] == (subject, context)}


def read_seed(work, name, keys=""):
    work.write("results", (SEEDS / "requests" / name).read_bytes())
    return work.run(JOB + keys)


def table(times, label="home", failures=0):
    return "".join(f"{1760400000000 + 10 * number},{round(ms)},{label},"
                   f"{'false' if number < failures else 'true'}\n"
                   for number, ms in enumerate(times))


def usual(count, seed, typical_ms=100):
    dice = random.Random(seed)
    return [typical_ms * dice.lognormvariate(0, 0.1) for _ in range(count)]


def test_nothing_is_trimmed_and_failures_count(work):
    times = [round(ms) for ms in usual(300, 1)]
    work.write("results/a.jtl", HEADER + table(times, failures=6))
    work.write("results/users.csv", "name,password\nann,x\n")
    work.run(JOB)
    found = figures(work, "home")
    assert (found["count"], found["errors"], found["error_rate"]) == (300, 6, 2)
    assert found["mean"] == pytest.approx(statistics.mean(times))
    assert (found["p95"], found["max"]) == (sorted(times)[285], max(times))
    assert not {"frame_rate", "over_16_7ms"} & set(found)
    assert "frame budget" not in work.page().lower() and "The slowest requests" in work.page()


def test_jmeter_transactions_stay_out_of_the_total(work):
    read_seed(work, "jmeter")
    assert (figures(work, "all")["count"], figures(work, "all")["errors"]) == (5, 1)
    assert figures(work, "visit")["mean"] == 165
    assert figures(work, "search, all")["max"] == 3000
    phases = {phase: figures(work, "home", f"phase {phase}")["mean"]
              for phase in ("connecting", "waiting", "receiving")}
    assert phases == pytest.approx({"connecting": 20 / 3, "waiting": 49, "receiving": 4})


def test_jmeter_without_a_header(work):
    read_seed(work, "jmeter-headless")
    found = figures(work, "home")
    assert (found["count"], found["errors"], found["mean"]) == (2, 1, 82.5)


def test_a_table_saved_by_a_spreadsheet(work):
    work.write("results", "\ufeffNightly run;;\r\n;;\r\nElapsed;Label;Success\r\n"
                          "12,5;home;TRUE\r\n;;\r\n20;home;FALSE\r\n")
    work.run(JOB)
    assert (figures(work, "home")["mean"], figures(work, "home")["errors"]) == (16.25, 1)


def test_a_thousands_separator_is_not_taken_for_a_decimal_point(work):
    work.write("results", "elapsed;label\n772;home\n1.172;home\n")
    assert 'results:3: the elapsed "1.172" is ambiguous' in work.run(JOB, status=2).stderr


def test_k6_keeps_methods_apart_and_skips_other_metrics(work):
    def request(method, waiting, failed):
        values = {"s": 1, "_duration": waiting + 3, "_connecting": 50, "_sending": 1,
                  "_waiting": waiting, "_receiving": 2, "_failed": failed}
        return "".join(f"http_req{metric},1760400000,{value},{method},/cart\n"
                       for metric, value in values.items()) + "vus,1760400000,5,,\n"

    work.write("results", "metric_name,timestamp,metric_value,method,name\n"
               + request("GET", 10, 0) + request("POST", 40, 1) + request("GET", 20, 0))
    work.run(JOB)
    assert (figures(work, "/cart")["mean"], figures(work, "/cart")["errors"]) == (18, 0)
    assert (figures(work, "POST /cart")["mean"], figures(work, "POST /cart")["errors"]) == (43, 1)
    assert figures(work, "/cart", "phase waiting")["mean"] == 15


def test_hey_is_in_seconds(work):
    work.write("results", "response-time,DNS+dialup,Response-delay,status-code,offset\n"
                          "0.0100,0.0010,0.0090,200,0.0\n0.0020,0.0000,0.0020,503,0.1\n")
    work.run(JOB)
    assert (figures(work, "all")["mean"], figures(work, "all")["errors"]) == (6, 1)


@pytest.mark.parametrize("text", ["1.5\n2.5\n", "latency\n1,5\n\n2,5", "# seconds\r1.5\r2.5\r"])
def test_a_plain_list_needs_its_unit(work, text):
    work.write("results", text)
    assert "unit = s, ms, us or ns" in work.run(JOB, status=2).stderr
    work.run(JOB + "unit = s\n")
    assert figures(work, "all")["mean"] == 2000 and "errors" not in figures(work, "all")


@pytest.mark.parametrize("name, words", [
    ("refused-jmeter-xml", "jmeter.save.saveservice.output_format=csv"),
    ("refused-hdr-histogram", "HdrHistogram"),
])
def test_what_is_left_out_is_refused_by_name(work, name, words):
    work.write("results", (SEEDS / "requests" / name).read_bytes())
    assert words in work.run(JOB, status=2).stderr


def test_only_the_last_line_may_be_cut(work):
    work.write("results", HEADER + table([10, 20]) + "1760400000020,30,ho")
    assert "results:4: the last line is cut off" in work.run(JOB).stderr
    assert figures(work, "home")["count"] == 2
    work.write("results", HEADER + "1760400000020,30,ho\n" + table([10, 20]))
    assert "results:2: " in work.run(JOB, status=2).stderr
    work.write("results", HEADER + '1760400000020,30,"ho\n' + table([10, 20]).strip())
    assert "results:2: " in work.run(JOB, status=2).stderr


def test_rare_names_are_pooled_whatever_their_order(work):
    rows = [table([5], f"/item/{number}") for number in range(1500)] + [table([9, 11], "home")]
    for ordered in (rows, rows[::-1]):
        work.write("results", HEADER + "".join(ordered))
        assert "1,500 rarest names" in work.run(JOB).stderr
        assert (figures(work, "(other)")["count"], figures(work, "home")["count"]) == (1500, 2)


@pytest.mark.parametrize("before, after, status", [(0, 25, 1), (4, 40, 1), (0, 1, 0), (20, 24, 0)])
def test_a_rise_in_errors_is_a_regression(work, before, after, status):
    work.write("old/a.jtl", HEADER + table(usual(400, 1), failures=before))
    work.write("new/a.jtl", HEADER + table(usual(400, 2), failures=after))
    findings = work.run(AGAINST, status=status).stdout
    assert ("REGRESSION: new: the error rate of home" in findings) == bool(status)


def test_errors_that_end_close_their_finding(work):
    job = "[report]\nhistory = h.sqlite\noutputs = json\n[source s]\npath = a.jtl\n"
    statuses = []
    for night, failures in enumerate([0] * 12 + [60] * 3 + [0], 1):
        work.write("a.jtl", HEADER + table(usual(400, night), failures=failures))
        work.write("job.ini", job)
        statuses.append(work.perfolio("--date", f"2026-03-{night:02}", "job.ini").returncode)
    assert statuses[:12] == [0] * 12 and statuses[-2:] == [1, 0]


def test_a_percentile_of_few_requests_raises_no_alarm(work):
    work.write("old/a.jtl", HEADER + table(usual(60, 1)))
    work.write("new/a.jtl", HEADER + table(usual(59, 2) + [400]))
    assert work.run(AGAINST).stdout == ""


@pytest.mark.parametrize("slower, status", [([3] * 520 + [2] * 480, 0),
                                            ([3] * 520 + [4] * 480, 1)])
def test_a_median_that_tips_over_a_millisecond_is_no_change(work, slower, status):
    work.write("old/a.jtl", HEADER + table(random.Random(1).sample([2] * 520 + [3] * 480, 1000)))
    work.write("new/a.jtl", HEADER + table(random.Random(2).sample(slower, 1000)))
    work.run(AGAINST, status=status)


def test_two_requests_that_wait_longer_are_two_findings(work):
    for side, typical_ms in (("old", 100), ("new", 200)):
        work.write(f"{side}/a.jtl", "elapsed,label,Latency\n" + "".join(
            f"{ms:.0f},{label},{ms - 1:.0f}\n" for label in ("home", "pay")
            for ms in usual(200, label, typical_ms)))
    work.run(AGAINST, status=1)
    assert sorted(each["subject"] for each in work.summary()["findings"]) == ["home", "pay"]


def test_a_request_that_is_no_longer_sent_fails_the_job(work):
    work.write("old/a.jtl", HEADER + table(usual(200, 1)) + table(usual(200, 2), "pay")
               + table([50], "/order/17"))
    work.write("new/a.jtl", HEADER + table(usual(200, 3)))
    findings = work.run(AGAINST, status=1).stdout
    assert "pay" in findings and "/order/17" not in findings


def test_the_example_names_its_culprits(work):
    result = work.perfolio("-o", work.report, work.examples / "requests.ini")
    assert result.returncode == 1 and "warning" not in result.stderr
    assert "search" in result.stdout and "cart: SELECT items" in result.stdout
    assert "Load tests" in work.pdf_text() and "Traces" in work.pdf_text()


def test_one_request_has_no_percentiles_on_page_one(work):
    work.write("results", HEADER + table([2200]))
    work.run("[source s]\npath = results\n")
    card = work.pdf_text().split("Details")[0]
    assert "The only request of home took 2.20 s." in card
    assert "p99" not in card and "Percentile" not in card


def test_the_total_is_called_all_requests_and_a_limit_may_say_so(work):
    work.write("results", HEADER + table(usual(50, 1)) + table(usual(50, 2), "search"))
    result = work.run(JOB + "[limit quick]\nsource = s\nsubject = all requests\nmetric = mean\n"
                            "max = 50\n", status=1)
    assert [finding["subject"] for finding in work.summary()["findings"]] == ["all"]
    assert "all requests" in result.stdout


def test_one_slow_request_does_not_set_the_unit_of_the_table(work):
    work.write("results", HEADER + table([48000] * 20, "export") + table([3] * 20)
               + table([12] * 20, "search"))
    work.run(JOB)
    assert "Latency (ms)" in work.page().split("<table")[0].rsplit("<figcaption", 1)[1]
