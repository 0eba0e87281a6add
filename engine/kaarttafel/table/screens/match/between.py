"""Between two rounds: the score, the announcements, and one new rule for the next round."""

from dataclasses import replace

from kaarttafel import documents
from kaarttafel.president import Match, Rules
from kaarttafel.president.rule_deck import Change, draw, drawable
from kaarttafel.table import view as blocks
from kaarttafel.table.presenter import Context
from kaarttafel.table.president import drawing, telling
from kaarttafel.table.president.rule_words import setting_line, setting_name
from kaarttafel.table.president.titles import Company
from kaarttafel.table.screens.match.sitting import LONGEST_LAW, PERSON, Sitting, is_classroom
from kaarttafel.table.view import Json
from kaarttafel.words import BadInput, Series, say

ACTIONS = ("draw", "deal")


def _draw_rule(match: Match, context: Context, *, party: bool) -> str:
    deck = drawable(match.rules, party, is_classroom(context))
    # A drawn president's law would be a second new rule in one round.
    change = draw(deck, match.seed, len(match.past) + match.number * match.rounds, ["presidents_law=true"])
    return change.key if change else ""


def _lawgiver(sitting: Sitting, match: Match) -> str:
    """What kind of player makes a law now, or empty without that rule."""
    president = match.seating[match.round.places.index(1)]
    return sitting.lineup.player(president).kind if match.round.rules.presidents_law else ""


def _decree(sitting: Sitting, match: Match, context: Context) -> str:
    """The house rule that has been drawn, or that a bot has made law."""
    if _lawgiver(sitting, match) not in ("", PERSON):
        return _draw_rule(match, context, party=False)
    return sitting.decree


def act(sitting: Sitting, match: Match, action: Json, context: Context) -> Sitting:
    fields = documents.field(action, "fields", dict, {})
    if not match.round.over or match.over:
        raise BadInput("president.match.over" if match.over else "president.match.round_not_over")
    if action["type"] == "draw":
        if not (drawn := _draw_rule(match, context, party=bool(fields.get("party")))):
            raise BadInput("match.nothing_to_draw")
        return replace(sitting, decree=drawn)
    decree = _decree(sitting, match, context) or str(fields.get("law_rule", ""))
    law = documents.clean_text(fields.get("law_text", ""), LONGEST_LAW)
    if decree and law:
        raise BadInput("match.one_law")
    match = match.next_round(**Rules.read_settings([decree] if decree else []))
    laws = sitting.laws | {str(len(match.past) + 1): law}
    return replace(sitting, match=match, decree="", laws={number: law for number, law in laws.items() if law})


def _rule_card(change: Change, context: Context) -> Json:
    name, line = (words(*change, is_classroom(context)).text(context.lang) for words in (setting_name, setting_line))
    return blocks.panel(
        [blocks.text(say("match.for_next_round", context.lang), "quiet"), blocks.heading(name), blocks.text(line)],
        "card",
    )


def _new_rule(sitting: Sitting, match: Match, context: Context) -> list[Json]:
    lang, classroom = context.lang, is_classroom(context)
    if decree := _decree(sitting, match, context):
        return [_rule_card(Change(*setting), context) for setting in Rules.read_settings([decree]).items()]
    if _lawgiver(sitting, match):
        deck = drawable(match.rules, True, classroom)
        choices = {"": "–"} | {change.key: setting_name(*change, classroom).text(lang) for change in deck}
        return [
            blocks.field("choice", "law_rule", say("match.law_rule", lang), "", choices=choices),
            blocks.field("text", "law_text", say("match.law_text", lang)),
        ]
    party = blocks.field("switch", "party", say("match.with_party_rules", lang), False)
    button = blocks.buttons(blocks.button("draw", say("match.draw", lang)))
    return [blocks.fold("draw", say("match.draw_fold", lang), [party, button])]


def blocks_after_round(sitting: Sitting, match: Match, company: Company, context: Context) -> list[Json]:
    score = drawing.score(match, company)
    if match.over:
        return [blocks.buttons(blocks.button("new", say("match.new", context.lang), primary=True)), score]
    announced = [blocks.text(line, "hint") for line in telling.announcements(match.round.view(None), company)]
    deal = blocks.buttons(blocks.button("deal", company.say("next_round"), primary=True))
    return [*announced, *_new_rule(sitting, match, context), deal, score]


def verdict(match: Match, company: Company) -> str:
    """Who has won the match."""
    seats, points = [match.seating.index(player) for player in match.leaders], max(match.scores)
    if len(seats) > 1:
        return say("match.shared_win", company.lang, names=Series(map(company.mention, seats)), count=points)
    key = "match.you_win" if seats[0] == company.you else "match.wins"
    return say(key, company.lang, name=company.names[seats[0]], count=points)


def new_this_round(sitting: Sitting, match: Match, context: Context) -> list[Json]:
    """The law or the drawn rule that holds for the round in progress."""
    lang, classroom, rules = context.lang, is_classroom(context), match.round.rules
    added = [
        f"{setting_name(name, value, classroom).text(lang)}. {setting_line(name, value, classroom).text(lang)}"
        for name in Rules.options()
        if (value := getattr(rules, name)) != getattr(match.rules, name)
    ]
    law = sitting.laws.get(str(len(match.past) + 1), "")
    return [blocks.text(words, "goal", lead=say("match.this_round", lang)) for words in (*added, law) if words]
