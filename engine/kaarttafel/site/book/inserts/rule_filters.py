"""`{rule-filters}`: the search box and the filters above the catalogue of house rules."""

from kaarttafel.analysis.president.rule_effects import MEASURES
from kaarttafel.analysis.president.statistics.measures import label
from kaarttafel.site import frame
from kaarttafel.site.book.inserts.house_rules import group_titles, raw
from kaarttafel.table.president import rule_search


def markdown(argument: str, lang: str) -> str:
    measures = [label(name).text(lang) for name in MEASURES]
    idle_words = " ".join(sorted(rule_search.idle_words()))
    return raw(frame.render("rule-filters.html", lang, groups=group_titles(lang), measures=measures, idle=idle_words))
