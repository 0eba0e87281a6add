"""The names of the house rules in both languages, from their declaration."""

from kaarttafel.president import Rules
from kaarttafel.president.house_rules.rule_deck import NOT_IN_CLASS
from kaarttafel.site.book.facts.tables import table
from kaarttafel.table.president.rule_words import rule_name
from kaarttafel.words import LANGUAGES, Audience


def facts(lang: str) -> dict[str, object]:
    (other,) = set(LANGUAGES) - {lang}
    # A row of a table cannot be hidden from a class, so this has the mild names only.
    mild, mild_other = Audience(lang, ""), Audience(other, "")
    names = {
        name: rule_name(name)
        for name, option in Rules.options().items()
        if option.group != "table" and name not in NOT_IN_CLASS
    }
    rows = [
        [f"[{words.text(mild)}](#rule-{name.replace('_', '-')})", words.text(mild_other)]
        for name, words in names.items()
    ]
    return {"house_rules": table([f"in_{lang}", f"in_{other}"], sorted(rows), lang)}
