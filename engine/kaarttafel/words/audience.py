"""Who is reading: in which language, and whether in a classroom."""

from typing import Self


class Audience(str):
    """A language code that also carries the reader's class code, if they came by a class link.

    Pass it as `lang`, so that the functions in between need not know about classrooms. It compares equal to its plain
    language code, so never use it as a cache key.
    """

    class_code: str | None

    def __new__(cls, lang: str, class_code: str | None = None) -> Self:
        audience = super().__new__(cls, lang)
        audience.class_code = class_code
        return audience


def is_classroom(lang: str) -> bool:
    """A classroom gets mild words, and no drinking rule."""
    return isinstance(lang, Audience) and lang.class_code is not None
