"""What visitors do, each in a browser on their own host. They answer in lines of JSON."""

import json
import sys
from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.browser import rooms
from tests.browser.site.visiting import solve
from tests.rig import chromium


def teacher(page, root, picture):
    page.goto(f"{root}en/teachers/start.html")
    form = page.locator(".class-link").first
    form.locator("input").fill("4B")
    form.locator("form button").click()
    form.locator(".reach :is(svg, img)").screenshot(path=picture)
    return form.locator(".made a").first.get_attribute("href")


def pupil(page, link, lesson, its_page):
    page.goto(link)
    page.goto(urljoin(link, f"/en/{its_page}"))
    solve(page, lesson)
    notice = page.locator(".class-notice").inner_text()
    page.goto(urljoin(link, "/dashboards/edge"))
    expect(page.locator("#rendered_cells .js-plotly-plot").first).to_be_visible()
    return notice


def hosts(page, root, game):
    """Two devices beside the server. The invitation is printed first, for a third."""
    other, invitation = page.context.browser.new_page(), rooms.open_room(page, root, game)
    print(json.dumps(invitation), flush=True)
    rooms.join(other, invitation, "Bo")
    expect(page.get_by_role("status")).to_contain_text("3 players")
    rooms.button(page, "start").click()
    return rooms.play_round([page, other])


def guest(page, invitation):
    rooms.join(page, invitation, "Cy")
    return page.evaluate("isSecureContext"), *rooms.play_round([page])


if __name__ == "__main__":
    expect.set_options(timeout=90_000)
    with chromium() as browser:
        answer = {"teacher": teacher, "pupil": pupil, "hosts": hosts, "guest": guest}[sys.argv[1]](
            browser.new_page(), *sys.argv[2:]
        )
    print(json.dumps(answer))
