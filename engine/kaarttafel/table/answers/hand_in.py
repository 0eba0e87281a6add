"""One pupil's answers, the link that carries them, and collecting those of a class."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated
from urllib.parse import unquote

from kaarttafel import documents
from kaarttafel.core import wire
from kaarttafel.core.wire import AtMost, Json
from kaarttafel.table.actions import Action, Change
from kaarttafel.table.addresses import page_address, with_fragment
from kaarttafel.table.blocks import Blocks, Field
from kaarttafel.table.drafts import PAGE
from kaarttafel.table.screen import Context
from kaarttafel.table.sharing import share
from kaarttafel.words import Audience, BadInput, say

FORMAT = 1
PARAMETER = "answers"
LONGEST_ANSWER = 400
MOST_QUESTIONS = 30
# A text past its limit is still kept while its writer shortens it, up to this length.
LONGEST_KEPT = 10_000


class NewPupil(Action):
    """Clear the answers, for the next pupil on this device."""


@dataclass(frozen=True)
class Answer:
    """`given` is the first move or the typed answer to the question `key`. `hinted` means: before that move."""

    key: Annotated[str, AtMost(16)]
    given: str = ""
    solved: bool = False
    hinted: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "given", documents.clean_text(self.given, LONGEST_ANSWER))


@dataclass(frozen=True)
class HandIn:
    """`pupil` is drawn at random in the pupil's browser, and `revision` goes up with every change."""

    title: str
    answers: Annotated[tuple[Answer, ...], AtMost(MOST_QUESTIONS)]
    pupil: Annotated[int, range(2**48)] = 0
    revision: Annotated[int, range(2**31)] = 0
    name: str = ""
    worksheet: Annotated[str, AtMost(documents.MAX_NAME)] = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "title", documents.clean_text(self.title, 2 * documents.MAX_NAME))
        object.__setattr__(self, "name", documents.clean_text(self.name))

    @property
    def task(self) -> tuple[str, ...]:
        """Equal for all who answered the same questions, in whichever language."""
        return self.worksheet or self.title, *(answer.key for answer in self.answers)

    def changed(self, context: Context, name: str, answers: Iterable[Answer]) -> "HandIn":
        pupil = self.pupil or context.host.random_bits(48)
        after = HandIn(self.title, tuple(answers), pupil, self.revision + 1, name, self.worksheet)
        return self if (after.name, after.answers) == (self.name, self.answers) else after

    def token(self) -> str:
        """Without the defaults, so that the QR code stays small."""
        answers = [{key: part for key, part in vars(answer).items() if part} for answer in self.answers]
        return documents.pack_link({"format": FORMAT, **wire.write(self), "answers": answers})


def read_token(token: str) -> HandIn:
    kept = wire.read(documents.unpack_link(token), Json, PARAMETER)
    if kept.get("format") != FORMAT:
        raise BadInput("documents.unknown_format", found=kept.get("format"), known=FORMAT)
    return wire.read(kept, HandIn)


def tokens_in(text: str, parameter: str = PARAMETER, longest: int = documents.MAX_LINK) -> list[str]:
    """The tokens of all links in a pasted chat or mail, where a link may be wrapped, quoted or redirected.

    Joining the lines glues the next words to a token. That does no harm, since compressed data marks its own end.
    """
    joined = re.sub(r"[\s>\u00ad\u200b]", "", unquote(text))
    tokens = re.findall(rf"#{parameter}=([\w-]{{0,{longest}}})", joined, re.ASCII)
    # After its format number, a token is base 64, in which one letter more than a multiple of four cannot be.
    return [token[:-1] if len(token) % 4 == 2 else token for token in tokens]


def collected(hand_ins: Iterable[HandIn]) -> tuple[HandIn, ...]:
    """Each pupil once for each task, with their latest answers. Another name on the same device is another pupil."""
    latest: dict[object, HandIn] = {}
    for one in hand_ins:
        key = one.task, one.pupil, one.name.casefold()
        if latest.setdefault(key, one).revision < one.revision:
            latest[key] = one

    def was_named_later(one: HandIn) -> bool:
        same = (other for other in latest.values() if other.pupil == one.pupil and other.task == one.task)
        return not one.name and any(other.revision > one.revision for other in same)

    return tuple(one for one in latest.values() if not was_named_later(one))


def hand_in_blocks(hand_in: HandIn, context: Context, *, wants_qr: bool) -> Blocks:
    """The pupil's name and link. The link has no class code, which would put the teacher's browser in that class."""
    lang = context.lang
    name = Field(
        "text", "name", say("answers.name", lang), hand_in.name, about=say("answers.about", lang), sends=Change
    )
    if not any(answer.given for answer in hand_in.answers):
        return [name]
    page = page_address(Context(Audience(str(lang)), host=context.host), PAGE)
    address = with_fragment(page, **{PARAMETER: hand_in.token()})
    return [name, *share(say("answers.link", lang), address, context, wants_qr=wants_qr)]
