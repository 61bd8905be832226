"""Headless browsers, and a loopback server that shows them a report."""
import functools
import json
import os
import shutil
import threading
import time
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from selenium import webdriver
from selenium.webdriver.chrome.service import Service as ChromeService
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.common.by import By
from selenium.webdriver.firefox.service import Service as FirefoxService

# What Jenkins' HTML Publisher sends by default.
JENKINS_POLICY = "sandbox allow-same-origin; default-src 'none'; img-src 'self'; style-src 'self';"

DESKTOP, PHONE, HEIGHT = 1280, 390, 900

IS_VISIBLE = "(e) => e.checkVisibility() && e.getBoundingClientRect().width > 0"
OWN_TEXT = "(e) => (e.matches('text') ? e.firstChild : e).textContent"

FLAGS = ["--headless=new", "--disable-gpu", "--disable-quic", "--no-first-run",
         "--disable-background-networking", "--disable-component-update", "--disable-sync",
         "--disable-dev-shm-usage", "--no-proxy-server",
         "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


FIREFOX_PREFERENCES = {"network.dns.disabled": True, "network.proxy.type": 0,
                       "network.captive-portal-service.enabled": False,
                       "network.connectivity-service.enabled": False,
                       "dom.ipc.processPrelaunch.enabled": False}

PATIENCE_SECONDS = 30


def eventually(condition):
    """Waits for what a browser does in its own time, such as going back."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return condition()


class Browser:
    """One window. Selectors are CSS."""

    def __init__(self, driver):
        self.driver = driver

    def one(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def visible(self, selector):
        return self.evaluate(f"[...document.querySelectorAll(arguments[0])].filter({IS_VISIBLE})",
                             selector)

    def texts(self, selector):
        """The text of each visible element that matches."""
        return self.evaluate(f"[...document.querySelectorAll(arguments[0])].filter({IS_VISIBLE})"
                             f".map({OWN_TEXT})", selector)

    def evaluate(self, expression, *arguments):
        return self.driver.execute_script("return " + expression, *arguments)

    def figure(self, title):
        """The selector of the first visible chart or table whose title starts so."""
        return "#" + self.evaluate(
            "arguments[0].find((title) => title.textContent.startsWith(arguments[1]))"
            ".parentElement.id", self.visible("figure > .title"), title)

    def box(self, element):
        """Where the element is on the screen."""
        return self.evaluate("arguments[0].getBoundingClientRect().toJSON()", element)

    def bring_into_view(self, element):
        self.evaluate("arguments[0].scrollIntoView({block: 'center'})", element)
        return element

    def click(self, selector):
        """Clicks the first visible match; Firefox's driver cannot find a group of shapes."""
        element = self.bring_into_view(self.visible(selector)[0])
        webdriver.ActionChains(self.driver, duration=0).click(element).perform()

    def point_at(self, element, across=0.5, down=0.5, pointer="mouse"):
        """Moves the mouse to a place within the element, or taps it there."""
        box = self.box(self.bring_into_view(element))
        actions = ActionBuilder(self.driver, mouse=PointerInput(pointer, pointer), duration=0)
        actions.pointer_action.move_to_location(round(box["x"] + across * box["width"]),
                                                round(box["y"] + down * box["height"]))
        if pointer == "touch":
            actions.pointer_action.pointer_down().pointer_up()
        actions.perform()

    def press(self, *keys):
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()

    def readout(self):
        return self.texts(".readout > *")


class Chromium(Browser):
    PROGRAMS = ("chromium", "chromedriver")

    def __init__(self):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        super().__init__(webdriver.Chrome(service=ChromeService(shutil.which("chromedriver")),
                                          options=options))

    def open(self, address, width=DESKTOP, scheme="light", script=True, media="screen"):
        command = self.driver.execute_cdp_cmd
        self.driver.get("about:blank")
        self.requests()
        self.errors()
        command("Emulation.setDeviceMetricsOverride",
                {"width": width, "height": HEIGHT, "deviceScaleFactor": 1, "mobile": False})
        command("Emulation.setEmulatedMedia",
                {"media": media, "features": [{"name": "prefers-color-scheme", "value": scheme}]})
        command("Emulation.setScriptExecutionDisabled", {"value": not script})
        command("Emulation.setFocusEmulationEnabled", {"enabled": True})
        self.driver.get(address)

    def requests(self):
        """The addresses asked for since the last call."""
        events = [json.loads(entry["message"])["message"]
                  for entry in self.driver.get_log("performance")]
        return [event["params"]["request"]["url"] for event in events
                if event["method"] == "Network.requestWillBeSent"]

    def errors(self):
        """The console's errors since the last call."""
        return [entry["message"] for entry in self.driver.get_log("browser")
                if entry["level"] == "SEVERE"]


class Firefox(Browser):
    PROGRAMS = ("firefox", "geckodriver")

    def __init__(self):
        options = webdriver.FirefoxOptions()
        options.add_argument("-headless")
        for name, value in FIREFOX_PREFERENCES.items():
            options.set_preference(name, value)
        service = FirefoxService(shutil.which("geckodriver"), log_path=os.devnull)
        super().__init__(webdriver.Firefox(service=service, options=options))
        self.driver.set_window_size(DESKTOP, HEIGHT)

    def open(self, address):
        self.driver.get("about:blank")
        self.driver.get(address)


@contextmanager
def serve(folder, policy=None):
    """Yields the address of folder's report.html and a list of the paths that were asked for."""
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def end_headers(self):
            asked.append(self.path)
            if policy:
                self.send_header("Content-Security-Policy", policy)
            super().end_headers()

        def log_message(self, *_):
            pass

    handler = functools.partial(Handler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/report.html", asked
        finally:
            server.shutdown()
