"""What the scorebook announces before a round: who deals, swaps and leads, and which rules apply."""

from kaarttafel.president import Rules
from kaarttafel.president.house_rules.idle import chosen, idle
from kaarttafel.president.scorebook.evening import Evening, rules_of
from kaarttafel.president.scorebook.next_round import opening, ranking_after
from kaarttafel.table.president.rule_words import for_audience, setting_line
from kaarttafel.table.president.screens.our_rules.sheet import deal_words
from kaarttafel.table.president.screens.scorebook.state import Book
from kaarttafel.table.president.titles import Company
from kaarttafel.table.screen import Context
from kaarttafel.words import Series, say

# These rules need no line of their own, because the lines on seats, exchange and lead already reflect them.
APPLIED = (
    "exchange",
    "vice_exchange",
    "third_exchange",
    "three_card_exchange",
    "duel_exchange",
    "first_lead",
    "reseat",
)


def next_round(book: Book, evening: Evening, context: Context) -> list[str]:
    lang, names = context.lang, evening.names
    rules = for_audience(rules_of(book.code, len(book.at_table)), lang)

    def words(key: str, **values: object) -> str:
        return say(f"scorebook.next.{key}", lang, **values)

    if not evening.rounds:
        return [words("first_deal", count=rules.deck_count), deal_words(rules, lang)]
    found = opening(rules, ranking_after(evening.rounds[-1], book.at_table))
    company = Company(rules, lang, names, own_titles=book.group.titles)

    def titled(player: int) -> str:
        return words("titled", name=names[player], title=company.title(found.ranking.index(player) + 1))

    lines = [words("seats", names=Series(names[player] for player in found.ranking))] if rules.reseat else []
    lines.append(words("deals", name=names[found.dealer], count=rules.deck_count))
    lines += [
        words("swap", lower=titled(swap.lower), upper=titled(swap.upper), count=swap.cards) for swap in found.swaps
    ]
    lines += [] if found.swaps else [words("no_swap")]
    lines.append(words("leads", name=names[found.leader]))
    others = [name for name in chosen(rules) if Rules.options()[name].group in ("between", "party")]
    others += ["return_lowest"] * rules.return_lowest
    told = [name for name in dict.fromkeys(others) if name not in APPLIED and name not in idle(rules)]
    return lines + [setting_line(name, getattr(rules, name), under=rules).text(lang) for name in told]
