"""The error that users are meant to see."""

STILL_BLANK = "An input is still `...`. Fill in the cell above, and run it again."


class CourseError(ValueError):
    """A problem that the user can put right. Its message names the cause and the remedy."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a traceback through the course's own code.
        return [str(self)]
