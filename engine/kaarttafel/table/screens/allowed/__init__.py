"""“Is this allowed?”: any position, a play, and the referee's verdict."""

import dataclasses

from kaarttafel import documents
from kaarttafel.president import Rules
from kaarttafel.president.codes import read_code
from kaarttafel.table.presenter import Context
from kaarttafel.table.president.rule_form import rules_after
from kaarttafel.table.screens.allowed.case import EXAMPLES, SWITCHES, TEXTS, Case
from kaarttafel.table.screens.allowed.page import page
from kaarttafel.table.view import Json
from kaarttafel.words import BadInput, quoted, read_whole, say

_LINKS = ("position", "rules")


def start(context: Context) -> Json:
    return Case(Rules.read(documents.field(context.setup, "rules", dict, {}))).write()


def act(state: Json, action: Json, context: Context) -> tuple[Json, Json]:
    """The state also has `own_rules`: the group's rules, put aside while an example is on the table."""
    case, own = Case.read(state), documents.field(state, "own_rules", dict, None)
    if action["type"] == "example" and own is None:
        own = case.rules.settings()
    if action["type"] == "restart" and own is not None:
        case, own = Case(Rules.read(own)), None
    elif action["type"] == "show":
        case = _linked(case, context)
    else:
        case = _pressed(_entered(case, action, context), action, context.lang)
    # Reading it back refuses at once whatever a later request would refuse.
    case = Case.read(case.write())
    has_new_rules = action["type"] in ("rules", "code") or (
        action["type"] == "show" and bool(context.query.keys() & _LINKS)
    )
    return case.write() | ({} if own is None or has_new_rules else {"own_rules": own}), page(case, context)


def _linked(case: Case, context: Context) -> Case:
    """A link always wins from what the browser has kept: whoever sent it wants you to see just that."""
    if "position" in context.query:
        return Case.read(documents.unpack_link(context.query["position"]))
    return case.under(read_code(context.query["rules"])) if "rules" in context.query else case


def _entered(case: Case, action: Json, context: Context) -> Case:
    fields = documents.field(action, "fields", dict, {})
    entered = case.write() | {key: fields[key] for key in (*TEXTS, *SWITCHES) if key in fields and key != "reversed"}
    for key in ("player", "left"):
        typed = documents.field(fields, key, str, "")
        if typed:
            entered[key] = typed if (value := read_whole(typed)) is None else value
    rules = rules_after(action, case.rules, classroom="class" in context.query)
    if documents.field(fields, "reversed", bool, case.in_revolution) != case.in_revolution:
        entered["reversed"] = fields["reversed"]
        rules = rules.replace(revolution=True) if fields["reversed"] else rules
    return Case.read(entered | {"rules": rules.settings()})


def _pressed(case: Case, action: Json, lang: str) -> Case:
    trick = case.trick.rstrip("/ ")
    so_far = f"{trick} / " if trick else ""
    match action["type"]:
        case "check" | "rules" | "code":
            return case
        case "switch":
            return case.under(case.rules.replace(**Rules.read_settings(documents.field(action, "rules", dict))))
        case "revolution":
            return dataclasses.replace(case, rules=case.rules.replace(revolution=True), reversed=True)
        case "try":
            return dataclasses.replace(case, play=documents.field(action, "move", str))
        case "next_turn":
            return dataclasses.replace(case, trick=so_far)
        case "add_pass":
            return dataclasses.replace(case, trick=f"{so_far}{say('president_table.a_pass', lang)} /")
        case "play_on":
            return Case(case.rules, so_far + case.play, reversed=case.reversed, president_in=case.president_in)
        case "restart":
            return Case(case.rules)
        case "example" if (name := documents.field(action, "name", str)) in EXAMPLES:
            example = EXAMPLES[name]
            return dataclasses.replace(
                example, trick=example.trick.replace("pass", say("president_table.a_pass", lang))
            )
    raise BadInput("table.unknown_action", typed=quoted(action["type"]))
