"""The upload scripts, against a git repository and a mock of each service on loopback."""
import base64
import json
import os
import shutil
import subprocess
import time
from email.utils import formatdate

import pytest
from profiles import JOB, run
from services import SILENCE, Confluence, ConfluenceCloud, GitLab, Jira, MediaWiki, Reply, serving

TOKEN = "s3cr3t-token"
COMMANDS = {Jira: ("jira.sh", "PERF-1"), GitLab: ("gitlab-issue.sh", "team/app", "12"),
            Confluence: ("confluence.sh", "7"), ConfluenceCloud: ("confluence.sh", "7"),
            MediaWiki: ("mediawiki.sh", "Perf")}
PICTURE = '<ac:image><ri:attachment ri:filename="{}.png"/></ac:image>'

each_service = pytest.mark.parametrize("service", COMMANDS, indirect=True)
each_tracker = pytest.mark.parametrize("service", [Jira, GitLab], indirect=True)
each_confluence = pytest.mark.parametrize("service", [Confluence, ConfluenceCloud], indirect=True)


@pytest.fixture(name="service")
def fixture_service(request):
    with serving(request.param()) as service:
        yield service


def finding(name, state, fails=True):
    return {"id": name, "state": state, "fails": fails, "headline": f"{name} is slower",
            "message": f"the facts of {name}"}


def write_findings(work, *findings):
    work.write("report/summary.json", json.dumps({"date": "2027-03-04", "findings": findings}))


@pytest.fixture(name="small_report")
def fixture_small_report(work):
    """The least that gives every script something to upload."""
    write_findings(work, finding("a", "new"))
    work.write("report/report.pdf", "the report")
    work.write("report/report.wiki", "[[File:a.png]]\n")
    work.write("report/report.confluence.xml", PICTURE.format("a"))
    work.write("report/charts/a.png", "a picture")


def run_script(work, script, *arguments, **env):
    """curl records its command line, which must hold no secret; sleep only records its seconds."""
    work.write("bin/curl", f'#!/bin/sh\necho "$@" >>"$0.log"\nexec {shutil.which("curl")} "$@"\n'
               ).chmod(0o755)
    work.write("bin/sleep", '#!/bin/sh\necho "$1" >>"$0.log"\n').chmod(0o755)
    commands, pauses = work.write("bin/curl.log", ""), work.write("bin/sleep.log", "")
    result = subprocess.run([work.examples / "publish" / script, work.report, *arguments],
                            env={"PATH": f"{work.folder}/bin:{os.environ['PATH']}", **env},
                            capture_output=True, text=True, timeout=120, check=False)
    assert TOKEN not in commands.read_text() and "Basic" not in commands.read_text()
    result.pauses = [int(line) for line in pauses.read_text().split()]
    return result


def publish(work, service, status=0, **env):
    for name in "CONFLUENCE", "JIRA", "GITLAB":
        env |= {f"{name}_URL": service.url, f"{name}_TOKEN": TOKEN}
    env |= {"MEDIAWIKI_API": service.url, "MEDIAWIKI_USER": "bot", "MEDIAWIKI_PASSWORD": TOKEN}
    result = run_script(work, *COMMANDS[type(service)], **env)
    assert result.returncode == status, result.stderr
    return result


def count_requests(work, service):
    with serving(type(service)()) as healthy:
        publish(work, healthy)
        return len(healthy.requests)


def is_published(service):
    return len(service.comments) == 1 if hasattr(service, "comments") else service.text is not None


@each_service
@pytest.mark.usefixtures("small_report")
@pytest.mark.parametrize("reply, cause", [
    (Reply(200), "an empty answer"), (Reply(200, b"{}"), "{}"),
    (Reply(200, b"<html>\n<title>Log in</title>"), "Log in"),
    (Reply(302, b"", {"Location": "/login"}), "redirects to /login"), (Reply(401), "status 401")])
def test_success_is_only_what_the_service_confirms(work, service, reply, cause):
    for number in range(count_requests(work, service)):
        with serving(type(service)()) as faulty:
            faulty.faults = {number: reply}
            assert cause in publish(work, faulty, status=1).stderr
            assert len(faulty.requests) == number + 1


@each_service
@pytest.mark.usefixtures("small_report")
def test_every_request_honours_retry_after(work, service):
    count = count_requests(work, service)
    service.faults = {2 * number: Reply(429, b"", {"Retry-After": 7}) for number in range(count)}
    result = publish(work, service)
    assert result.pauses == [7] * count and "waiting 7 s to " in result.stderr
    assert is_published(service)


@each_tracker
@pytest.mark.usefixtures("small_report")
def test_retry_after_may_be_a_date(work, service):
    soon = formatdate(time.time() + 99, usegmt=True)
    service.faults = {0: Reply(503, b"", {"retry-after": soon})}
    pause, = publish(work, service).pauses
    assert 30 < pause <= 99


@each_service
@pytest.mark.usefixtures("small_report")
def test_trying_again_has_an_end(work, service):
    service.faults = {number: Reply(502) for number in range(4)}
    service.faults[4] = Reply(429, b"", {"Retry-After": 3600})
    assert publish(work, service, status=1).pauses == [1, 2, 4]
    result = publish(work, service, status=1)
    assert result.pauses == [] and "PUBLISH_WAIT" in result.stderr


@each_tracker
@pytest.mark.usefixtures("small_report")
def test_a_comment_that_may_have_arrived_is_not_sent_twice(work, service):
    service.faults = {1: SILENCE}
    assert "may have arrived" in publish(work, service, status=1, PUBLISH_TIMEOUT="2").stderr
    assert len(service.comments) == 1


@each_confluence
@pytest.mark.usefixtures("small_report")
def test_a_page_whose_confirmation_is_lost_is_saved_once(work, service):
    service.faults = {count_requests(work, service) - 1: SILENCE}
    publish(work, service, PUBLISH_TIMEOUT="2")
    assert service.page["version"]["number"] == 5


@each_confluence
@pytest.mark.parametrize("user", ["", "bot@example.org"])
def test_confluence_gets_the_pictures_and_then_the_next_version(work, service, user):
    work.write("app.coz", run())
    work.run("[report]\noutputs = confluence\n" + JOB)
    publish(work, service, CONFLUENCE_USER=user)
    assert service.files == {path.name: path.read_bytes()
                             for path in work.report.glob("charts/*.png")}
    assert service.text == (work.report / "report.confluence.xml").read_text("utf-8")
    assert service.requests[-1].method == "PUT"
    assert service.requests[-1].headers["Authorization"] == (
        "Basic " + base64.b64encode(f"{user}:{TOKEN}".encode()).decode() if user
        else f"Bearer {TOKEN}")


@each_confluence
@pytest.mark.usefixtures("small_report")
def test_confluence_gets_only_what_has_changed(work, service):
    work.write("report/report.confluence.xml", PICTURE.format("a") + PICTURE.format("b"))
    for content, uploads in ("first", 2), ("first", 2), ("second", 3):
        work.write("report/charts/b.png", content)
        publish(work, service)
        assert (service.files["b.png"], service.uploads) == (content.encode(), uploads)
    assert service.page["version"]["number"] == 5


@each_tracker
def test_a_tracker_hears_only_of_what_is_new_or_resolved(work, service):
    quiet = [finding("old", "ongoing"), finding("mild", "new", fails=False)]
    write_findings(work, *quiet)
    publish(work, service)
    assert service.requests == []

    write_findings(work, *quiet, finding("fixed", "resolved", fails=False), finding("a", "new"))
    for name in "a", "old":
        work.write(f"report/tickets/{name}.pdf", f"the ticket of {name}")
    publish(work, service)
    comment, = service.comments
    assert service.files == {"performance-2027-03-04-a.pdf": b"the ticket of a"}
    assert "performance-2027-03-04-a.pdf" in comment
    assert comment.index("NEW: a is slower") < comment.index("RESOLVED: fixed is slower")
    assert "old" not in comment and "mild" not in comment


@each_tracker
def test_a_regression_opens_and_closes_with_one_comment_each(work, service):
    comments_by_night, tickets = [], {}
    for day, factor in enumerate([1] * 12 + [1.5] * 6 + [1] * 4, start=1):
        work.write("app.coz", run(period=factor * (10_000 + 37 * day % 100)))
        work.write("job.ini", "[report]\noutputs = json tickets\nhistory = nights.sqlite\n" + JOB)
        result = work.perfolio("--date", f"2027-03-{day:02}", "--label", f"c{day}", "job.ini")
        if result.returncode == 1 and not tickets:
            tickets = {f"performance-2027-03-{day}-{path.name}": path.read_bytes()
                       for path in work.report.glob("tickets/*.pdf")}
            first_failure = day
        publish(work, service)
        comments_by_night.append(len(service.comments))

    opening, closing = service.comments
    assert [comments_by_night.index(count) + 1 for count in (1, 2)] == [first_failure, 19]
    assert len(tickets) == 1 and service.files == tickets
    assert "item" in opening and next(iter(tickets)) in opening
    assert "RESOLVED: " in closing and closing.count("slower") == 1 and ".pdf" not in closing


@each_tracker
@pytest.mark.usefixtures("small_report")
def test_without_tickets_the_report_is_attached_once(work, service):
    write_findings(work, *(finding(f"f{number}", "new") for number in range(25)))
    publish(work, service)
    assert service.files == {"performance-2027-03-04.pdf": b"the report"}
    assert service.comments[0].count("NEW: ") == 10 and "15 more are" in service.comments[0]


@each_tracker
@pytest.mark.usefixtures("small_report")
def test_a_name_cannot_end_its_block_of_text(work, service):
    write_findings(work, finding("a", "new") | {"message": "```\n/close {NoFormat} @team"})
    publish(work, service)
    comment, = service.comments
    assert comment.lower().count("{noformat}") == 2 or comment.count("\n```") == 1
    assert "\n/close" not in comment


@each_service
def test_a_missing_output_is_named(work, service):
    assert "among its outputs" in publish(work, service, status=1).stderr


class GitWiki:
    def __init__(self, work):
        self.work, self.folder = work, work.folder / "wiki.git"
        self.git("init", "--bare")
        work.write("app.coz", run())
        work.run("[report]\noutputs = markdown\n" + JOB)

    def git(self, *arguments):
        return subprocess.run(["git", "--git-dir", self.folder, *arguments], capture_output=True,
                              text=True, check=True).stdout

    def on_push(self, script):
        self.work.write("wiki.git/hooks/pre-receive", f"#!/bin/sh\n{script}\n").chmod(0o755)

    def publish(self, page, **env):
        return run_script(self.work, "git-wiki.sh", f"file://{self.folder}", page, **env)


def test_a_git_wiki_keeps_each_page_with_its_pictures(work):
    wiki = GitWiki(work)
    for page in "Monday", "Tuesday", "Tuesday":
        assert wiki.publish(page).returncode == 0
    pictures = [path.name for path in work.report.glob("charts/*.png")]
    assert set(wiki.git("ls-tree", "-r", "--name-only", "HEAD").split()) == {
        "Monday.md", "Tuesday.md",
        *(f"{page}.charts/{name}" for page in ("Monday", "Tuesday") for name in pictures)}
    assert all(f"(Monday.charts/{name})" in wiki.git("show", "HEAD:Monday.md") for name in pictures)
    assert wiki.git("rev-list", "--count", "HEAD") == "2\n"


def test_a_push_that_loses_a_race_is_made_again(work):
    wiki = GitWiki(work)
    wiki.on_push(f'rm "$0"; env -i PATH="$PATH" {work.examples}/publish/git-wiki.sh '
                 f"{work.report} file://{wiki.folder} Rival")
    result = wiki.publish("Ours")
    assert (result.returncode, len(result.pauses)) == (0, 1), result.stderr
    assert {"Ours.md", "Rival.md"} <= set(wiki.git("ls-tree", "--name-only", "HEAD").split())


@pytest.mark.parametrize("hook, env, cause", [
    ("echo this wiki is archived; exit 1", {}, "this wiki is archived"),
    ("command -p sleep 60", {"PUBLISH_TIMEOUT": "2", "PUBLISH_WAIT": "0"}, "no answer within 2 s")])
def test_a_push_that_is_never_taken_fails(work, hook, env, cause):
    wiki = GitWiki(work)
    wiki.on_push(hook)
    result = wiki.publish("Ours", **env)
    assert result.returncode == 1 and cause in result.stderr
