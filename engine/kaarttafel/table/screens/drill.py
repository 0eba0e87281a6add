"""A drill of close decisions in 31, with a running score. `setup` may hold `rules` and `dealer_stands`."""

import dataclasses
from dataclasses import dataclass

from kaarttafel import documents
from kaarttafel.cards.chance import SEEDS
from kaarttafel.table import view
from kaarttafel.table.presenter import Context
from kaarttafel.table.thirty_one import choices, coaching, drawing
from kaarttafel.table.view import Json, Tone
from kaarttafel.thirty_one import Odds, Rules, View, coach, read_record, write_record
from kaarttafel.thirty_one.dealer import STANDS_ON, describe
from kaarttafel.thirty_one.drill import close_decision
from kaarttafel.words import BadInput, number, quoted, say

_YOU = 1
_COUNTS = range(10**7)
_MILLIONTHS = 10**6


@dataclass(kw_only=True)
class Drill:
    """`question` is a record that ends at the decision. `lost` is what mistakes cost, in millionths of a chip."""

    seed: int
    dealer_stands: int
    question: Json
    number: int = 0
    answer: str = ""
    asked: int = 0
    right: int = 0
    streak: int = 0
    lost: int = 0


def _state(drill: Drill) -> Json:
    return {"format": documents.FORMAT, **dataclasses.asdict(drill)}


def _read(state: Json) -> Drill:
    documents.game_of(state | {"game": ""})
    return Drill(
        seed=documents.whole_field(state, "seed", SEEDS),
        dealer_stands=choices.read_stands(state, STANDS_ON),
        question=documents.field(state, "question", dict),
        answer=documents.field(state, "answer", str),
        lost=documents.whole_field(state, "lost", range(len(_COUNTS) * _MILLIONTHS)),
        **{key: documents.whole_field(state, key, _COUNTS) for key in ("number", "asked", "right", "streak")},
    )


def _begin(rules: Rules, dealer_stands: int, seed: int, first: int = 0) -> Drill:
    question = write_record(close_decision(rules, dealer_stands, seed, first))
    return Drill(seed=seed, dealer_stands=dealer_stands, question=question, number=first)


def start(context: Context) -> Json:
    rules = choices.read_rules(context.query, Rules.read(documents.field(context.setup, "rules", dict, {})))
    return _state(_begin(rules, choices.read_stands(context.setup | context.query, STANDS_ON), context.seed))


def act(state: Json, action: Json, context: Context) -> tuple[Json, Json]:
    drill, kind = _read(state), action["type"]
    seen, found = _question(drill)
    in_class = "class" in context.query
    if kind == "show" and in_class and drill.seed != context.seed:
        drill = _read(start(context))
    elif kind in ("stand", "draw") and not drill.answer:
        _mark(drill, kind, found)
    elif kind == "next" and drill.answer:
        drill.question = _begin(seen.rules, drill.dealer_stands, drill.seed, drill.number + 1).question
        drill.number, drill.answer = drill.number + 1, ""
    elif kind in ("restart", "settings"):
        fields = choices.fields_of(action) if kind == "settings" else {}
        rules, stands = choices.read_rules(fields, seen.rules), choices.read_stands(fields, drill.dealer_stands)
        drill = _begin(rules, stands, drill.seed, 0 if in_class else drill.number + 1)
    elif kind != "show" and (kind != "hint" or drill.answer):
        raise BadInput("table.unknown_action", typed=quoted(kind))
    return _state(drill), _view(drill, context.lang, hinted=kind == "hint")


def _question(drill: Drill) -> tuple[View, Odds]:
    seen = read_record(drill.question).view(_YOU)
    found = coach.advise(seen, drill.dealer_stands)
    if found is None or seen.turn != _YOU:
        raise BadInput("table.bad_request")
    return seen, found


def _mark(drill: Drill, answer: str, found: Odds) -> None:
    worth, right = coaching.values(found), answer == found.advice
    drill.answer = answer
    drill.asked += 1
    drill.right += right
    drill.streak = drill.streak + 1 if right else 0
    drill.lost += round((max(worth.values()) - worth[answer]) * _MILLIONTHS)


def _view(drill: Drill, lang: str, *, hinted: bool) -> Json:
    seen, found = _question(drill)
    figures = coaching.figures(found, lang)
    tone: Tone = "hint" if hinted else "plain"
    if drill.answer:
        right = drill.answer == found.advice
        verdict = coaching.verdict(found, lang)
        status = say(f"play31.drill.{'right' if right else 'wrong'}", lang, verdict=verdict, gap=figures["gap"])
        tone = "good" if right else "bad"
        moves = [view.buttons(view.button("next", say("play31.drill.next", lang), primary=True))]
    else:
        dealer = describe(drill.dealer_stands, "first")
        key = "hint" if hinted else "ask"
        status = say(f"play31.drill.{key}", lang, score=found.score, dealer=dealer, bust=figures["bust"])
        moves = drawing.controls(seen, lang)
    settings = [
        choices.stands_field(drill.dealer_stands, lang, "settings"),
        *choices.rule_fields(seen.rules, "scoring", lang, "settings"),
    ]
    blocks = [
        drawing.felt(seen, lang, stakes=False),
        view.status_line(),
        drawing.hand(seen, lang),
        *moves,
        _score(drill, lang),
        view.panel(coaching.reasons(found, lang)) if drill.answer else None,
        view.buttons(
            view.button("hint", say("table.hint", lang), enabled=not drill.answer),
            view.button("restart", say("table.restart", lang)),
            small=True,
        ),
        view.fold("settings", say("play31.drill.settings", lang), settings),
    ]
    return view.view(blocks, status, tone=tone)


def _score(drill: Drill, lang: str) -> Json | None:
    if not drill.asked:
        return None
    lost = number(drill.lost / _MILLIONTHS, lang, 2)
    lead = say("play31.drill.score", lang, right=drill.right, asked=drill.asked)
    return view.text(say("play31.drill.tally", lang, streak=drill.streak, lost=lost), lead=lead)
