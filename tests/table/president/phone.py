"""Keeping score in a test."""

import base64

from kaarttafel.core import wire
from kaarttafel.table.president.screens.scorebook.state import Book
from tests.table.tools import Tool


def started(names="Ann, Bo, Cy, Di and Ed", **options):
    return Tool("scorebook", **options).send("start", names=names)


def enter(page, *rounds):
    for name in " ".join(rounds).split():
        button = next(one for one in page.buttons if one["action"] == "out" and one["label"] == name)
        page.send("out", button["args"])
    return page


def book(page):
    return wire.read(page.state, Book)


def link_of(page):
    return page.press("Make a link").query("play/scorebook")


def upload(page, text, stored=None):
    return page.send("open", {"stored": stored}, file=base64.b64encode(text.encode()).decode())
