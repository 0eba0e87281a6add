"""Finding things in the built book, and playing its lessons, whatever the course holds today."""

import re

from playwright.sync_api import expect

from kaarttafel.table.lessons import all_lessons

BUTTONS = ("pass", "draw", "stand")


def page_with(folder, text):
    """The first English page whose HTML has this text, as `play/match.html`."""
    pages = sorted((folder / "en").rglob("*.html"))
    return (
        next(page for page in pages if text in page.read_text(encoding="utf-8")).relative_to(folder / "en").as_posix()
    )


def plain_lesson(folder, game):
    """A lesson in the book that is solved with cards and the common buttons alone, and its page."""
    shown = "".join(page.read_text(encoding="utf-8") for page in (folder / "en").rglob("*.html"))
    for name, lesson in all_lessons().items():
        plain = all(move in BUTTONS or re.fullmatch(r"(\w[CDHS] ?)+", move) for move in lesson.solution)
        if lesson.game == game and plain and f'data-lesson="{name}"' in shown:
            return name, page_with(folder, f'data-lesson="{name}"')
    raise LookupError(f"The book has no such lesson of {game}")


def solve(page, name):
    table = page.locator(f'[data-lesson="{name}"]').first
    table.scroll_into_view_if_needed()
    for move in all_lessons()[name].solution:
        for card in () if move in BUTTONS else move.split():
            table.locator(f'[data-card="{card}"]').first.press("Space")
        table.locator(f'[data-action="{move if move in BUTTONS else "play"}"]').click()
        expect(table).not_to_have_attribute("data-busy", "")
    expect(table).to_have_attribute("data-solved", "")


def solve_by_hints(table):
    """Makes whatever move the table points out, until the hand is won."""
    hint, marked = (
        table.locator('[data-action="hint"]:not([aria-disabled="true"])'),
        table.locator("[data-card][data-marked]"),
    )
    while True:
        expect(hint.or_(table.locator('[data-action="next"][data-primary]'))).to_be_visible()
        expect(table).not_to_have_attribute("data-busy", "")
        if table.get_attribute("data-solved") is not None:
            return
        hint.click()
        expect(table).not_to_have_attribute("data-busy", "")
        cards = marked.all()
        for card in cards:
            card.press("Space")
        table.locator(f'[data-action="{"play" if cards else "pass"}"]').click()
        expect(table).not_to_have_attribute("data-busy", "")
