"""What the analysis chapters of the book draw with."""

from kaarttafel.widgets.chapters.chapter import Chapter

__all__ = ["Chapter"]
