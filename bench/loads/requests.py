"""A web shop under load, before and after its database began to stall now and then."""
import json
import random
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from bench.loads.job import source, write_job

SEED = 20250302
START_MS = 1_760_400_000_000
MS = 1_000_000
SPANS_A_LINE = 512
STALL_CHANCE, STALL_MS = 0.08, 40
ERROR_CHANCE = 0.002
TYPICAL_MS = {"home": 12, "search": 35, "item": 18, "cart": 25, "checkout": 90}
JMETER_HEADER = ("timeStamp,elapsed,label,responseCode,responseMessage,threadName,dataType,"
                 "success,failureMessage,bytes,sentBytes,grpThreads,allThreads,URL,Latency,"
                 "IdleTime,Connect")
K6_HEADER = ("metric_name,timestamp,metric_value,check,error,error_code,expected_response,group,"
             "method,name,proto,scenario,service,status,subproto,tls_version,url,extra_tags,"
             "metadata")


class Call(NamedTuple):
    """A span that works for a while, and then waits for its children, which run together."""

    service: str
    name: str
    typical_ms: float
    children: tuple["Call", ...] = ()


def remote(service: str, route: str, query: str, typical_ms: float) -> Call:
    return Call("frontend", "GET", 0.2,
                (Call(service, route, 0.2, (Call(service, query, typical_ms),)),))


CHECKOUT = Call("frontend", "POST /checkout", 3, (
    Call("frontend", "authorize", 3),
    remote("cart", "GET /cart", "SELECT items", 10),
    remote("pricing", "GET /price", "MGET", 7),
    Call("frontend", "render", 4),
))


def draw_ms(rng: random.Random, typical_ms: float, may_stall: bool) -> float:
    stall = STALL_MS if may_stall and rng.random() < STALL_CHANCE else 0
    return typical_ms * rng.lognormvariate(0, 0.25) + stall


def jmeter_lines(rng: random.Random, count: int, is_after: bool) -> Iterator[str]:
    yield JMETER_HEADER
    for number, label in enumerate(rng.choices(list(TYPICAL_MS), k=count)):
        elapsed = int(draw_ms(rng, TYPICAL_MS[label], is_after and label == "search"))
        thread = f"Users 1-{number % 50 + 1}"
        outcome = (f'503,Service Unavailable,{thread},text,false,"Expected 200, got ""503"""'
                   if rng.random() < ERROR_CHANCE else f"200,OK,{thread},text,true,")
        yield (f"{START_MS + number},{elapsed},{label},{outcome},5120,130,50,50,"
               f"http://shop.example/{label},{elapsed - 1},0,{int(number % 100 == 0)}")


def k6_lines(rng: random.Random, count: int, is_after: bool) -> Iterator[str]:
    yield K6_HEADER
    for number, name in enumerate(rng.choices(list(TYPICAL_MS), k=count)):
        phases = {"sending": draw_ms(rng, 0.03, False),
                  "waiting": draw_ms(rng, TYPICAL_MS[name], is_after and name == "search"),
                  "receiving": draw_ms(rng, 0.2, False)}
        values = {"duration": sum(phases.values()), "blocked": 0.004, "connecting": 0,
                  "tls_handshaking": 0, **phases, "failed": 0}
        second = (START_MS + number) // 1000
        tags = f",,,true,,GET,{name},HTTP/1.1,default,,200,,,{name},,"
        yield f"http_reqs,{second},1.000000,{tags}"
        for metric, value in values.items():
            yield f"http_req_{metric},{second},{value:f},{tags}"


def add_spans(spans: dict[str, list[Any]], rng: random.Random, call: Call, ids: dict[str, str],
              start_ns: int, is_after: bool) -> int:
    """Return the end of the call."""
    span_id = f"{rng.getrandbits(64):016x}"
    may_stall = is_after and call.name == "SELECT items"
    worked_ns = start_ns + int(MS * draw_ms(rng, call.typical_ms, may_stall))
    below = {**ids, "parentSpanId": span_id}
    end_ns = max([add_spans(spans, rng, child, below, worked_ns, is_after)
                  for child in call.children], default=worked_ns)
    spans.setdefault(call.service, []).append({
        **ids, "spanId": span_id, "name": call.name, "kind": 1,
        "startTimeUnixNano": str(start_ns), "endTimeUnixNano": str(end_ns),
        "attributes": [{"key": "thread.id", "value": {"intValue": str(rng.randrange(64))}},
                       {"key": "app.region", "value": {"stringValue": "north"}}],
        "status": {}})
    return end_ns


def export(service: str, spans: list[Any]) -> str:
    resource = {"attributes": [{"key": "service.name", "value": {"stringValue": service}}]}
    scopes = [{"scope": {"name": "shop"}, "spans": spans}]
    return json.dumps({"resourceSpans": [{"resource": resource, "scopeSpans": scopes}]},
                      separators=(",", ":"))


def trace_lines(rng: random.Random, count: int, is_after: bool) -> Iterator[str]:
    """Each service exports full batches, so that a trace is spread over lines."""
    waiting: dict[str, list[Any]] = {}
    for number in range(count):
        ids = {"traceId": f"{rng.getrandbits(128):032x}", "parentSpanId": ""}
        add_spans(waiting, rng, CHECKOUT, ids, MS * (START_MS + 5 * number), is_after)
        for service in list(waiting):
            if len(waiting[service]) >= SPANS_A_LINE or number == count - 1:
                yield export(service, waiting.pop(service))


def write_sides(folder: Path, format_name: str, suffix: str, count: int,
                lines: Callable[[random.Random, int, bool], Iterator[str]]) -> None:
    rng = random.Random(SEED)
    for side in ("before", "after"):
        with (folder / f"{side}{suffix}").open("w") as out:
            out.writelines(line + "\n" for line in lines(rng, count, side == "after"))
    write_job(folder / "job.ini", "Web shop", source("before", format_name, f"before{suffix}"),
              source("after", format_name, f"after{suffix}", "baseline = before"))


def write_jmeter(folder: Path, requests: int) -> None:
    write_sides(folder, "requests", ".jtl", requests, jmeter_lines)


def write_k6(folder: Path, requests: int) -> None:
    write_sides(folder, "requests", ".csv", requests, k6_lines)


def write_traces(folder: Path, traces: int) -> None:
    write_sides(folder, "otlp", ".jsonl", traces, trace_lines)
