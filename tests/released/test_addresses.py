"""Every page of a release keeps its address, and so does every section and hand on it."""

import json
import re
from functools import cache

from tests.released.seeing import samples


def test_every_released_page_still_has_its_address(built):
    pages = {page for _, page in samples("stored", "pages")}
    assert [page for page in pages for lang in ("en", "nl") if not (built / lang / page).exists()] == []


@cache
def anchors_of(path):
    """Each anchor that the page at this address knows, with the page and the anchor at which it ends."""
    html = path.read_text(encoding="utf-8")
    if not (moved := re.search(r"Object\.entries\((.*)\)\)\.get.*\n.*`(.*?)\$", html)):
        return {anchor: (path, anchor) for anchor in re.findall(r' id="([^"]+)"', html)}
    there = anchors_of((path.parent / moved[2]).resolve())
    hands = {anchor: place for anchor, place in there.items() if anchor.startswith("hand-")}
    return hands | {old: there[new] for old, new in json.loads(moved[1]).items() if new in there}


def test_every_released_anchor_still_leads_to_its_section_or_hand(built):
    """A section that is renamed keeps its old anchor as a label: `(old-anchor)=`."""
    lost = [
        f"{page}#{anchor}"
        for _, (page, anchors) in samples("anchors", "anchors")
        for anchor in anchors.split()
        if anchor not in anchors_of(built / page)
    ]
    assert sorted(set(lost)) == []
