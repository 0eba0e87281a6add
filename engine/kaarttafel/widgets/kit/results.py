"""What a dashboard answers, and the blocks that only dashboards have."""

from collections.abc import Sequence
from dataclasses import dataclass

from kaarttafel.table import view
from kaarttafel.table.view import Json, Tone


@dataclass(frozen=True)
class Result:
    """An answer, or an estimate on the way to it.

    `verdict` is the one sentence that is shown first and spoken. `blocks` come from `table.view`, `tiles` and `chart`.
    `csv` is a head and its rows. `progress` is the share of the work that is done. `table` is the screen and setup of
    a live table below the results, under `table_heading`; it starts again only when they change.
    """

    verdict: str
    blocks: Sequence[Json | None] = ()
    tone: Tone = "goal"
    csv: tuple[Sequence[object], Sequence[Sequence[object]]] | None = None
    progress: float = 0.0
    table: tuple[str, Json] | None = None
    table_heading: str = ""


def tile(label: str, figure: str, note: str = "", tone: Tone = "plain") -> Json:
    """One headline figure."""
    return {"label": label, "figure": figure, "note": note, "tone": tone}


def tiles(*row: Json | None) -> Json:
    return {"type": "tiles", "tiles": [shown for shown in row if shown]}


def shortcut(label: str, settings: Json, *, reset: bool = False) -> Json:
    """A button that changes settings, named as in the link. With `reset`, all others go back to their defaults."""
    texts = {name: as_text(value) for name, value in settings.items()}
    return view.button("reset" if reset else "set", label, args={"settings": texts})


def as_text(value: object) -> str:
    """A value as it stands in a link."""
    if value is None:
        return "auto"
    return str(value).lower() if isinstance(value, bool) else str(value)
