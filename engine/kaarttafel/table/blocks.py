"""What a table shows: a view is a list of blocks, which the browser draws without knowing any rule.

All text is plain text, already in the reader's language. A `None` among blocks or buttons is left out.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal, dataclass_transform

from kaarttafel.cards import JOKER, card_name, rank_symbol
from kaarttafel.table.actions import Action
from kaarttafel.words import say

Tone = Literal["plain", "good", "bad", "hint", "goal", "quiet"]
HIDDEN = "?"
BOT_PAUSE_MS = 900


@dataclass_transform(frozen_default=True)
class Block:
    """Each subclass is a frozen dataclass, and has a painter of the same name in `static/blocks.js`."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


Blocks = Sequence[Block | None]


@dataclass(frozen=True)
class Card:
    card: str
    label: str
    corner: str | None = None
    note: str = ""
    marked: bool = False


def card(code: str, lang: str, *, note: str = "", marked: bool = False) -> Card:
    """`7H`, `X`, a bare rank, or `?` for a card that lies face down. `marked` points it out, as a hint does."""
    if code == HIDDEN:
        return Card(code, say("cards.face_down", lang), note=note)
    corner = "" if code == JOKER else rank_symbol(code[0]).text(lang)
    return Card(code, card_name(code).text(lang), corner, note, marked)


def cards(codes: Iterable[str], lang: str) -> list[Card]:
    return [card(code, lang) for code in codes]


@dataclass(frozen=True)
class Seat:
    """A player: `held` cards face down, `shown` cards, `facts` such as "5 cards", and a `badge` such as "passed".

    `turn` is the word that marks the seat whose turn it is, and empty for the others.
    """

    name: str
    _: KW_ONLY
    title: str = ""
    held: int = 0
    shown: Sequence[Card] = ()
    facts: Sequence[str] = ()
    badge: str = ""
    turn: str = ""
    you: bool = False
    out: bool = False
    away: bool = False


@dataclass(frozen=True)
class Pile:
    """Cards in the middle of the table, on top of the earlier cards `under` them."""

    label: str
    shown: Sequence[Card] = ()
    under: Sequence[Card] = ()


class Felt(Block):
    """The green cloth, with the seats in the order of play. `badges` say what holds right now, such as a revolution."""

    seats: Sequence[Seat]
    piles: Sequence[Pile] = ()
    badges: Sequence[str] = ()
    clockwise: bool = True


class Hand(Block):
    """A row of cards. At most one hand of a view is selectable."""

    label: str
    shown: Sequence[Card]
    select: Literal["none", "one", "many"] = "none"


class Status(Block):
    """Where the status stands. Without this block it comes last."""


@dataclass(frozen=True)
class Button:
    """A `guarded` button never gets the focus by itself, so that a second Enter on another button cannot press it.

    A press on a `quick` button waits its turn, where any other is dropped while an earlier one is not yet answered.
    """

    action: Action
    label: str
    _: KW_ONLY
    primary: bool = False
    enabled: bool = True
    guarded: bool = False
    quick: bool = False


class Buttons(Block):
    buttons: Sequence[Button | None]
    small: bool = False


class Heading(Block):
    text: str


class Text(Block):
    """A paragraph, with an optional bold `lead` before it."""

    text: str
    tone: Tone = "plain"
    lead: str = ""


class Lines(Block):
    """A list. A `log` scrolls, and shows its newest line, which is the last."""

    items: Sequence[str]
    log: bool = False


class Grid(Block):
    """A second line in a cell is small print, such as the interval under a figure."""

    caption: str
    head: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Point:
    """`label` says it in words. A point with a `mark` stands out, and wears that mark."""

    value: float
    label: str
    mark: str = ""


class Chart(Block):
    """A line through `points`, with room for so many `steps`. `scale` is the whole numbers at the top and the bottom.

    `ends` stand under the first and the last step.
    """

    caption: str
    points: Sequence[Point]
    scale: tuple[int, int]
    steps: int
    ends: tuple[str, str]


@dataclass(frozen=True)
class Bar:
    """`share` is its length, from 0 to 1, and `figure` says that in words. `interval` is drawn as a whisker."""

    label: str
    share: float
    figure: str
    _: KW_ONLY
    note: str = ""
    tone: Tone = "plain"
    interval: tuple[float, float] | None = None


class Bars(Block):
    """Bars under each other. `upright` ones are a histogram, which can have a `line` at a share of its width."""

    caption: str
    bars: Sequence[Bar]
    line: Point | None = None
    upright: bool = False


@dataclass(frozen=True)
class Tile:
    """One headline figure."""

    label: str
    figure: str
    note: str = ""
    tone: Tone = "plain"


class Tiles(Block):
    tiles: Sequence[Tile]


class Fold(Block):
    """Blocks that the reader unfolds. The browser remembers by `name` what is open."""

    name: str
    label: str
    blocks: Blocks
    open: bool = False


class Panel(Block):
    """Blocks that belong together: boxed, side by side where they fit, a sheet, a turned-up card, or a notice.

    In a `sentence`, each field reads on into its label. A `pair` stays side by side on a phone, a `row` is a line
    with its buttons, and a `page` of a sheet
    starts on new paper. A `board` is to be seen from the back of a classroom, and a `projected` panel takes the whole
    screen for that. If the book's page has an element with
    the id `slot`, the panel is drawn there instead.
    """

    blocks: Blocks
    style: Literal[
        "box",
        "columns",
        "sheet",
        "card",
        "notice",
        "sentence",
        "pair",
        "row",
        "page",
        "board",
        "projected",
        "invitation",
    ] = "box"
    slot: str = ""


class Link(Block):
    """An address without a host is taken from the root of the site, such as `nl/index.html`.

    `copy` labels a button that copies the whole address. `qr` is a QR code, as rows of `0` and `1`. A link that
    `invites` leads into a room.
    """

    label: str
    address: str
    copy: str = ""
    qr: Sequence[str] = ()
    invites: bool = False


class Field(Block):
    """An input. A change `sends` that action at once; without one, the value travels with the next action.

    `choices` maps values to labels. A `slider` needs `limits`. `cards` is a text box with a `deck` to pick from,
    and with more `keys` such as "pass". A `file` gives its bytes in base64. `files` takes several, in a report only.
    `lines` is a text box of several lines.
    """

    kind: Literal["switch", "choice", "number", "slider", "text", "lines", "cards", "file", "files"]
    name: str
    label: str
    value: str | bool = ""
    _: KW_ONLY
    about: str = ""
    choices: Mapping[str, str] = field(default_factory=dict)
    limits: tuple[int, int] | None = None
    step: int = 1
    deck: Sequence[Card] = ()
    keys: Sequence[str] = ()
    placeholder: str = ""
    enabled: bool = True
    sends: type[Action] | None = None


@dataclass(frozen=True)
class Auto:
    """An action that the browser sends by itself, after `pause` milliseconds."""

    action: Action
    pause: int = BOT_PAUSE_MS


@dataclass(frozen=True)
class File:
    name: str
    text: str


@dataclass(frozen=True)
class Departure:
    """The browser goes to another page of the site, and sends this action to the table there."""

    address: str
    action: Action


@dataclass(frozen=True)
class Storage:
    """For a screen that looks after all that the browser keeps.

    The browser sends that as `stored` with the actions in `read_by`, and keeps `writes` under their keys. With
    `persist` it asks not to have its storage cleared.
    """

    read_by: Sequence[str] = ()
    writes: Mapping[str, object] = field(default_factory=dict)
    persist: bool = False


@dataclass(frozen=True)
class View:
    """`status` is spoken, and shown where the `Status` block stands. `keep_input` leaves the selected cards and the
    typed fields as they are, as after a hint. When a press changes the `scene`, the browser scrolls to its start.

    `place` has the keys of the state, with their values, that each browser tab has for itself.
    """

    blocks: Blocks
    status: str
    _: KW_ONLY
    tone: Tone = "plain"
    auto: Auto | None = None
    download: File | None = None
    departure: Departure | None = None
    storage: Storage | None = None
    solved: bool = False
    keep_input: bool = False
    scene: str = ""
    place: Mapping[str, str | int] = field(default_factory=dict)
