"""What a table shows, as JSON: a view is a list of blocks, and the browser draws blocks without knowing any rule.

All text is plain text, already in the reader's language. Pressing a button sends the action
`{"type": ACTION, **args, "cards": [the selected cards], "fields": {name: value of every field}}`.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from kaarttafel.cards import JOKER, card_name, rank_symbol
from kaarttafel.words import say

Json = dict[str, Any]
Tone = Literal["plain", "good", "bad", "hint", "goal", "quiet"]
HIDDEN = "?"
BOT_PAUSE_MS = 900


def view(
    blocks: Iterable[Json | None],
    status: str,
    *,
    tone: Tone = "plain",
    auto: Json | None = None,
    pause: int = BOT_PAUSE_MS,
    download: tuple[str, str] | None = None,
    solved: bool = False,
    keep_input: bool = False,
) -> Json:
    """A whole view.

    `status` is spoken, and shown where `status_line()` stands. `auto` is an action that the browser sends by itself
    after `pause` milliseconds. `download` is a file name and its text. `keep_input` leaves the selected cards and the
    typed fields as they are, as after a refusal.
    """
    return {
        "blocks": _present(blocks),
        "status": {"text": status, "tone": tone},
        "auto": auto and {"action": auto, "pause": pause},
        "download": download and {"name": download[0], "text": download[1]},
        "solved": solved,
        "keep_input": keep_input,
    }


def _present(items: Iterable[Json | None]) -> list[Json]:
    return [item for item in items if item]


def card(code: str, lang: str, *, note: str = "", marked: bool = False) -> Json:
    """A card: `7H`, `X`, a bare rank, or `?` for one that lies face down. `marked` points it out, as a hint does."""
    if code == HIDDEN:
        return {"card": code, "label": say("cards.face_down", lang), "note": note}
    corner = "" if code == JOKER else rank_symbol(code[0]).text(lang)
    return {"card": code, "corner": corner, "label": card_name(code).text(lang), "note": note, "marked": marked}


def cards(codes: Iterable[str], lang: str) -> list[Json]:
    return [card(code, lang) for code in codes]


def seat(
    name: str,
    *,
    title: str = "",
    held: int = 0,
    shown: Sequence[Json] = (),
    facts: Sequence[str] = (),
    badge: str = "",
    turn: str = "",
    you: bool = False,
    out: bool = False,
) -> Json:
    """A player: `held` cards face down, `shown` cards, `facts` such as "5 cards", and a `badge` such as "passed".

    `turn` is the word that marks the seat whose turn it is, and empty for the others.
    """
    return {
        "name": name,
        "title": title,
        "held": held,
        "shown": list(shown),
        "facts": list(facts),
        "badge": badge,
        "turn": turn,
        "you": you,
        "out": out,
    }


def pile(label: str, shown: Sequence[Json] = (), *, under: Sequence[Json] = ()) -> Json:
    """Cards in the middle of the table, on top of the earlier cards `under` them."""
    return {"label": label, "shown": list(shown), "under": list(under)}


def felt(
    seats: Sequence[Json], piles: Sequence[Json] = (), badges: Sequence[str] = (), *, clockwise: bool = True
) -> Json:
    """The green cloth, with the seats in the order of play. `badges` say what holds right now, such as a revolution."""
    return {"type": "felt", "seats": list(seats), "piles": list(piles), "badges": list(badges), "clockwise": clockwise}


def hand(label: str, shown: Sequence[Json], select: Literal["none", "one", "many"] = "none") -> Json:
    """A row of cards. At most one hand of a view is selectable."""
    return {"type": "hand", "label": label, "shown": list(shown), "select": select}


def status_line() -> Json:
    """Where the status stands. Without this block it comes last."""
    return {"type": "status"}


def button(action: str, label: str, *, args: Json | None = None, primary: bool = False, enabled: bool = True) -> Json:
    """The action `print` is the browser's own: it prints the view's `panel(style="sheet")`."""
    return {"action": action, "label": label, "args": args or {}, "primary": primary, "enabled": enabled}


def buttons(*row: Json | None, small: bool = False) -> Json:
    return {"type": "buttons", "buttons": _present(row), "small": small}


def heading(words: str) -> Json:
    return {"type": "heading", "text": words}


def text(words: str, tone: Tone = "plain", *, lead: str = "") -> Json:
    """A paragraph, with an optional bold `lead` before it."""
    return {"type": "text", "text": words, "tone": tone, "lead": lead}


def lines(items: Sequence[str], *, log: bool = False) -> Json:
    """A list. A `log` scrolls, and shows its newest line, which is the last."""
    return {"type": "lines", "items": list(items), "log": log}


def grid(caption: str, head: Sequence[str], rows: Sequence[Sequence[str]]) -> Json:
    return {"type": "grid", "caption": caption, "head": list(head), "rows": [list(row) for row in rows]}


def fold(name: str, label: str, blocks: Iterable[Json | None], *, opened: bool = False) -> Json:
    """Blocks that the reader unfolds. The browser remembers by `name` what is open."""
    return {"type": "fold", "name": name, "label": label, "blocks": _present(blocks), "open": opened}


def panel(blocks: Iterable[Json | None], style: Literal["box", "columns", "sheet", "card"] = "box") -> Json:
    """Blocks that belong together: boxed, side by side where they fit, a sheet of paper, or a turned-up card."""
    return {"type": "panel", "style": style, "blocks": _present(blocks)}


def link(label: str, address: str, *, copy: str = "", qr: Sequence[str] = ()) -> Json:
    """A link; one without a host is taken from the root of the site, such as `nl/index.html`.

    `copy` labels a button that copies the whole address. `qr` is a QR code, as rows of `0` and `1`.
    """
    return {"type": "link", "label": label, "address": address, "copy": copy, "qr": list(qr)}


def field(
    kind: Literal["switch", "choice", "number", "slider", "text", "cards", "file"],
    name: str,
    label: str,
    value: object = "",
    *,
    about: str = "",
    choices: Mapping[str, str] | None = None,
    limits: tuple[int, int] | None = None,
    deck: Sequence[Json] = (),
    sends: str = "",
) -> Json:
    """An input. If `sends` names an action, a change sends it at once, with `changed` set to this field's name.

    A switch gives a boolean and the others give text. `choices` maps values to labels. A `slider` needs `limits`.
    `cards` is a text box with a `deck` to pick from. A `file` gives its bytes in base64.
    """
    return {
        "type": "field",
        "kind": kind,
        "name": name,
        "label": label,
        "value": value,
        "about": about,
        "choices": [[key, words] for key, words in (choices or {}).items()],
        "limits": limits and list(limits),
        "deck": list(deck),
        "sends": sends,
    }
