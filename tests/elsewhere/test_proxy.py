"""The site behind nginx, with TLS and under a sub-path. The flags and the configuration are those of the manual."""

import re
import shlex
import socket
import subprocess
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.dashboards import button, finished, verdict
from tests.browser.site.visiting import plain_lesson, solve
from tests.rig import chromium_program, serving
from tests.site.test_pool import until

MANUAL = (Path(__file__).parents[2] / "docs/how-to/host.md").read_text(encoding="utf-8")
FLAGS = re.search(r"ExecStart=.* run\.py serve (.*)", MANUAL)[1]
SITE = re.search(r"--public-url (\S+)", FLAGS)[1]
NAME = urlsplit(SITE).hostname


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


@pytest.fixture(scope="module")
def proxy_port(built, tmp_path_factory):
    """Only ports and folders differ from the manual."""
    folder = tmp_path_factory.mktemp("proxy")
    certificate = f"req -x509 -newkey rsa:2048 -nodes -subj /CN={NAME} -keyout privkey.pem -out fullchain.pem"
    subprocess.run(["openssl", *certificate.split()], cwd=folder, check=True, capture_output=True)
    flags = shlex.split(FLAGS.replace("/var/lib/kaarttafel", str(folder)))
    with serving("--no-build", "--output", built, *flags) as server:
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        config = re.search(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)[1]
        for there, here in {
            "listen 443": f"listen 127.0.0.1:{port}",
            "127.0.0.1:8866": urlsplit(server.url).netloc,
            f"/etc/letsencrypt/live/{NAME}": folder,
            "/var/log/nginx": folder,
        }.items():
            assert there in config
            config = config.replace(there, str(here))
        (folder / "nginx.conf").write_text(
            f"daemon off; pid {folder}/pid; events {{}} http {{ access_log off; {config} }}"
        )
        with subprocess.Popen(["/usr/sbin/nginx", "-e", "stderr", "-c", folder / "nginx.conf"]) as nginx:
            try:
                until(lambda: is_listening(port))
                yield port
            finally:
                nginx.terminate()


@pytest.fixture(scope="module")
def browser(browser, proxy_port):
    """It finds the manual's address at our nginx, and no other address at all."""
    rules = f"--host-resolver-rules=MAP {NAME} 127.0.0.1:{proxy_port}, MAP * ~NOTFOUND"
    flags = [rules, "--no-proxy-server", "--ignore-certificate-errors"]
    with browser.browser_type.launch(executable_path=chromium_program(), args=flags) as own:
        yield own


@pytest.fixture
def visit(new_page, faults):
    """Opens a path of the site on a new device, which must ask for nothing outside the sub-path."""

    def check(asked):
        if asked.url.startswith(("http", "ws")) and not asked.url.replace("wss:", "https:").startswith(SITE):
            faults.append(f"left the sub-path for {asked.url}")

    def open_path(path, **options):
        page = new_page(SITE, **options)
        page.on("request", check)
        page.on("websocket", check)
        page.goto(path)
        return page

    return open_path


def test_the_front_page_leads_to_a_lesson_that_can_be_played(visit, built):
    assert visit("?class=4B", locale="nl-NL").url == f"{SITE}nl/?class=4B"
    lesson, its_page = plain_lesson(built, "president")
    solve(visit(f"en/{its_page}"), lesson)


def test_a_wrong_address_leads_back_to_the_book(visit, faults):
    page = visit("nl/some/where.html")
    page.locator("main a").click()
    expect(page).to_have_url(f"{SITE}nl/")
    faults.provoked.append("where.html")


def test_a_class_link_and_its_qr_code_have_the_public_address(visit, tmp_path):
    form = visit("en/teachers/start.html").locator(".class-link").first
    form.locator("input").fill("4B")
    form.locator("form button").click()
    form.locator(".reach :is(svg, img)").screenshot(path=tmp_path / "qr.png")
    link = subprocess.run(["zbarimg", "-q", "--raw", tmp_path / "qr.png"], capture_output=True, text=True).stdout
    assert link.startswith(SITE)
    expect(visit(link.strip()).locator(".class-notice")).to_contain_text("4B")


def test_a_table_shares_a_link_that_opens(visit):
    page, status = visit("en/play/allowed.html"), ".kaarttafel [role=status]"
    page.locator('[data-action="example"]').first.click()
    link = page.locator(".kt-link a").first.get_attribute("href")
    assert link.startswith(f"{SITE}en/play/allowed.html?position=")
    expect(visit(link).locator(status).first).to_have_text(page.locator(status).first.text_content())


def test_a_report_s_results_arrive_while_it_runs(visit):
    page = visit("en/dashboards/debate.html?precision=fine&b=bomb&seed=11")
    expect(verdict(page)).to_contain_text("So far")
    button(page, "Stop").click()
    assert finished(page).startswith("So far")


def test_the_largest_request_gets_through(visit):
    ask = """async () => {
      const body = JSON.stringify({ report: "hand" }).padEnd(39_000_000);
      return (await fetch("../api/report", { method: "POST", body })).text();
    }"""
    assert visit("en/").evaluate(ask).endswith('{"done":true}\n')


def test_a_dashboard_has_its_kernel_and_links_back_to_the_book(visit):
    page = visit("dashboards/hand?lang=nl")
    expect(page.locator("#rendered_cells .js-plotly-plot").first).to_be_visible()
    page.get_by_role("textbox", name="Jouw kaarten").fill("9 9")
    expect(verdict(page)).to_contain_text("Koop op 18")
    links = page.locator("a[href]").evaluate_all("links => links.map((link) => link.href)")
    assert [link for link in links if not link.startswith(SITE)] == []
    page.locator("[data-to-book]").click()
    expect(page).to_have_url(f"{SITE}nl/play/dashboards.html")


def test_a_friend_joins_a_room_by_its_link_and_keeps_the_hand_after_a_reload(visit):
    host = visit("en/play/room.html")
    host.locator('[data-action="open-room"]').click()
    link = host.locator("[data-room-link]").get_attribute("href")
    assert link.startswith(f"{SITE}en/play/room.html")
    friend = visit(link)
    friend.locator("input[name=name]").fill("Noord")
    friend.locator('[data-action="join"]').click()
    expect(host.locator(".kaarttafel")).to_contain_text("Noord")
    host.locator('[data-action="start"]').click()

    def hand(page):
        cards = page.locator("button[data-card]")
        expect(cards.first).to_be_visible()
        return set(cards.evaluate_all("cards => cards.map((card) => card.dataset.card)")) - {"X"}

    dealt = hand(friend)
    assert dealt.isdisjoint(hand(host))
    friend.reload()
    assert hand(friend) == dealt
