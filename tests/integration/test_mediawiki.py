"""examples/publish/mediawiki.sh against Debian's MediaWiki, on SQLite and PHP's own server."""
import html
import json
import os
import re
import shutil
import socket
import subprocess
import time
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import pytest
from PIL import Image

MEDIAWIKI = "/usr/share/mediawiki"
BOT_PASSWORD = "0123456789abcdefghijklmnopqrstuv"
EXAMPLES = sorted(job.name for job in Path(__file__).parents[2].glob("examples/*.ini"))
AWKWARD = ["<b>x</b>&amp;", "a|b||c!!d", "{{Main Page}}[[L]]", "''x''", "~~~~", "__NOTOC__",
           "</nowiki>", "http://a.example", "ISBN 0-306-40615-2", "-{x}-"]

SETTINGS = """
$wgEnableUploads = true;
$wgUploadDirectory = '{folder}/site/uploads';
$wgUploadPath = '/uploads';
$wgCacheDirectory = '{folder}/cache';
$wgUseImageMagick = false;
$wgPingback = false;
# Limits on the rate of uploads need a cache, and hold for an account until it is this old.
$wgMainCacheType = CACHE_DB;
$wgAutoConfirmAge = 86400;
"""


class Wiki:
    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.address = f"http://127.0.0.1:{self.port}"
        self.folder = folder
        self.env = {**os.environ, "MW_CONFIG_FILE": str(folder / "LocalSettings.php")}

    def maintain(self, script, *arguments):
        subprocess.run(["php", f"{MEDIAWIKI}/maintenance/{script}", *map(str, arguments)],
                       env=self.env, check=True)

    def install(self):
        site = self.folder / "site"
        (site / "uploads").mkdir(parents=True)
        for name in "api.php", "index.php", "load.php", "resources", "skins":
            (site / name).symlink_to(f"{MEDIAWIKI}/{name}")
        self.maintain("install.php", "--dbtype=sqlite", f"--dbpath={self.folder}/data",
                      f"--confpath={self.folder}", f"--server={self.address}", "--scriptpath=",
                      "--skins=Vector", "--pass=only-for-this-test", "Performance", "Admin")
        with (self.folder / "LocalSettings.php").open("a") as settings:
            settings.write(SETTINGS.format(folder=self.folder))
        self.maintain("createAndPromote.php", "Newcomer", "only-for-this-test")
        for user in "Admin", "Newcomer":
            self.maintain("createBotPassword.php", "--appid=perfolio",
                          "--grants=basic,createeditmovepage,uploadeditmovefile",
                          user, BOT_PASSWORD)

    def wait(self):
        for _ in range(300):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.1)
        pytest.fail("PHP's server did not start")

    def get(self, path):
        with build_opener(ProxyHandler({})).open(self.address + path, timeout=120) as answer:
            return answer.read()

    def rendered(self, title):
        query = urlencode({"action": "parse", "page": title, "format": "json", "formatversion": 2})
        return json.loads(self.get(f"/api.php?{query}"))["parse"]

    def publish(self, work, title, user="Admin", password=BOT_PASSWORD, **more):
        env = {"PATH": os.environ["PATH"], "MEDIAWIKI_API": f"{self.address}/api.php",
               "MEDIAWIKI_USER": f"{user}@perfolio", "MEDIAWIKI_PASSWORD": password, **more}
        return subprocess.run([work.examples / "publish/mediawiki.sh", work.report, title], env=env,
                              capture_output=True, text=True, timeout=600, check=False)


@pytest.fixture(scope="module")
def wiki(tmp_path_factory):
    wiki = Wiki(tmp_path_factory.mktemp("wiki"))
    wiki.install()
    with subprocess.Popen(["php", "-q", "-S", f"127.0.0.1:{wiki.port}", "-t", wiki.folder / "site"],
                          env=wiki.env) as server:
        try:
            wiki.wait()
            yield wiki
        finally:
            server.terminate()


@pytest.mark.parametrize("example", EXAMPLES)
def test_an_example_appears_with_its_tables_and_pictures(work, wiki, example):
    shutil.copytree(work.examples, work.folder, dirs_exist_ok=True)
    job = re.sub(r"(?m)^outputs? *=.*\n", "", (work.folder / example).read_text(encoding="utf-8"))
    work.write("job.ini", job.replace("[report]", "[report]\noutputs = mediawiki", 1))
    assert work.perfolio("job.ini").returncode in (0, 1)
    for _ in "first night", "unchanged pictures":
        result = wiki.publish(work, f"Performance/{example}")
        assert result.returncode == 0, result.stderr

    page = wiki.rendered(f"Performance/{example}")["text"]
    wikitext = (work.report / "report.wiki").read_text(encoding="utf-8")
    assert page.count('<table class="wikitable') == wikitext.count("\n{|") > 1
    assert page.count("<tr>") == wikitext.count("\n|-\n")
    images = re.findall(r'<img alt="[^"]+" src="([^"]+)"', page)
    assert len(images) == len(list(work.report.glob("charts/*.png"))) > 3
    assert all(wiki.get(image).startswith(b"\x89PNG") for image in images)
    for anchor in re.findall(r'<a href="#([^"]+)">Details', page):
        assert f'id="{anchor}"' in page
    assert not re.search(r"\[\[|'''|\{\||&lt;(div|small|nowiki|code)", page)


def test_names_stay_text(work, wiki):
    names = " ".join(AWKWARD)
    profile = (work.examples / "causal/stages.coz").read_text(encoding="utf-8")
    work.write("app.coz", profile.replace("name=item", f"name={names}")
               .replace("stages.c:12", "{{a}}|b]]''c''.c:12"))
    work.run(f"[report]\noutputs = mediawiki\ntitle = {names}\ndescription = * {names}\n"
             f"[source == {names}]\nformat = coz\npath = app.coz\n"
             "[source other]\nformat = coz\npath = app.coz\n")
    result = wiki.publish(work, "Names")
    assert result.returncode == 0, result.stderr

    parsed = wiki.rendered("Names")
    words = html.unescape(re.sub(r"<[^>]*>", "", parsed["text"])).replace("\u00a0", " ")
    assert f"* {names}" in words and f"== {names}" in words and words.count(names) > 5
    assert "{{a}}|b]]''c''.c:12" in map(html.unescape, re.findall(r'alt="(.*?)"', parsed["text"]))
    assert parsed["templates"] == parsed["links"] == parsed["externallinks"] == []


def test_a_wrong_password_stops_the_script(work, wiki):
    work.write("report/report.wiki", "text")
    result = wiki.publish(work, "Refused", password=BOT_PASSWORD[::-1])
    assert result.returncode != 0 and "cannot log in" in result.stderr


def test_a_new_account_gets_past_its_limit_of_uploads(work, wiki):
    """The limit is MediaWiki's own, 8 a minute, so this test waits for it."""
    for number in range(10):
        work.report.joinpath("charts").mkdir(parents=True, exist_ok=True)
        Image.new("L", (20, 20), number).save(work.report / f"charts/shade-{number}.png")
    work.write("report/report.wiki", "".join(f"[[File:shade-{number}.png|alt=shade]]\n"
                                             for number in range(10)))
    result = wiki.publish(work, "Limited", user="Newcomer", PUBLISH_WAIT="0")
    assert result.returncode == 1 and "ratelimited" in result.stderr
    assert "upload shade-8" in result.stderr

    result = wiki.publish(work, "Limited", user="Newcomer")
    assert result.returncode == 0, result.stderr
    assert set(re.findall(r"waiting \d+ s to upload shade-(\d)", result.stderr)) <= {"8", "9"}
    assert wiki.rendered("Limited")["text"].count('<img alt="shade"') == 10
