"""The rule sheet to print: the base game in brief, the group's own rules, and a link to a table."""

from collections.abc import Sequence
from dataclasses import replace

from kaarttafel.cards import card_symbol
from kaarttafel.president import Rules, exchange
from kaarttafel.president.codes import write_code
from kaarttafel.president.house_rules.idle import chosen
from kaarttafel.president.house_rules.interplay import interplay
from kaarttafel.president.match import title_of
from kaarttafel.president.notation import cards_of
from kaarttafel.president.rulebook import dealing, possibilities
from kaarttafel.president.scorebook.next_round import opening
from kaarttafel.president.scoring import Scoring
from kaarttafel.table.addresses import page_address, public_root, qr_code
from kaarttafel.table.blocks import (
    Block,
    Heading,
    Link,
    Panel,
    Text,
)
from kaarttafel.table.president.group import Group
from kaarttafel.table.president.rule_words import (
    chosen_names,
    for_audience,
    order_words,
    scoring_words,
    setting_line,
    warnings,
)
from kaarttafel.table.president.titles import Company
from kaarttafel.table.screen import Context
from kaarttafel.words import Series, is_classroom, say

# More would bury the rules themselves.
MOST_RULINGS = 25
# A phone cannot scan a denser code from paper. Past this, the QR code holds the rules alone.
LONGEST_IN_QR = 700


def sheet(group: Group, lang: str, context: Context) -> Block:
    rules = for_audience(group.rules, lang)
    on_paper = rulings(rules, lang) if has_room_for_rulings(rules) else [Text(_words("many_rulings", lang))]
    blocks = [
        Heading(_words("title_of", lang, name=group.name) if group.name else _words("title", lang)),
        *summary(group, lang, on_paper),
        Heading(_words("code", lang, code=write_code(rules))),
        _way_to_a_table(replace(group, rules=rules, titles={} if is_classroom(lang) else group.titles), lang, context),
    ]
    return Panel(blocks, "sheet")


def _words(key: str, lang: str, **values: object) -> str:
    return say(f"our_rules.sheet.{key}", lang, **values)


def summary(group: Group, lang: str, meetings: Sequence[Block] = (), more: Sequence[Block] = ()) -> list[Block]:
    """This group's base game with `more` about it, its house rules, and the rulings on rules that meet, if given."""
    rules = for_audience(group.rules, lang)
    company = Company(rules, lang, (), own_titles=group.titles)
    names = chosen_names(rules, lang, group.rule_names)

    def section(key: str, blocks: Sequence[Block]) -> list[Block]:
        return [Heading(_words(key, lang)), Panel(blocks, "columns")] if blocks else []

    def rule(name: str) -> Block:
        line = setting_line(name, getattr(rules, name), under=rules).text(lang)
        return Text(line, lead=names[name].text(lang).removesuffix(".") + ".")

    game = Rules.options()["telling"].label("presidenten" if is_classroom(lang) else rules.telling)
    party = [name for name in chosen(rules) if Rules.options()[name].group == "party"]
    house = [rule(name) for name in chosen(rules) if name not in party]
    idle = [Text(" ".join(warnings(rules, lang).values()), "hint")] if warnings(rules, lang) else []
    points = [Text(scoring_words(group.scoring, company), lead=_words("points", lang))] * (group.scoring != Scoring())
    return [
        Text(_words("table", lang, game=game, players=rules.players, count=rules.deck_count), "quiet"),
        *section("base_game", [*_base_game(company), *points, *more]),
        *section("house_rules", house or [Text(_words("no_house_rules", lang))]),
        *idle,
        *section("notes", [Text(note) for note in group.notes if note]),
        *section("meetings", meetings),
        *section("party", [rule(name) for name in party]),
    ]


def has_room_for_rulings(rules: Rules) -> bool:
    return len(interplay(rules)) <= MOST_RULINGS


def rulings(rules: Rules, lang: str) -> list[Block]:
    """A paragraph for each rule, so that a ruling is found in the middle of a round."""
    by_rule: dict[str, list[str]] = {}
    for meeting in interplay(rules):
        by_rule.setdefault(meeting.topic, []).append(meeting.ruling.text(lang))
    return [Text(" ".join(said), lead=f"{say(f'interplay.topics.{topic}', lang)}.") for topic, said in by_rule.items()]


def _base_game(company: Company) -> list[Block]:
    """The base game as this table plays it, so that the sheet does not contradict its own house rules."""
    rules, lang = company.rules, company.lang

    def words(key: str, **values: object) -> str:
        return say(f"our_rules.base.{key}", lang, **values)

    swaps = [
        words("swap", upper=company.title(1 + pair), lower=company.title(rules.players - pair), count=count)
        if pair < 2
        else words("swap", upper=words("third"), lower=words("third_last"), count=count)
        for pair in range(dealing.PAIRS)
        if (count := dealing.exchange_size(rules.core, pair))
    ]
    may_return_any = exchange.may_return(rules.core, hand=("7C", "KC"), cards=("KC",))
    returns = words("return_any" if may_return_any else "return_lowest") if swaps else words("no_swap")
    leads = words("leads", title=company.title(1 + opening(rules, range(rules.players)).leader))
    places = {title_of(place, rules.players): company.title(place) for place in range(1, rules.players + 1)}
    parts = {
        "order": words("order.text", order=order_words(rules).text(lang).replace(" ", "\u00a0")),
        "deal": deal_words(rules, lang),
        "play": words("play.text"),
        "trick": words("trick.text") + f" {words('trick.back_in')}" * possibilities.can_play_after_passing(rules.core),
        "titles": words("titles.text", titles=Series(places.values())),
        "next": " ".join([words("next.text", title=company.title(rules.players)), *swaps, returns, leads]),
    }
    return [Text(text, lead=words(f"{key}.lead")) for key, text in parts.items()]


def deal_words(rules: Rules, lang: str) -> str:
    cards = [card_symbol(card) for card in cards_of(rules.core, rules.core.opening_card)]
    is_all_dealt = dealing.cards_dealt(rules.core) == dealing.deck_size(rules.core)
    dealt = "all" if is_all_dealt else "each"
    leads = "seat" if not cards else "with_card" if possibilities.required_opening(rules.core) else "holder"
    values = {
        "hand": dealing.cards_dealt(rules.core) // rules.players,
        "card": Series(cards),
        "seat": Rules.options()["opener"].label(rules.opener),
    }
    parts = [dealt, leads, *["nobody"] * bool(cards and not is_all_dealt)]
    return " ".join(say(f"our_rules.base.deal.{part}", lang, **values) for part in parts)


def _way_to_a_table(group: Group, lang: str, context: Context) -> Block:
    link = group.link()
    address = page_address(context, "play/match", lang, **link)
    # On paper the label is all there is, so it is an address that can be typed.
    typed = page_address(context, "play/match", lang, rules=link["rules"])
    label = say("our_rules.sheet.open_at", lang, address=typed) if public_root(context) else say("rule_form.play", lang)
    return Link(label, address, qr=qr_code(context, address if len(address) <= LONGEST_IN_QR else typed))
