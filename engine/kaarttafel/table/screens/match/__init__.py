"""A match of Presidenten: agree on it, play it, and look back at it.

With an empty setup it opens on the form for a new match, and with `{"open": true}` on opening a record. A setup with
`rules` deals at once: `seed`, `number` and `round` pick a round of a simulated match, `bots` names the bot in the
other seats, `watch` gives it the first seat too, and `paused` makes it wait. A link's `rules` (a code) and `titles`
fill in the form.
"""

from dataclasses import replace

from kaarttafel import documents
from kaarttafel.cards.chance import SEEDS
from kaarttafel.president import Match, Rules
from kaarttafel.president.codes import read_code
from kaarttafel.table.presenter import Context
from kaarttafel.table.screens.match import agreeing, playing, review
from kaarttafel.table.screens.match.sitting import PERSON, USUAL_BOT, Lineup, Plan, Player, Sitting, read_titles
from kaarttafel.table.view import Json

LATEST_OPENING_ROUND = 10


def start(context: Context) -> Json:
    if "rules" in context.setup:
        return _dealt(context).written()
    return Sitting(stage="review" if context.setup.get("open") else "agree").written()


def _dealt(context: Context) -> Sitting:
    setup = context.setup
    rules, bot = Rules.read(setup["rules"]), Player(documents.field(setup, "bots", str, USUAL_BOT))
    first = bot if documents.field(setup, "watch", bool, False) else Player(PERSON)
    plan = Plan(rules, Lineup((first, *[bot] * (rules.players - 1))))
    opening = documents.whole_field(setup, "round", range(1, LATEST_OPENING_ROUND + 1), 1)
    seed = documents.whole_field(setup, "seed", SEEDS, context.seed)
    number = documents.whole_field(setup, "number", SEEDS, 0)
    match = Match.start(rules, seed, rounds=opening - 1 + plan.rounds, number=number)
    for _ in range(opening - 1):
        while not match.round.over:
            match = match.play(playing.bots_move(match, bot.kind, context))
        match = match.next_round()
    return Sitting("play", plan, match, plan.lineup, paused=documents.field(setup, "paused", bool, False))


def _following_link(sitting: Sitting, context: Context) -> Sitting:
    """A link that is new to this browser fills in the form. A match in progress stays, to be resumed."""
    query = context.query if not context.setup else {}
    link = "&".join(f"{key}={query[key]}" for key in ("rules", "titles", "class") if key in query)
    if link in ("", sitting.link):
        return sitting
    plan = replace(sitting.plan, started=0) if "class" in query else sitting.plan
    if "rules" in query:
        titles = read_titles(documents.unpack_link(query["titles"])) if "titles" in query else {}
        plan = replace(plan, rules=read_code(query["rules"]), lineup=replace(plan.lineup, titles=titles))
    return replace(sitting, stage="agree", plan=plan, link=link)


def act(state: Json, action: Json, context: Context) -> tuple[Json, Json]:
    sitting, view = Sitting.read(state), None
    if action["type"] == "show":
        sitting = _following_link(sitting, context)
    elif sitting.stage == "review":
        sitting, view = review.act(sitting, action, context)
    elif sitting.stage == "play" and sitting.match:
        sitting, view = playing.act(sitting, sitting.match, action, context)
    else:
        sitting = agreeing.act(sitting, action, context)
    return sitting.written(), view or _draw(sitting, context)


def _draw(sitting: Sitting, context: Context) -> Json:
    if sitting.stage == "review":
        return review.draw(sitting, context)
    if sitting.stage == "play" and sitting.match:
        return playing.draw(sitting, sitting.match, context)
    return agreeing.draw(sitting, context)
