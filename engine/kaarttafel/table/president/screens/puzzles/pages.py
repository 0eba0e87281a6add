"""The page of puzzles as blocks."""

from dataclasses import replace

from kaarttafel.president import Round
from kaarttafel.president.notation import read_move
from kaarttafel.president.puzzles import LEVELS
from kaarttafel.table.actions import Bot, Hint, Next
from kaarttafel.table.blocks import Auto, Blocks, Button, Buttons, Fold, Lines, Status, Text, Tone, View
from kaarttafel.table.drafts import change_button
from kaarttafel.table.president import drawing, narration
from kaarttafel.table.president.advice import advice_blocks
from kaarttafel.table.president.kept_puzzles import KeptPuzzle
from kaarttafel.table.president.moves import joker_question, move_words
from kaarttafel.table.president.rule_words import rules_in_brief
from kaarttafel.table.president.screens.puzzles.state import MOST_KEPT, Forget, OpenKept, Seek, State
from kaarttafel.table.president.titles import Company, bot_name
from kaarttafel.table.screen import Context
from kaarttafel.words import say

# Give up after this many deals: under some rules, endings hardly ever offer a real choice.
MOST_DEALS = 60


def seeking(state: State, context: Context) -> View:
    lang, goes_on = context.lang, state.tried < MOST_DEALS
    again = Buttons([Button(Next(), say("puzzles.again", lang), primary=True)])
    return View(
        [Status(), None if goes_on else again, *_standing(state, context)],
        say("puzzles.seeking" if goes_on else "puzzles.none_found", lang, count=state.tried),
        tone="quiet",
        auto=Auto(Seek(), 0) if goes_on else None,
    )


def solving(state: State, puzzle: KeptPuzzle, context: Context, undo: Button) -> View:
    lang, seat, game = context.lang, puzzle.seat, puzzle.after(state.moves)
    company = _company(game, seat, state, context)
    view, is_open = game.view(seat), state.verdict == "open"
    active, log = is_open and game.turn == seat, narration.tell_round(view, company)
    said, tone = _said(state, puzzle, company)
    news = f"{narration.latest_news(view, company, log)} {said or narration.prompt(view, company)}".strip()
    onward = Button(Next(), say("puzzles.next" if state.verdict == "solved" else "puzzles.skip", lang))
    controls = drawing.move_buttons(view, company, enabled=active)
    if state.verdict == "solved":
        controls = Buttons([replace(onward, primary=True)])
    elif state.readings:
        news, controls = joker_question(game, state.readings, lang)
    tools = [Button(Hint(), say("table.hint", lang), enabled=active), replace(undo, enabled=bool(state.moves))]
    face_up = [game.hand(other) for other in range(game.rules.players) if puzzle.place]
    brief = rules_in_brief(game.rules, lang, state.group.rule_names)
    return View(
        [
            _goal(puzzle, company),
            drawing.felt(view, company, face_up),
            Status(),
            drawing.hand(view, company, selectable=active, marked=read_move(state.hint).cards if state.hint else ()),
            controls,
            Buttons([*tools, None if state.verdict == "solved" else onward], small=True),
            *(advice_blocks(state.advice, puzzle.after(), lang) if state.advice and state.verdict == "solved" else ()),
            Text(brief, "quiet", say("puzzles.rules", lang)),
            *_standing(state, context),
            Fold("log", say("table.log", lang), [Lines(log, log=True)]),
            change_button(lang),
        ],
        said if state.hint else news,
        tone=tone,
        auto=Auto(Bot()) if is_open and not active else None,
        solved=state.verdict == "solved",
        keep_input=bool(state.hint or state.readings),
    )


def _company(game: Round, seat: int, state: State, context: Context) -> Company:
    lang, players = context.lang, game.rules.players
    names = tuple(say("table.you", lang) if s == seat else bot_name((s - seat) % players, lang) for s in range(players))
    return Company(game.rules, lang, names, seat, state.group.titles, state.group.rule_names)


def _goal(puzzle: KeptPuzzle, company: Company) -> Text:
    lang = company.lang
    if not puzzle.place:
        return Text(say("puzzles.goal_of_miss", lang), "goal", say("puzzles.from_review", lang))
    goal = say("puzzles.goal", lang, place=puzzle.place, title=company.title(puzzle.place))
    return Text(goal, "goal", say("puzzles.level", lang, level=puzzle.level))


def _said(state: State, puzzle: KeptPuzzle, company: Company) -> tuple[str, Tone]:
    lang, kind = company.lang, "ending" if puzzle.place else "miss"
    if state.hint:
        return say("lesson.best_move", lang, move=move_words(state.hint)), "hint"
    if state.verdict == "solved":
        why = say(f"puzzles.{kind}.solved", lang, move=move_words(puzzle.best if not puzzle.place else state.moves[0]))
        return f"{say('lesson.solved', lang)} {why}", "good"
    if state.verdict == "slipped":
        return f"{say(f'puzzles.{kind}.slipped', lang, place=puzzle.place)} {say('lesson.go_back', lang)}", "bad"
    return "", "plain"


def _standing(state: State, context: Context) -> Blocks:
    """The reader's level, and the misses that they have kept."""
    lang, puzzle = context.lang, state.puzzle
    kept = [
        Button(OpenKept(number), say("puzzles.kept_one", lang, number=number + 1), primary=miss == puzzle)
        for number, miss in enumerate(state.kept)
    ]
    forget = Buttons([Button(Forget(), say("puzzles.forget", lang))], small=True) if puzzle in state.kept else None
    has_no_room = puzzle and not puzzle.place and puzzle not in state.kept
    return [
        Text(say("puzzles.standing", lang, level=state.level, most=LEVELS[-1], count=state.solved), "quiet"),
        Text(say("puzzles.no_room", lang, most=MOST_KEPT), "bad") if has_no_room else None,
        Fold("kept", say("puzzles.kept", lang, count=len(kept)), [Buttons(kept, small=True), forget]) if kept else None,
    ]
