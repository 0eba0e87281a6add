"""The figures in the prose of the book: `{{ odds.edge }}` in a page is the fact `edge` of the module `odds` here.

A module's `facts(lang)` gives its facts as MyST text. On the way it checks, with `require`, all that its pages say
about them in words. So a page cannot be built from figures that no longer support it.
"""

import importlib
import re
from functools import cache

BLANK = re.compile(r"\{\{ *(\w+)\.(\w+) *\}\}")


@cache
def of_topic(topic: str, lang: str) -> dict[str, object]:
    return dict(importlib.import_module(f"{__name__}.{topic}").facts(lang))


def fill(page: str, lang: str) -> str:
    return BLANK.sub(lambda blank: str(of_topic(blank[1], lang)[blank[2]]), page)
