"""“What is best?” beside the ruling: the rest of the round is played out from the reader's hand."""

from kaarttafel.president.referee import Question
from kaarttafel.president.referee.as_round import imagined_round
from kaarttafel.table.actions import Change
from kaarttafel.table.blocks import Block, Blocks, Button, Buttons, Field, Panel, Text
from kaarttafel.table.president.advice import advice_blocks, advice_status, best_move
from kaarttafel.table.president.screens.referee.actions import Advise
from kaarttafel.table.president.screens.referee.case import OTHERS_HOLD, State
from kaarttafel.table.screen import Context
from kaarttafel.words import BadInput, say


def what_is_best(state: State, question: Question | None, hand_field: Field, context: Context) -> Block:
    """A button at first. Once it is pressed, the boxes for what advice must know come with it."""
    lang = context.lang
    button = Buttons([Button(Advise(), say("advice.ask", lang))], small=True)
    if not state.wants_advice:
        return button
    amounts = {str(count): say("allowed.others.cards", lang, count=count) for count in OTHERS_HOLD}
    amounts["0"] = say("allowed.others.same", lang)
    label, value = say("allowed.others.label", lang), str(state.others_hold)
    others = Field("choice", "others_hold", label, value, choices=amounts, sends=Change)
    return Panel(
        [hand_field, others, button, *(_advice(state, question, context) if state.advised and question else ())]
    )


def _advice(state: State, question: Question, context: Context) -> Blocks:
    lang = context.lang
    if not question.hand:
        return [Text(say("allowed.hand_needed", lang), "hint")]
    try:
        game = imagined_round(question, state.others_hold or len(question.hand))
    except BadInput as error:
        return [Text(error.text(lang), "hint")]
    advice = best_move(game, context)
    held = len(game.hand(((game.turn or 0) + 1) % game.rules.players))
    assumed = Text(say("allowed.others.assumed", lang, count=held), "quiet")
    return [Text(advice_status(advice, lang), "goal"), *advice_blocks(advice, game, lang), assumed]
