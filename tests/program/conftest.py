"""The browser that the tests of a module share."""
import pytest
from browser import Browser


@pytest.fixture(name="browser", scope="module")
def fixture_browser():
    browser = Browser()
    yield browser
    browser.driver.quit()
