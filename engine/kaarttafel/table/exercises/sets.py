"""A set of exercises under a title, as a file and as a link."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from kaarttafel import documents
from kaarttafel.core.wire import Json
from kaarttafel.table.addresses import page_address, with_fragment
from kaarttafel.table.drafts import PAGE
from kaarttafel.table.exercises.exercise import Exercise
from kaarttafel.table.screen import Context
from kaarttafel.words import Audience, BadInput

FORMAT, KIND = 1, "exercises"
PARAMETER = "hands"
MOST_HANDS = 30
LONGEST_TITLE = 80
# Room for twenty hands with texts of full length. It stands in the fragment, so no server's limit applies.
LONGEST_LINK = 32_000


@dataclass(frozen=True)
class ExerciseSet:
    hands: Sequence[Exercise]
    title: str = ""

    def __post_init__(self) -> None:
        if not 1 <= len(self.hands) <= MOST_HANDS:
            raise BadInput("exercises.set_size", most=MOST_HANDS)
        object.__setattr__(self, "hands", tuple(self.hands))
        object.__setattr__(self, "title", documents.clean_text(self.title, LONGEST_TITLE))

    @classmethod
    def read(cls, content: object) -> Self:
        """From a set's record, one exercise, or a list of exercises."""
        if isinstance(content, dict) and content.get("kind") != KIND:
            return cls([Exercise.read(content)])
        if not isinstance(content, dict):
            content = {"format": FORMAT, "hands": content}
        if (found := documents.field(content, "format", int)) != FORMAT:
            raise BadInput("documents.unknown_format", found=found, known=FORMAT)
        hands = []
        for number, record in enumerate(documents.list_field(content, "hands", dict, MOST_HANDS), 1):
            try:
                hands.append(Exercise.read(record))
            except BadInput as error:
                raise BadInput("exercises.in_hand", number=number, cause=error.sentence) from None
        return cls(hands, documents.field(content, "title", str, ""))

    @classmethod
    def from_link(cls, link: str) -> Self:
        """From a whole link, or its token alone."""
        return cls.read(documents.unpack_link(link.rpartition(f"#{PARAMETER}=")[2], LONGEST_LINK))

    def record(self) -> Json:
        return {"format": FORMAT, "kind": KIND, "title": self.title, "hands": [hand.record() for hand in self.hands]}

    def link(self, lang: str = "en") -> str:
        """The address from the root of the site."""
        return self.address(Context(Audience(lang)))

    def address(self, context: Context) -> str:
        token = documents.pack_link(self.record(), LONGEST_LINK)
        return with_fragment(page_address(context, PAGE), **{PARAMETER: token})
