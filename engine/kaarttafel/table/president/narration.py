"""A round in plain words: what happened, and which rule did it."""

from kaarttafel.president import Gift, Step, View
from kaarttafel.president.events import effect_line
from kaarttafel.president.house_rules.idle import chosen
from kaarttafel.president.house_rules.rule_deck import RuleChange
from kaarttafel.president.refusals import symbols
from kaarttafel.table.president.rule_words import for_audience
from kaarttafel.table.president.titles import Company
from kaarttafel.words import Sentence, Series, known


def cards_played(step: Step) -> Sentence:
    """`7♥ joker (as 8♥) 9♥`."""
    return Series(
        (
            Sentence("president_table.standing_for", card=symbols([card]), meant=symbols([meant]))
            if meant
            else symbols([card])
            for card, meant in zip(step.cards, step.stand_for, strict=True)
        ),
        "space",
    )


def tell_gift(gift: Gift, company: Company) -> str:
    key = "returns" if gift.returned else "gives"
    cards = company.say("some_cards", count=len(gift.cards)) if "?" in gift.cards else symbols(gift.cards)
    to = company.say("you_as_object") if gift.to == company.you else company.names[gift.to]
    return company.about(gift.seat, key, cards=cards, to=to)


def tell_step(step: Step, company: Company, *, owner: int | None) -> str:
    """`owner` is the seat whose cards lie on top after the step."""
    told = [_tell_move(step, company)]
    told += filter(None, (_tell_rule(effect, step, company) for effect in step.effects))
    if "locked_out" in step.effects and "trick_over" not in step.effects:
        told.append(company.about(step.seat, "locked_out"))
    told += _tell_places(step, company)
    if step.skipped is not None:
        told.append(company.about(step.skipped, "skipped_by_rank" if "skip_rank" in step.effects else "skipped"))
    if "trick_over" in step.effects and step.next_turn is not None:
        told.append(company.about(step.next_turn, "wins_trick" if step.next_turn == owner else "inherits_lead"))
    return " ".join(told)


def _tell_rule(effect: str, step: Step, company: Company) -> str:
    """A rule that the group has named is called by that name first."""
    if (line := effect_line(company.rules, effect, step.reversed)) is None:
        return ""
    own = company.rule_names.get(RuleChange(effect, getattr(company.rules, effect, None)).key)
    return company.say("own_rule", name=own, line=line) if own else line.text(company.lang)


def _tell_move(step: Step, company: Company) -> str:
    if not step.cards:
        return company.about(step.seat, "passes")
    key = "calls" if step.move.endswith("!") else "plays" if step.lies else "forgets"
    if step.out_of_turn:
        key = "jumps_in" if step.lies else "forgets_out_of_turn"
    return company.about(step.seat, key, cards=cards_played(step))


def _tell_places(step: Step, company: Company) -> list[str]:
    told = []
    president = "president_fell" in step.effects
    for seat, place in sorted(step.placed, key=lambda placed: (placed[0] != step.seat, -placed[1])):
        if seat == step.seat:
            key = "foul_finish" if "foul_finish" in step.effects else "goes_out"
        else:
            # Of the others, a fallen president has the worst place, and so comes first.
            key, president = "falls" if president else "is_left", False
        told.append(company.about(seat, key, title=company.title(place)))
    return told


def tell_round(view: View, company: Company) -> list[str]:
    """One line for each gift and each turn so far."""
    lines = [company.say("uprising")] if view.uprising else []
    lines += [tell_gift(gift, company) for gift in view.gifts]
    owner = None
    for step in view.steps:
        owner = step.seat if step.lies else owner
        lines.append(tell_step(step, company, owner=owner))
    return lines


def latest_news(view: View, company: Company, lines: list[str]) -> str:
    """The last thing that happened; before the first lead, all of the exchange that concerns this seat."""
    if view.steps or view.uprising:
        return lines[-1]
    own = [gift for gift in view.gifts if view.seat in (gift.seat, gift.to)]
    return " ".join(tell_gift(gift, company) for gift in own or view.gifts[-1:])


def going_lower(view: View) -> str:
    """In a reversed order, what the rule calls lower is a higher rank."""
    return "weaker" if view.reversed else "lower"


def prompt(view: View, company: Company) -> str:
    """What is asked of whom."""
    if view.turn is None:
        return company.say("round_over")
    if view.owed:
        return company.about(view.turn, "must_give" if view.rules.blind_exchange else "must_return", count=view.owed)
    if any(step.lies for step in view.trick):
        key = "must_play" if not view.may_pass else "must_go_lower" if view.must_go_lower else "must_follow"
        return company.about(view.turn, key, lower=company.say(going_lower(view))) if view.turn == view.seat else ""
    if view.opening:
        return company.about(view.turn, "must_open", card=symbols([view.opening]))
    just_told = view.steps and "trick_over" in view.steps[-1].effects
    return "" if just_told else company.about(view.turn, "must_lead")


def announcements(view: View, company: Company) -> list[str]:
    """What the table announces after a round: the party rules, and a change of seats."""
    rules = view.rules
    president, beggar = (company.mention(view.places.index(place)) for place in (1, rules.players))
    keys = [f"announce.{name}" for name in chosen(for_audience(rules, company.lang))]
    return [company.say(key, president=president, beggar=beggar) for key in keys if known(f"president_table.{key}")]
