"""A match in progress, as one seat sees it."""

from kaarttafel.president import Round
from kaarttafel.president import View as SeatView
from kaarttafel.president.advice.hints import advise
from kaarttafel.president.notation import read_move
from kaarttafel.table.actions import Bot, Hint, Restart, Review
from kaarttafel.table.blocks import BOT_PAUSE_MS, Auto, Blocks, Button, Buttons, Field, Fold, Lines, Status, View
from kaarttafel.table.drafts import change_button
from kaarttafel.table.president import drawing, narration
from kaarttafel.table.president.advice import advice_blocks, advice_status
from kaarttafel.table.president.moves import joker_question, move_words
from kaarttafel.table.president.screens.match import actions as own
from kaarttafel.table.president.screens.match import downloads, form, interlude, jump_in, visibility
from kaarttafel.table.president.screens.match.play import moves_by_itself, next_to_look
from kaarttafel.table.president.screens.match.state import Record, State
from kaarttafel.table.president.titles import Company
from kaarttafel.table.screen import Context
from kaarttafel.words import say

# Once every person is out, nobody needs to follow each move.
HURRIED_MS = 350
PASS_PAUSE_MS = 650


def view(state: State, record: Record, seat: int | None, context: Context, undo: Button) -> View:
    match, game, lang = record.match, record.match.round, context.lang
    company, visible = record.company(context, state.group.rule_names), visibility.in_play(record, seat)
    seen, is_automatic = visible.view, moves_by_itself(state, record, context)
    log, may_move = narration.tell_round(seen, company), seat is not None and seat == game.turn and not is_automatic
    prompt, remark = narration.prompt(seen, company), ""
    controls: Blocks = []
    looker, is_looking = (
        next_to_look(state, record, context),
        seat in visibility.yet_to_look(state, record) and not may_move,
    )
    if game.over:
        controls = interlude.blocks_after_round(record, company, context)
        prompt = interlude.verdict(match, company) if match.over else prompt
    elif not record.people:
        pause = Button(own.Pause(), say("match.go_on" if state.paused else "match.pause", lang), primary=True)
        step = Button(Bot(), say("match.one_move", lang), enabled=state.paused)
        controls = [*drawing.open_hands(visible.open_hands, company), Buttons([pause, step])]
    elif is_looking:
        prompt, done = say("match.looking", lang), Button(own.Seen(), say("match.seen", lang), primary=True)
        controls = [drawing.hand(seen, company, selectable=False), Buttons([done])]
    elif seat is not None and (may_move or looker is None):
        remark, controls = own_hand(state, game, seen, company, may_move=may_move)
    elif looker is not None or not is_automatic:
        name = company.names[(game.turn or 0) if looker is None else looker]
        prompt = say("match.hand_over" if looker is None else "match.hand_over_to_look", lang, name=name)
        controls = [Buttons([Button(own.Reveal(), say("match.reveal", lang, name=name), primary=True, guarded=True)])]
    jumpers = jump_in.offered(record, context)
    waits = looker is not None or (bool(jumpers) and is_automatic and (state.asks_who or not state.let_go))
    if state.asks_who:
        prompt, controls = jump_in.ask_who(record, jumpers, context)
    elif jumpers and not state.readings and looker is None:
        prompt, controls = jump_in.with_offer(record, prompt, controls, lang, waits=waits)
    hint = Button(Hint(), say("table.hint", lang), enabled=may_move)
    restart = Button(Restart(), say("table.restart", lang))
    best = Button(own.Advise(), say("advice.ask", lang), enabled=may_move)
    label, about = say("match.skip_passes", lang), say("match.skip_passes_about", lang) * record.is_shared
    skipping = Field("switch", "skips_passes", label, state.skips_passes, about=about, sends=own.SkipPasses)
    news = say(f"match.{state.note}", lang) if state.note else narration.latest_news(seen, company, log)
    return View(
        [
            *interlude.new_this_round(record, context),
            drawing.felt(seen, company),
            Status(),
            *controls,
            Buttons([hint, undo, restart], small=True),
            *(advice_blocks(state.advice, game, lang) if state.advice else ()),
            Buttons([best], small=True) if seat is not None and not game.over and not state.advice else None,
            skipping if record.is_shared else None,
            Fold("log", say("table.log", lang), [Lines(log, log=True)]),
            _more(record, company, context, skipping if len(record.people) == 1 else None),
            None if visibility.is_secret(record, len(match.past)) else change_button(lang),
        ],
        remark or f"{news} {prompt}".strip(),
        tone="hint" if state.hinted or state.advice else "good" if match.over else "plain",
        auto=Auto(Bot(), bot_pause(record)) if is_automatic and not (state.paused or waits) else None,
        download=state.download,
        keep_input=bool(remark or state.download),
    )


def own_hand(state: State, game: Round, seen: SeatView, company: Company, *, may_move: bool) -> tuple[str, Blocks]:
    """The text of any hint, advice or question about a joker, and the seat's hand with its buttons."""
    lang = company.lang
    remark, buttons = "", drawing.move_buttons(seen, company, enabled=may_move)
    marked: tuple[str, ...] = ()
    if state.hinted:
        move, reason = advise(game)
        remark = f"{say('lesson.best_move', lang, move=move_words(move))} {reason.text(lang)}"
        marked = read_move(move).cards
    elif state.advice:
        remark, marked = advice_status(state.advice, lang), read_move(state.advice.moves[0].move).cards
    elif state.readings:
        remark, buttons = joker_question(game, state.readings, lang)
    return remark, [drawing.hand(seen, company, selectable=True, marked=marked), buttons]


def bot_pause(record: Record) -> int:
    game = record.match.round
    if record.people and all(game.places[seat] for seat in record.people):
        return HURRIED_MS
    if not game.steps or set(game.steps[-1].effects) - {"locked_out"}:
        return 2 * BOT_PAUSE_MS
    return BOT_PAUSE_MS if game.steps[-1].cards else PASS_PAUSE_MS


def _more(record: Record, company: Company, context: Context, skipping: Field | None) -> Fold:
    match, lang = record.match, context.lang
    buttons = [
        downloads.button(record, lang),
        Button(Review(), say("match.review", lang)),
        None if match.over else Button(own.New(), say("match.new", lang)),
    ]
    score = None if match.round.over else drawing.score(match, company)
    label = say(
        "match.round_to_target" if match.target else "match.round_of",
        lang,
        number=len(match.past) + 1,
        rounds=match.rounds,
    )
    agreed = form.agreed_rules(record, company, context)
    return Fold("more", label, [*agreed, score, skipping, Buttons(buttons, small=True), downloads.note(record, lang)])
