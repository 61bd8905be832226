"""Mocks of the services that the upload scripts talk to. Each keeps what it was sent."""
import email.policy
import hashlib
import json
import threading
from collections import namedtuple
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

Reply = namedtuple("Reply", "status content headers", defaults=[b"", {}])
Field = namedtuple("Field", "content filename")
# In place of a reply: the service does as it was asked, but never says so.
SILENCE = object()


class Request(namedtuple("Request", "method address headers body")):
    @property
    def path(self):
        return urlsplit(self.address).path

    @property
    def query(self):
        return {name: value for name, (value,) in parse_qs(urlsplit(self.address).query).items()}

    @property
    def form(self):
        head = f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode()
        parts = email.message_from_bytes(head + self.body, policy=email.policy.HTTP).iter_parts()
        return {part.get_param("name", header="Content-Disposition"):
                Field(part.get_payload(decode=True), part.get_filename()) for part in parts}


class Service:
    """`faults` maps the number of a request, from 0, to the reply that it gets instead."""

    def __init__(self):
        self.requests, self.faults, self.url = [], {}, None

    def serve(self, request):
        raise NotImplementedError

    def reply(self, request):
        fault = self.faults.get(len(self.requests))
        self.requests.append(request)
        if isinstance(fault, Reply):
            return fault
        content = self.serve(request)
        reply = content if isinstance(content, Reply) else Reply(200, json.dumps(content).encode())
        return fault or reply


class Jira(Service):
    def __init__(self):
        super().__init__()
        self.files, self.comments = {}, []

    def serve(self, request):
        if request.path == "/rest/api/2/issue/PERF-1/comment":
            self.comments.append(json.loads(request.body)["body"])
            return {"id": "10"}
        if request.path != "/rest/api/2/issue/PERF-1/attachments":
            return Reply(404)
        if request.headers["X-Atlassian-Token"] != "no-check":
            return Reply(403)
        file = request.form["file"]
        self.files[file.filename] = file.content
        return [{"id": "11", "filename": file.filename}]


class GitLab(Service):
    def __init__(self):
        super().__init__()
        self.files, self.comments = {}, []

    def serve(self, request):
        if request.path == "/api/v4/projects/team%2Fapp/issues/12/notes":
            self.comments += parse_qs(request.body.decode())["body"]
            return {"id": 10}
        if request.path != "/api/v4/projects/team%2Fapp/uploads":
            return Reply(404)
        file = request.form["file"]
        self.files[file.filename] = file.content
        return {"markdown": f"[{file.filename}](/uploads/1/{file.filename})"}


class Confluence(Service):
    """Data Center, with page 7."""
    page_path = "/rest/api/content/7"
    listing_path = "/rest/api/content/7/child/attachment"

    def __init__(self):
        super().__init__()
        self.page = {"id": "7", "type": "page", "title": "Perf", "version": {"number": 4}}
        self.text, self.files, self.notes, self.uploads = None, {}, {}, 0

    def describe(self, name):
        return {"id": f"att-{name}", "metadata": {"comment": self.notes[name]}}

    def text_of(self, update):
        assert update["type"] == "page" and update["body"]["storage"]["representation"] == "storage"
        return update["body"]["storage"]["value"]

    def update(self, update):
        if update["version"]["number"] != self.page["version"]["number"] + 1:
            return Reply(409)
        assert (update["id"], update["title"]) == ("7", "Perf")
        self.text, self.page["version"] = self.text_of(update), update["version"]
        return self.page

    def attach(self, request):
        file = request.form["file"]
        is_known = file.filename in self.files
        if request.headers["X-Atlassian-Token"] != "no-check" or request.path != (
                Confluence.listing_path + (f"/att-{file.filename}/data" if is_known else "")):
            return Reply(400)
        self.files[file.filename] = file.content
        self.notes[file.filename] = request.form["comment"].content.decode()
        self.uploads += 1
        return self.describe(file.filename) if is_known else {
            "results": [self.describe(file.filename)]}

    def serve(self, request):
        if request.method == "POST":
            return self.attach(request)
        if request.path == self.page_path:
            return self.update(json.loads(request.body)) if request.method == "PUT" else self.page
        if request.path == self.listing_path:
            return {"results": [self.describe(name) for name in self.files
                                if name == request.query["filename"]]}
        return Reply(410 if request.path.startswith("/rest/") else 404)


class ConfluenceCloud(Confluence):
    page_path = "/api/v2/pages/7"
    listing_path = "/api/v2/pages/7/attachments"

    def describe(self, name):
        return {"id": f"att-{name}", "comment": self.notes[name]}

    def text_of(self, update):
        assert update["status"] == "current" and update["body"]["representation"] == "storage"
        return update["body"]["value"]


class MediaWiki(Service):
    """Only enough to be made to fail; tests/integration runs the real one."""

    def __init__(self):
        super().__init__()
        self.text, self.files = None, {}

    def serve(self, request):
        form = {name: field.content for name, field in request.form.items()}
        if form["action"] == b"login":
            return {"login": {"result": "Success"}}
        if form["action"] == b"upload":
            self.files[b"File:" + form["filename"]] = hashlib.sha1(form["file"]).hexdigest()
            return {"upload": {"result": "Success"}}
        if form["action"] == b"edit":
            self.text = form["text"].decode()
            return {"edit": {"result": "Success"}}
        if "titles" in form:
            known = self.files.get(form["titles"])
            return {"query": {"pages": {"1": {"imageinfo": [{"sha1": known}]} if known else {}}}}
        return {"query": {"tokens": {"logintoken": "a+\\", "csrftoken": "b+\\"}}}


@contextmanager
def serving(service):
    """Serves on loopback, and sets the service's url."""
    ending = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def answer(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            reply = service.reply(Request(self.command, self.path, self.headers, body))
            if reply is SILENCE:
                ending.wait()
                self.close_connection = True
                return
            self.send_response(reply.status)
            for name, value in {"Content-Length": len(reply.content), **reply.headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(reply.content)

        do_GET = do_POST = do_PUT = answer

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        service.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield service
        finally:
            ending.set()
            server.shutdown()
