"""Using a dashboard in the browser."""

import csv

from playwright.sync_api import expect


def open_live(page, link):
    page.goto(f"/dashboards/{link}")
    expect(page.locator("#rendered_cells [data-verdict]")).to_be_visible()


def verdict(page):
    return page.locator("[data-verdict]")


def finished(page):
    """The final verdict."""
    expect(verdict(page)).to_have_attribute("data-verdict", "done")
    return verdict(page).inner_text()


def chart(page, number=0):
    return page.locator(".kt-plot:visible").nth(number)


def button(page, name):
    return page.get_by_role("button", name=name)


def download(page, name, delimiter=","):
    with page.expect_download() as saved:
        button(page, name).click()
    lines = saved.value.path().read_text(encoding="utf-8-sig").splitlines()
    return saved.value.suggested_filename, list(csv.reader(lines, delimiter=delimiter))
