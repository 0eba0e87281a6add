"""Pages in real Chromium. A JavaScript error, or a request to another host, fails the test that opened the page."""

from urllib.parse import urlsplit

import pytest

from tests.browser.font import font_script
from tests.rig import PATIENCE_MS


class Faults(list):
    """What went wrong in the pages of a test. In `provoked` it names the errors that it causes itself."""

    def __init__(self):
        self.provoked = []


@pytest.fixture
def faults():
    found = Faults()
    yield found
    assert [fault for fault in found if not any(words in fault for words in found.provoked)] == []


@pytest.fixture
def new_page(browser, faults, request):
    """Opens a page as a new visitor, at the served site or another `base_url`. Options are Playwright's."""
    contexts = []

    def open_page(base_url=None, **options):
        base_url = base_url or request.getfixturevalue("server").url
        context = browser.new_context(base_url=base_url, **{"locale": "en-GB"} | options)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(font_script())
        contexts.append(context)

        def check_host(asked):
            address = urlsplit(asked.url)
            if address.scheme not in ("data", "blob") and address.netloc != urlsplit(base_url).netloc:
                faults.append(f"asked another host for {asked.url}")

        def check_message(message):
            if message.type == "error":
                faults.append(f"{message.text} ({message.location['url']})")

        context.on("request", check_host)
        context.on("console", check_message)
        context.on("weberror", lambda thrown: faults.append(f"{thrown.error.message}\n{thrown.error.stack}"))
        page = context.new_page()
        page.on("websocket", check_host)
        return page

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page):
    """A visitor of the served site: `page.goto("/en/")`."""
    return new_page()
