import re
from collections import Counter

import pytest

from kaarttafel.table import assets
from kaarttafel.widgets.browser import STATIC
from kaarttafel.words import known

ENTRIES = [assets.STATIC / "table.js", *sorted(STATIC.glob("*_widget.js"))]


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda path: path.name)
def test_joined_modules_stand_alone_and_declare_no_name_twice(entry):
    script = assets.joined(entry)
    names = Counter(re.findall(r"^(?:export )?(?:async )?(?:function|const|let|class) (\w+)", script, re.MULTILINE))
    assert [name for name, count in names.items() if count > 1] == []
    assert re.findall(r"^(?:import|export) \w*", script, re.MULTILINE) in (["export function"], ["export default"])


def test_every_word_of_the_renderer_is_in_the_catalog():
    scripts = [*assets.modules().values(), *map(assets.joined, [*ENTRIES, STATIC.parents[1] / "site/book/reports.js"])]
    used = set(re.findall(r"(?<!/)\bwords\.(\w+)", "".join(scripts)))
    assert "no_answer" in used
    assert [key for key in used if not known(f"renderer.{key}")] == []


def test_no_style_sheet_is_left_out():
    assert sorted(assets.SHEETS) == sorted(path.name for path in assets.STATIC.glob("*.css"))
