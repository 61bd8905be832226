"""The upload scripts, against a git repository and a mock of each service on loopback."""
import base64
import json
import os
import shutil
import subprocess
import threading
from collections import namedtuple
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs

import pytest
from profiles import JOB, run

TOKEN = "s3cr3t-token"
OUTPUTS = "[report]\noutputs = pdf json markdown confluence\n"
BROKEN = "[limit {noformat}]\nmetric = period\nmax = 1\n"

Request = namedtuple("Request", "method path headers body")


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append(Request(self.command, self.path, self.headers, body))
        content = json.dumps(self.server.reply(self.path)).encode()
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = do_PUT = answer

    def log_message(self, *arguments):
        pass


@pytest.fixture
def service():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.status, server.reply = [], 200, lambda path: {}
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def make_report(work, limit=BROKEN):
    work.write("app.coz", run())
    work.run(OUTPUTS + JOB + limit, "--date", "2027-03-04", status=1 if limit else 0)


def publish(work, service, script, *arguments, **env):
    """Runs a script with a curl that records its command line, which must not hold the token."""
    work.write("bin/curl", f'#!/bin/sh\necho "$@" >>"$0.log"\nexec {shutil.which("curl")} "$@"\n'
               ).chmod(0o755)
    for name in "CONFLUENCE", "JIRA", "GITLAB":
        env |= {f"{name}_URL": f"http://127.0.0.1:{service.server_port}", f"{name}_TOKEN": TOKEN}
    result = subprocess.run([work.examples / "publish" / script, work.report, *arguments],
                            env={"PATH": f"{work.folder}/bin:{os.environ['PATH']}", **env},
                            capture_output=True, text=True, timeout=120, check=False)
    if service.requests:
        secret = service.requests[0].headers["Authorization"].split()[1]
        assert secret not in (work.folder / "bin/curl.log").read_text()
    return result


def test_confluence_gets_the_pictures_and_then_the_next_version(work, service):
    make_report(work)
    known, *others = sorted(work.report.glob("charts/*.png"))
    service.reply = lambda path: {"id": "7", "type": "page", "title": "Perf",
                                  "version": {"number": 4},
                                  "results": [{"id": "att1"}] if known.name in path else []}
    assert publish(work, service, "confluence.sh", "7").returncode == 0

    uploads = [request for request in service.requests if request.method == "POST"]
    assert len(uploads) == 1 + len(others)
    for picture in known, *others:
        upload, = [upload for upload in uploads if f'"{picture.name}"'.encode() in upload.body]
        assert picture.read_bytes() in upload.body
        assert upload.headers["X-Atlassian-Token"] == "no-check"
        assert upload.path == "/rest/api/content/7/child/attachment" + (
            "/att1/data" if picture == known else "")
    last = service.requests[-1]
    assert (last.method, last.headers["Authorization"]) == ("PUT", f"Bearer {TOKEN}")
    assert json.loads(last.body) == {
        "id": "7", "type": "page", "title": "Perf", "version": {"number": 5},
        "body": {"storage": {"value": (work.report / "report.confluence.xml").read_text("utf-8"),
                             "representation": "storage"}}}


def test_jira_gets_the_pdf_and_the_findings_as_text(work, service):
    make_report(work)
    assert publish(work, service, "jira.sh", "PERF-1", JIRA_USER="bot").returncode == 0
    upload, comment = service.requests
    assert upload.path == "/rest/api/2/issue/PERF-1/attachments"
    assert (work.report / "report.pdf").read_bytes() in upload.body
    assert base64.b64decode(comment.headers["Authorization"].split()[1]) == f"bot:{TOKEN}".encode()
    body = json.loads(comment.body)["body"]
    assert "limit broken: app: period of item" in body and body.count("{noformat}") == 2
    assert body.endswith("[^performance-2027-03-04.pdf]")


def test_gitlab_gets_the_summary_and_the_pdf(work, service):
    make_report(work)
    service.reply = lambda path: {"markdown": "[report](/uploads/1/report.pdf)"}
    assert publish(work, service, "gitlab-issue.sh", "team/app", "12").returncode == 0
    upload, note = service.requests
    assert (work.report / "report.pdf").read_bytes() in upload.body
    assert note.path == "/api/v4/projects/team%2Fapp/issues/12/notes"
    body, = parse_qs(note.body.decode())["body"]
    assert "Limit broken" in body and "![" not in body and "(/uploads/1/report.pdf)" in body


TICKETS = [("jira.sh", "PERF-1"), ("gitlab-issue.sh", "3", "12")]


@pytest.mark.parametrize("command", TICKETS)
def test_a_ticket_hears_nothing_of_a_good_night(work, service, command):
    make_report(work, limit="")
    assert publish(work, service, *command).returncode == 0
    assert service.requests == []


@pytest.mark.parametrize("status", [302, 401])
@pytest.mark.parametrize("command", TICKETS + [("confluence.sh", "7")])
def test_a_refusal_stops_the_script(work, service, command, status):
    make_report(work)
    service.status = status
    result = publish(work, service, *command)
    assert result.returncode != 0 and f"status {status}" in result.stderr
    assert len(service.requests) == 1


def test_a_git_wiki_keeps_each_page_with_its_pictures(work, service):
    def git(*arguments):
        return subprocess.run(["git", "--git-dir", wiki, *arguments], capture_output=True,
                              text=True, check=True).stdout

    wiki = work.folder / "wiki.git"
    git("init", "--bare")
    make_report(work)
    for page in "Monday", "Tuesday", "Tuesday":
        assert publish(work, service, "git-wiki.sh", f"file://{wiki}", page).returncode == 0
    pictures = [path.name for path in work.report.glob("charts/*.png")]
    assert set(git("ls-tree", "-r", "--name-only", "HEAD").split()) == {
        "Monday.md", "Tuesday.md",
        *(f"{page}.charts/{name}" for page in ("Monday", "Tuesday") for name in pictures)}
    assert all(f"(Monday.charts/{name})" in git("show", "HEAD:Monday.md") for name in pictures)
    assert git("rev-list", "--count", "HEAD") == "2\n"
