"""Between two rounds: the score, the announcements, and one new rule for the next round."""

from dataclasses import replace

from kaarttafel import documents
from kaarttafel.core.options import Settings, Value
from kaarttafel.president import Match, Rules
from kaarttafel.president.house_rules.rule_deck import draw, drawable
from kaarttafel.table.actions import Action, Fields
from kaarttafel.table.blocks import Blocks, Button, Buttons, Field, Fold, Heading, Panel, Text
from kaarttafel.table.president import drawing, narration
from kaarttafel.table.president.moves import Deal
from kaarttafel.table.president.rule_words import setting_line, setting_name
from kaarttafel.table.president.screens.match import round_review
from kaarttafel.table.president.screens.match.actions import Draw, New
from kaarttafel.table.president.screens.match.state import LONGEST_LAW, Record
from kaarttafel.table.president.titles import Company
from kaarttafel.table.screen import Context
from kaarttafel.words import BadInput, Series, is_classroom, say


def apply(record: Record, action: Action, context: Context) -> Record:
    match, fields = record.match, action.fields
    if not match.round.over or match.over:
        raise BadInput("president.match.over" if match.over else "president.match.round_not_over")
    if isinstance(action, Draw):
        if not (drawn := _draw_rule(match, context, party=fields.switch("party"))):
            raise BadInput("match.nothing_to_draw")
        return replace(record, decree=drawn)
    settings, law = for_next_round(record, fields, context)
    match = match.next_round(**settings)
    laws = {number: words for number, words in (record.laws | {str(len(match.past) + 1): law}).items() if words}
    return replace(record.at(match), laws=laws)


def for_next_round(record: Record, fields: Fields, context: Context) -> tuple[Settings, str]:
    """The house rule that is added for the next round, or the president's law in words."""
    decree = _decree(record, context) or fields.text("law_rule")
    law = documents.clean_text(fields.text("law_text"), LONGEST_LAW)
    if decree and law:
        raise BadInput("match.one_law")
    return Rules.read_settings([decree] if decree else []), law


def lawgiver(record: Record) -> int | None:
    """The seat of the president, if they may add a rule to the next round."""
    game = record.match.round
    return game.places.index(1) if game.rules.presidents_law and game.over else None


def _draw_rule(match: Match, context: Context, *, party: bool) -> str:
    deck = drawable(match.rules, party, is_classroom(context.lang), later_round=True)
    # Never draw the president's law itself: it would add a second new rule in one round.
    change = draw(deck, match.seed, len(match.past) + match.number * match.rounds, ["presidents_law=true"])
    return change.key if change else ""


def _decree(record: Record, context: Context) -> str:
    """The next round's new rule: drawn from the deck, or chosen by a bot president under the president's law."""
    is_bots_law = lawgiver(record) not in (None, *record.people)
    return _draw_rule(record.match, context, party=False) if is_bots_law else record.decree


def rule_in_words(name: str, value: Value, rules: Rules, context: Context) -> list[str]:
    return [say_it(name, value, under=rules).text(context.lang) for say_it in (setting_name, setting_line)]


def new_rule(record: Record, context: Context) -> Blocks:
    lang = context.lang
    if decree := _decree(record, context):
        name, line = rule_in_words(*Rules.read_settings([decree]).popitem(), record.match.rules, context)
        return [Panel([Text(say("match.for_next_round", lang), "quiet"), Heading(name), Text(line)], "card")]
    if record.match.round.rules.presidents_law:
        deck = drawable(record.match.rules, True, is_classroom(context.lang), later_round=True)
        choices = {"": "–"} | {
            change.key: setting_name(*change, under=record.match.rules).text(lang) for change in deck
        }
        rule = Field("choice", "law_rule", say("match.law_rule", lang), choices=choices)
        return [rule, Field("text", "law_text", say("match.law_text", lang))]
    party = Field("switch", "party", say("match.with_party_rules", lang), False)
    return [Fold("draw", say("match.draw_fold", lang), [party, Buttons([Button(Draw(), say("match.draw", lang))])])]


def announced(record: Record, company: Company) -> Blocks:
    # Reseating follows the next round's rules, so a `reseat` that was drawn for this round only does not repeat.
    ended = record.match.round.view(None)
    ended = replace(ended, rules=ended.rules.replace(reseat=record.match.rules.reseat))
    return [Text(line, "hint") for line in narration.announcements(ended, company)]


def blocks_after_round(record: Record, company: Company, context: Context) -> Blocks:
    score = drawing.score(record.match, company)
    review = round_review.button(record, len(record.match.past), context.lang)
    if record.match.over:
        return [Buttons([Button(New(), say("match.new", context.lang), primary=True), review]), score]
    deal = Buttons([Button(Deal(), company.say("next_round"), primary=True), review])
    return [*announced(record, company), *new_rule(record, context), deal, score]


def verdict(match: Match, company: Company) -> str:
    """Who has won the match."""
    seats, points = [match.seating.index(player) for player in match.leaders], max(match.scores)
    if len(seats) > 1:
        return say("match.shared_win", company.lang, names=Series(map(company.mention, seats)), count=points)
    key = "match.you_win" if seats[0] == company.you else "match.wins"
    return say(key, company.lang, name=company.names[seats[0]], count=points)


def new_this_round(record: Record, context: Context) -> Blocks:
    """The law or the drawn rule that holds for the round in progress."""
    match = record.match
    added = [
        ". ".join(rule_in_words(name, value, match.rules, context))
        for name in Rules.options()
        if (value := getattr(match.round.rules, name)) != getattr(match.rules, name)
    ]
    law = record.laws.get(str(len(match.past) + 1), "")
    return [Text(words, "goal", lead=say("match.this_round", context.lang)) for words in (*added, law) if words]
