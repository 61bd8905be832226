"""OpenTelemetry traces: their assembly and their critical paths."""
import json

import pytest

JOB = "[report]\noutputs = csv json html\n[source s]\npath = traces\n"
START_NS = 1760400000000000001
ROOT = "web: root"


def span(number, parent, name, start_ms, end_ms, trace=1, **more):
    return {"traceId": f"{trace:032x}", "spanId": f"{number:016x}", "name": name,
            "parentSpanId": f"{parent:016x}" if parent else "",
            "startTimeUnixNano": str(START_NS + round(start_ms * 1e6)),
            "endTimeUnixNano": str(START_NS + round(end_ms * 1e6)), **more}


def export(*spans, indent=None):
    resource = {"attributes": [{"key": "service.name", "value": {"stringValue": "web"}}]}
    return json.dumps({"resourceSpans": [{"scopeSpans": [{"spans": spans}], "resource": resource}]},
                      indent=indent) + "\n"


def figures(work, subject):
    return {key[3]: value for key, value in work.measurements().items()
            if key[1:3] == (subject, "")}


def stages(work, subject=ROOT):
    return {key[2].removeprefix("span web: "): value for key, value in work.measurements().items()
            if key[1] == subject and key[2] and key[3] == "mean"}


@pytest.mark.parametrize("children, expected", [
    pytest.param([span(2, 1, "a", 1, 9), span(3, 1, "b", 2, 5)], {"root": 12, "a": 8},
                 id="the later of two at once"),
    pytest.param([span(2, 1, "a", 1, 6.5), span(3, 1, "b", 6, 10)], {"root": 11, "a": 5, "b": 4},
                 id="an overlap within the slack"),
    pytest.param([span(2, 1, "a", 1, 7.5), span(3, 1, "b", 6, 10)], {"root": 16, "b": 4},
                 id="an overlap beyond it"),
    pytest.param([span(2, 1, "a", 15, 30), span(3, 2, "b", 18, 25)], {"root": 15, "a": 3, "b": 2},
                 id="children are clipped"),
    pytest.param([span(2, 1, "a", 1, 9, kind=4), span(3, 2, "b", 2, 8, kind="SPAN_KIND_CONSUMER")],
                 {"root": 12, "a": 8}, id="a producer does not wait"),
    pytest.param([span(2, 3, "a", 1, 9), span(3, 2, "b", 2, 8), span(4, 4, "c", 2, 8)],
                 {"root": 20}, id="loops"),
])
def test_the_critical_path(work, children, expected):
    work.write("traces", export(*children) + export(span(1, 0, "root", 0, 20)))
    work.run(JOB)
    assert stages(work) == pytest.approx(expected)


def test_a_deep_trace_needs_no_stack(work):
    work.write("traces", export(span(1, 0, "root", 0, 20),
                                *(span(n, n - 1, "inner", 1, 19) for n in range(2, 60000))))
    work.run(JOB)
    assert stages(work) == {"root": 2, "inner": 18}


def test_damage_is_counted_and_warned_of(work):
    whole = export(span(1, 0, "root", 0, 20), span(2, 1, "late", 250, 260))
    cut = export(span(1, 0, "root", 0, 9, trace=3), span(2, 1, "a", 1, 2, trace=3))[:-150]
    work.write("traces", whole + whole + export(span(2, 1, "lost", 0, 5, trace=2)) + cut)
    warnings = work.run(JOB).stderr
    assert "traces:4: the last line is cut off" in warnings and "clock" in warnings
    assert figures(work, "all") == {
        "files": 1, "count": 1, "errors": 0, "spans": 3, "duplicate_spans": 2, "orphan_spans": 1,
        "stray_spans": 1, "traces_without_root": 1, "truncated_lines": 1, "clock_steps": 0}

    work.write("traces", cut + "\n" + whole)
    assert "traces:1: " in work.run(JOB, status=2).stderr


def test_without_any_root_the_topmost_spans_are_the_requests(work):
    route = [{"key": "http.route", "value": {"stringValue": "/cart"}}]
    work.write("traces", export(span(2, 1, "GET", 0, 7, attributes=route, status={"code": 2}),
                                span(3, 2, "a", 1, 5), indent=2))
    assert "topmost" in work.run(JOB).stderr
    assert (figures(work, "web: GET /cart")["mean"], figures(work, "all")["errors"]) == (7, 1)


def test_times_are_exact_and_ids_of_either_case(work):
    root = {**span(0xAB, 0, "root", 0, 0), "startTimeUnixNano": START_NS,
            "endTimeUnixNano": START_NS + 7}
    child = {**span(2, 0, "a", 0, 3e-6), "parentSpanId": f"{0xAB:016X}"}
    work.write("traces", export(root, child))
    work.run(JOB)
    assert stages(work) == pytest.approx({"root": 4e-6, "a": 3e-6})
    assert f"{1:032x}" in work.page()


def test_spans_without_ids_are_requests_of_their_own(work):
    work.write("traces", export(*({**span(1, 0, "root", 0, end), "traceId": "", "spanId": ""}
                                  for end in (10, 20))))
    assert work.run(JOB).stderr == "" and figures(work, ROOT)["mean"] == 15


def test_files_share_a_trace_unless_each_has_its_root(work):
    work.write("traces/a.jsonl", export(span(2, 1, "a", 1, 9)))
    work.write("traces/b.jsonl", export(span(1, 0, "root", 0, 20)))
    work.write("traces/logs.jsonl", '{"resourceLogs":[]}\n')
    work.run(JOB)
    assert stages(work) == {"root": 12, "a": 8}

    work.write("traces/a.jsonl", export(span(1, 0, "root", 0, 30)))
    assert work.run(JOB).stderr == ""
    assert (figures(work, ROOT)["count"], figures(work, ROOT)["mean"]) == (2, 25)


def test_a_span_that_comes_long_after_its_trace_still_counts(work):
    other = export(span(1, 0, "other", 0, 1, trace=0xFFFFFF))
    work.write("traces", export(span(1, 0, "root", 0, 20))
               + "".join(other.replace("ffffff", f"{n:06x}") for n in range(2, 150000))
               + export(span(2, 1, "a", 1, 9)))
    assert work.run(JOB).stderr == ""
    assert stages(work) == {"root": 12, "a": 8}
    assert figures(work, "all")["count"] == 149999


def test_more_span_names_than_the_limit_are_refused(work):
    line = export(span(1, 0, "NAME", 0, 1))
    work.write("traces", "".join(line.replace("NAME", str(n)) for n in range(100001)))
    assert "more distinct names than the limit of 100000" in work.run(JOB, status=2).stderr


@pytest.mark.parametrize("message, setting", [(b"\x28\xb5\x2f\xfd1234", "compression: zstd"),
                                              (b"\n\x20\n\x0cservice.name", "format: proto")])
def test_binary_files_are_refused_with_their_setting(work, message, setting):
    work.write("traces", len(message).to_bytes(4, "big") + message)
    assert setting in work.run(JOB, status=2).stderr
