"""A class as a pupil sees it. Before the reveal it holds nothing of the answer, or of what the others chose."""

from dataclasses import replace

from kaarttafel.rooms import actions as shared
from kaarttafel.rooms.classroom import actions as own
from kaarttafel.rooms.classroom import results
from kaarttafel.rooms.classroom.questions import PERCENTAGES, Asked, slider_name
from kaarttafel.rooms.classroom.room import ClassRoom
from kaarttafel.rooms.room import Member, Visit
from kaarttafel.table.addresses import own_page
from kaarttafel.table.blocks import Blocks, Button, Buttons, Field, Fold, Heading, Link, Status, Text, Tile, Tiles, View
from kaarttafel.table.lessons.play import filled_in
from kaarttafel.table.room_door import spaced
from kaarttafel.words import say


def join_page(room: ClassRoom, visit: Visit) -> View:
    """Names are made up, so it can list those of pupils who are away."""
    lang = visit.context.lang
    heading = Heading(say("classroom.join.heading", lang, code=spaced(room.code)))
    if refusal := room.barred(visit.key):
        return View([heading, Status()], say(refusal, lang), tone="hint", scene="barred")
    away = {one.name: one.name for one in room.players if one.key not in visit.present}
    join = Button(shared.Join(), say("rooms.buttons.join", lang), primary=True)
    earlier = [
        Field("choice", "name", say("classroom.join.was", lang), choices={"": "–", **away}),
        Buttons([Button(shared.Join(), say("classroom.join.claim", lang))], small=True),
    ]
    blocks = [
        heading,
        Buttons([join]),
        Status(),
        Fold("earlier", say("classroom.join.lost", lang), earlier) if away else None,
    ]
    return View(blocks, say("classroom.join.status", lang), tone="quiet", scene="join")


def view(room: ClassRoom, member: Member, visit: Visit) -> View:
    lang, question, scene = visit.context.lang, room.question, f"class {room.step}"

    def words(key: str, **values: object) -> str:
        return say(f"classroom.pupil.{key}", lang, **values)

    worksheet = Link(words("worksheet"), own_page(visit.context, room.plan.worksheet)) if room.plan.worksheet else None
    name = Text(words("you_are", name=member.name), "quiet")
    if room.open_tables:
        seat = Buttons([Button(own.TakeSeat(), words("take_seat"), primary=True)])
        return View([Status(), seat, name], words("tables"), scene=scene)
    if room.rule:
        blocks = [*results.pooled(room.tables, room.rule, lang), Status(), worksheet, name]
        return View(blocks, results.verdict(room.tables, room.rule, lang), scene=scene)
    if question is None or room.at is None:
        draw = None if room.is_ended else Buttons([Button(own.DrawName(), words("other_name"))], small=True)
        blocks = [Tiles([Tile(words("name"), member.name)]), draw, Status(), worksheet]
        return View(blocks, words("ended" if room.is_ended else "wait"), scene=scene)
    given = question.given_by(member.number)
    told = words("gave", answer=results.question(question, room.at, lang).words(given)) if given else words("gave_none")
    if question.stage == "revealed":
        return View(
            [Status(), *results.chart(question, room.at, room.players, lang), worksheet, name], told, scene=scene
        )
    if question.stage == "votes" or given:
        retract = Buttons([Button(own.Retract(), words("retract"), guarded=True)], small=True)
        blocks = [*position(question, lang), Status(), retract if question.stage == "open" else None, worksheet, name]
        return View(blocks, f"{told} {words('look')}", scene=scene)
    if not (exercise := question.exercise):
        return View(
            [*position(question, lang), *_inputs(question, room.step, lang), Status(), name],
            words("guess"),
            scene=scene,
        )
    board, readings = exercise.attempt.board, room.remark(visit)
    shown = board.scene(lang, active=True, hinted="")
    status, controls = shown.status, shown.controls
    if isinstance(readings, list):
        status, buttons = board.question(readings, lang)
        controls = [buttons]
    blocks = [position(question, lang)[0], shown.felt, Status(), shown.hand, *controls, *shown.extras, name]
    return View(blocks, status, keep_input=readings is not None, scene=scene)


def position(question: Asked, lang: str) -> Blocks:
    """The question in two blocks, and then any cards in hand, with nothing to tap."""
    if not (exercise := question.exercise):
        guess = question.guess_in(lang)
        return [Heading(guess.heading), Text(guess.question) if guess.question else None]
    shown = exercise.attempt.board.scene(lang, active=False, hinted="")
    goal = Text(filled_in(exercise.attempt, exercise.lesson.goal, lang), "goal")
    return [goal, shown.felt, replace(shown.hand, select="none"), *shown.extras]


def _inputs(question: Asked, step: int, lang: str) -> Blocks:
    if choices := question.guess_in(lang).choices:
        return [Buttons([Button(own.GiveGuess(at), choice, guarded=True)]) for at, choice in enumerate(choices)]
    labels, limits = {str(share): f"{share}%" for share in PERCENTAGES}, (PERCENTAGES[0], PERCENTAGES[-1])
    return [
        Field("slider", slider_name(step), say("site.your_guess", lang), "50", limits=limits, choices=labels),
        Buttons([Button(own.GiveGuess(), say("site.guess_this", lang), primary=True, guarded=True)]),
    ]
