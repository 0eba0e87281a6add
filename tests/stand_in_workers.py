"""Workers for tests of what a table does while it gets no help."""

from kaarttafel.core.jobs import Workers


class StillCompiling(Workers):
    def is_ready(self, job):
        return False

    def ask(self, job, question, progress=None):
        raise AssertionError(f"{job.name} was asked, although it is not ready")
