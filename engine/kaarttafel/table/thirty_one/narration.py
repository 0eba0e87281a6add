"""The events of 31 in plain words."""

from collections.abc import Iterable, Sequence

from kaarttafel.cards import card_symbol
from kaarttafel.thirty_one import Phase, View, events, scoring
from kaarttafel.thirty_one.hands import HIDDEN, score_words
from kaarttafel.words import Sentence, Series

# If a move causes more events than this, the status shows only those that concern the reader.
_BRIEF = 3
_OF_THE_TABLE = (events.HandBegan, events.DealPassed, events.DealerShowed, events.Turned, events.GameEnded)


def seat_name(seat: int, you: int | None, names: Sequence[str] = ()) -> Sentence:
    """Without `names`, the other seats have the names of the bots."""
    if seat == you:
        return Sentence("table.you")
    return Series([names[seat]]) if names else Sentence(f"play31.names.{seat}")


def chips(count: int) -> Sentence:
    return Sentence("play31.chips", count=count)


def _listed(cards: Iterable[str]) -> Sentence:
    return Series([card_symbol(card) for card in cards if card != HIDDEN])


def tell(event: events.Event, you: int | None, names: Sequence[str] = ()) -> Sentence:
    key, values = _parts(event)
    person = "you" if event.seat == you else "other"
    return Sentence(f"play31.told.{key}.{person}", **values, name=seat_name(event.seat, you, names))


def _parts(event: events.Event) -> tuple[str, dict[str, object]]:
    match event:
        case events.DealPassed(cause=cause):
            return "deal_passed", {"cause": Sentence(f"play31.passing.{cause}")}
        case events.HandBegan(number=number, shuffled=shuffled):
            return "shuffled" if shuffled else "began", {"number": number}
        case events.Dealt(card=card):
            return "dealt", {"card": card_symbol(card)}
        case events.Bet(chips=count, capped=capped):
            return "bet_capped" if capped else "bet", {"chips": chips(count)}
        case events.DealerSorted(cards=cards) if cards[2:]:
            return "hid_sorted", {"cards": _listed(cards)}
        case events.DealerHid(cards=cards):
            return "hid" if cards[1:] else "hid_all", {"cards": _listed(cards)}
        case events.DealerShowed(cards=cards, score=score):
            key = {scoring.BUST: "showed_bust", scoring.THIRTY_ONE: "showed_31"}.get(score, "showed_14")
            return key, {"cards": _listed(cards), "score": score_words(score)}
        case events.Drew(card=card, score=score):
            return "drew_bust" if score == scoring.BUST else "drew", _card_and_score(card, score)
        case events.Turned(card=card, score=score):
            return "turned", _card_and_score(card, score)
        case events.Stood(score=score):
            return "stood", {"score": score_words(score)}
        case events.Settled():
            return "won" if event.chips > 0 else "lost", {"chips": chips(abs(event.chips)), "why": _why(event)}
        case events.BoughtIn(chips=count):
            return "bought", {"chips": chips(count)}
        case events.GameEnded(stopped=stopped):
            return "stopped" if stopped else "holds_all", {}
    plain = {
        events.SatOut: "sat_out",
        events.DealerDrew: "dealer_drew",
        events.DeckEmpty: "empty",
        events.RanOut: "out",
    }
    return plain[type(event)], {}


def _card_and_score(card: str, score: int) -> dict[str, object]:
    return {"card": card_symbol(card), "score": score_words(score)}


def _why(event: events.Settled) -> Sentence:
    against = event.dealer_score or scoring.BUST
    return Sentence(f"play31.why.{event.cause}", score=score_words(event.score), dealer=score_words(against))


def news(happened: Sequence[events.Event], you: int | None, names: Sequence[str] = ()) -> list[Sentence]:
    """What one move brought about, short enough for the status."""
    if happened[1:] and isinstance(happened[0], events.DealerDrew):
        happened = happened[1:]
    if len(happened) > _BRIEF:
        happened = [happened[0], *(e for e in happened[1:] if e.seat == you or isinstance(e, _OF_THE_TABLE))]
    return [tell(event, you, names) for event in happened]


def prompt(seen: View) -> Sentence | None:
    """What the seat of this view is asked, if anything."""
    you = seen.seat
    if you is None:
        return None
    if seen.turn is None:
        gain = seen.gains[you]
        if you != seen.dealer or gain is None:
            return None
        return Sentence(f"play31.as_dealer.{'won' if gain > 0 else 'lost' if gain else 'even'}", chips=chips(abs(gain)))
    if seen.turn != you:
        return None
    score = seen.scores[you]
    if seen.phase is Phase.BETTING:
        return Sentence("play31.ask.bet")
    if score is None:
        return Sentence("play31.ask.first_card")
    key = "draw" if seen.phase is Phase.PLAYERS else "dealer_14" if scoring.must_show(score) else "dealer"
    return Sentence(f"play31.ask.{key}", score=score_words(score))


def status(seen: View, happened: Sequence[events.Event], names: Sequence[str] = ()) -> Sentence:
    """The news and then the question, without saying the reader's score twice."""
    told, asked = news(happened, seen.seat, names), prompt(seen)
    if asked and happened and happened[-1].seat == seen.turn:
        if isinstance(happened[-1], events.Drew):
            asked = Sentence("play31.ask.again")
        elif isinstance(happened[-1], events.DealerDrew):
            told = []
    return Series([*told, asked] if asked else told, "space")
