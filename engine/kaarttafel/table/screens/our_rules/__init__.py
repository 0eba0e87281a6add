"""“Our rules”: tick a group's rules, and get a sheet to print and to share."""

from kaarttafel import documents
from kaarttafel.president import Rules
from kaarttafel.president.match import TITLES
from kaarttafel.table import view
from kaarttafel.table.addresses import page_address, public_root
from kaarttafel.table.presenter import Context
from kaarttafel.table.president.rule_form import code_form, rule_form, rules_after
from kaarttafel.table.president.rule_words import rules_in_brief
from kaarttafel.table.president.titles import title_words
from kaarttafel.table.screens.our_rules.group import LINK_PARAMETERS, Group
from kaarttafel.table.screens.our_rules.sheet import sheet
from kaarttafel.table.view import Json
from kaarttafel.words import LANGUAGES, BadInput, quoted, say


def start(context: Context) -> Json:
    return Group(Rules.read(documents.field(context.setup, "rules", dict, {}))).write()


def act(state: Json, action: Json, context: Context) -> tuple[Json, Json]:
    """Besides the group, the state has `link`, the link that was last opened, so that a reload does not undo later
    changes; and `replaced`, the group that a link, a code or a fresh start has pushed aside.
    """
    fields, kind = documents.field(action, "fields", dict, {}), action["type"]
    if kind not in ("show", "rules", "code", "restart", "linked", "undo"):
        raise BadInput("table.unknown_action", typed=quoted(kind))
    classroom, kept = "class" in context.query, Group.stored(state)
    titles = {**kept.titles, **{title: fields[f"title_{title}"] for title in TITLES if f"title_{title}" in fields}}
    name = documents.field(fields, "name", str, kept.name)
    group = Group.read(rules_after(action, kept.rules, classroom=classroom), name, titles)

    link = {key: context.query[key] for key in LINK_PARAMETERS if key in context.query}
    linked = Group.from_link(link) if link else None
    replaced = Group.stored(stored) if (stored := documents.field(state, "replaced", dict, None)) else None
    if linked and (kind == "linked" or link != state.get("link")):
        group, kind = linked, "linked"
    elif kind == "restart":
        group = Group()
    elif kind == "undo" and replaced:
        group, replaced = replaced, None
    if kind in ("linked", "restart", "code") and kept not in (group, Group(), linked):
        replaced = kept

    # The sheet follows the page's language until the reader picks the other one.
    sheet_lang = fields.get("sheet_lang", state.get("sheet_lang"))
    sheet_lang = sheet_lang if sheet_lang in LANGUAGES else context.lang
    after = group.write() | {
        "link": link,
        "replaced": replaced and replaced.write(),
        "sheet_lang": None if sheet_lang == context.lang else sheet_lang,
    }
    ways_back = [way for way, other in (("linked", linked), ("undo", replaced)) if other not in (None, group)]
    status = "rule_form.code.loaded" if kind == "code" else "our_rules.status"
    words = say(status, context.lang, rules=rules_in_brief(group.rules, context.lang, classroom))
    blocks = _page(group, sheet_lang, ways_back, context)
    return after, view.view(blocks, words, tone="good" if kind == "code" else "plain")


def _page(group: Group, sheet_lang: str, ways_back: list[str], context: Context) -> list[Json | None]:
    lang, classroom = context.lang, "class" in context.query

    def words(key: str) -> str:
        return say(f"our_rules.{key}", lang)

    def title_field(title: str) -> Json:
        usual = title_words(group.rules, title, lang).capitalize()
        return view.field("text", f"title_{title}", usual, group.titles.get(title, ""), sends="rules")

    own_titles = [view.text(words("titles_about"), "quiet"), view.panel(map(title_field, TITLES), "columns")]
    languages = {code: words(f"languages.in_{code}") for code in LANGUAGES}
    code = {"rules": group.link()["rules"]}
    return [
        view.field("text", "name", words("name"), group.name, sends="rules"),
        *rule_form(group.rules, lang, classroom=classroom),
        None if classroom else view.fold("titles", words("own_titles"), own_titles),
        view.fold("code", words("load"), code_form(lang)),
        view.field("choice", "sheet_lang", words("language"), sheet_lang, choices=languages, sends="rules"),
        view.status_line(),
        view.buttons(view.button("print", words("print"), primary=True)),
        view.buttons(*(view.button(way, words(way)) for way in (*ways_back, "restart")), small=True),
        sheet(group, sheet_lang, context),
        None if public_root(context) else view.text(words("no_qr"), "hint"),
        view.link(
            words("link"),
            page_address(context, "play/our-rules", sheet_lang, **group.link()),
            copy=say("table.copy", lang),
        ),
        view.link(words("referee"), page_address(context, "play/allowed", **code)),
        view.link(words("draw"), page_address(context, "play/draw", **code)),
    ]
