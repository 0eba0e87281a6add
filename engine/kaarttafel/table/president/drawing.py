"""A seat's view of a round as blocks: the felt, the hand, the buttons and the score."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from kaarttafel.cards import card_symbol
from kaarttafel.cards.notation import PIPS
from kaarttafel.president import Match, Step, View
from kaarttafel.president.rulebook import possibilities
from kaarttafel.table import blocks
from kaarttafel.table.blocks import Button, Buttons, Card, Felt, Grid, Hand, Pile, Seat
from kaarttafel.table.president.moves import Call, Pass, Play
from kaarttafel.table.president.narration import going_lower
from kaarttafel.table.president.titles import Company
from kaarttafel.words import say

EARLIER_PLAYS_SHOWN = 2


def felt(view: View, company: Company, face_up: Sequence[Sequence[str]] = ()) -> Felt:
    """`face_up` has each seat's cards, if the other seats play with open hands."""
    first = view.seat or 0
    order = [(first + step) % view.rules.players for step in range(view.rules.players)]
    seats = [_seat(view, company, seat, face_up[seat] if face_up and seat != view.seat else ()) for seat in order]
    if view.flipped:
        badges = [company.say("badge.flipped" if view.reversed else "badge.flipped_back")]
    else:
        badges = [company.say("badge.revolution")] * view.reversed
    if view.must_go_lower:
        badges.append(company.say("badge.lower", lower=company.say(going_lower(view))))
    if view.locked_suits:
        badges.append(company.say("badge.lock", suits=" ".join(PIPS[s] for s in dict.fromkeys(view.locked_suits))))
    return Felt(seats, [_pile(view, company)], badges)


def _seat(view: View, company: Company, seat: int, shown: Sequence[str]) -> Seat:
    place = view.places[seat]
    last_place = view.ranking.index(seat) + 1 if view.ranking else 1 if seat == view.president else None
    title = company.title(worn) if (worn := place or last_place) else ""
    return Seat(
        company.names[seat],
        title=title,
        held=0 if place or shown else view.counts[seat],
        shown=[] if place else blocks.cards(shown, company.lang),
        badge=company.say("badge.place", place=place) if place else _badge(view, company, seat),
        turn=say("table.turn", company.lang) if seat == view.turn else "",
        you=seat == view.seat,
        out=place is not None,
    )


def _badge(view: View, company: Company, seat: int) -> str:
    """Why a seat has no say in the pile that lies now."""
    badge = ""
    for step in view.trick:
        if step.seat == seat and "locked_out" in step.effects:
            return company.say("badge.locked_out")
        if step.lies:
            badge = "skipped" if step.skipped == seat else badge * possibilities.has_one_turn_each(view.rules.core)
        elif step.seat == seat and seat != view.turn and not step.out_of_turn:
            badge = "passed"
    return company.say(f"badge.{badge}") if badge else ""


def played_cards(step: Step, lang: str) -> list[Card]:
    return [
        blocks.card(card, lang, note=f"= {card_symbol(meant).text(lang)}" if meant else "")
        for card, meant in zip(step.cards, step.stand_for, strict=True)
    ]


def _pile(view: View, company: Company) -> Pile:
    lang = company.lang
    if lying := [step for step in view.trick if step.lies]:
        under = [card for step in lying[-1 - EARLIER_PLAYS_SHOWN : -1] for card in played_cards(step, lang)]
        return Pile(company.about(lying[-1].seat, "pile"), played_cards(lying[-1], lang), under=under)
    if earlier := [step for step in view.steps if step.lies]:
        return Pile(company.say("pile_cleared"), under=played_cards(earlier[-1], lang))
    return Pile(company.say("pile_exchange" if view.owed else "pile_empty"))


def hand(view: View, company: Company, *, selectable: bool, marked: Iterable[str] = ()) -> Hand:
    """The viewer's cards. Those just received in the exchange say so."""
    lang, to_mark = company.lang, Counter(marked)
    new = Counter(card for gift in view.gifts if gift.to == view.seat and not view.steps for card in gift.cards)
    shown = []
    for card in view.hand:
        shown.append(blocks.card(card, lang, note=company.say("new") * (new[card] > 0), marked=to_mark[card] > 0))
        new[card] -= 1
        to_mark[card] -= 1
    own = view.seat is None or view.seat == company.you
    label = say("table.your_hand", lang) if own else company.say("hand_of", name=company.names[view.seat or 0])
    return Hand(label, shown, "many" if selectable else "none")


def open_hands(hands: Mapping[int, Sequence[str]], company: Company) -> list[Hand]:
    return [Hand(company.names[seat], blocks.cards(held, company.lang)) for seat, held in hands.items()]


def move_buttons(view: View, company: Company, *, enabled: bool) -> Buttons:
    """Pass stays pressable for the leader, who is then told why it is not allowed."""
    if view.owed and enabled:
        return Buttons(
            [Button(Play(), company.say("give" if view.rules.blind_exchange else "give_back"), primary=True)]
        )
    play = Button(Play(), company.say("play"), primary=True, enabled=enabled)
    call = Button(Call(), company.say("call"), enabled=enabled) if possibilities.has_calls(view.rules.core) else None
    return Buttons([play, call, Button(Pass(), company.say("pass"), enabled=enabled)])


def score(match: Match, company: Company) -> Grid:
    """Each player's points, and their place in the latest finished round."""
    results, scores = match.results, match.scores
    rows = [
        [company.names[seat], company.title(results[-1][player]) if results else "–", str(scores[player])]
        for seat, player in sorted(enumerate(match.seating), key=lambda pair: -scores[pair[1]])
    ]
    head = [company.say(f"score.{column}") for column in ("player", "title", "points")]
    key = "score.to_target" if match.target else "score.caption"
    return Grid(company.say(key, done=len(results), rounds=match.rounds, count=match.target), head, rows)
