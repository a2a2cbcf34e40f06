"""`mine.precision(...)`: the learner's function, as it is on disk now."""

import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import STILL_BLANK, CourseError
from ..runner.loader import Helpers
from .locate import find_helpers
from .stubs import parameters
from .syllabus import function_named, functions

LABELS = ("y_true", "y_pred", "pred_a", "pred_b")


class NotStarted(CourseError):
    """The learner has used something that they have not written yet."""


def _as_array(argument: Any) -> Any:
    """Graded functions are promised NumPy arrays. A copy keeps the notebook's data safe."""
    is_column = isinstance(argument, list | tuple | np.ndarray) or hasattr(argument, "to_numpy")
    return np.array(argument) if is_column else argument


def _require_binary(name: str, given: dict[str, Any]) -> None:
    """A right function turns anything but 0s and 1s into a plausible, wrong number."""
    if "n_classes" in given:
        return
    for parameter, labels in given.items():
        if parameter not in LABELS or not isinstance(labels, np.ndarray):
            continue
        strays = labels[(labels != 0) & (labels != 1)]
        if strays.size:
            stray = strays.item(0)
            raise CourseError(
                f"{name} needs 0s and 1s in {parameter}, and was given {stray!r}. "
                + _remedy_for(stray)
            )


def _require_equal_lengths(name: str, given: dict[str, Any]) -> None:
    rows = {key: len(value) for key, value in given.items() if np.ndim(value)}
    if "y_true" in rows and len(set(rows.values())) > 1:
        listed = " and ".join(f"{count:,} in {key}" for key, count in rows.items())
        raise CourseError(f"{name} needs the same rows in each array, and was given {listed}.")


def _remedy_for(stray: Any) -> str:
    if isinstance(stray, float):
        return "If these are scores, compare them with a threshold, or check the arguments' order."
    if stray in (-1, -2):
        return "On 0s and 1s, `~` gives -1 and -2. To turn labels round, use `1 - labels`."
    return "Compare the labels with the positive class first, as `as_binary` does."


def call(helpers: Helpers, name: str, /, *args: Any, **kwargs: Any) -> Any:
    """Call a graded function in one snapshot of the learner's files."""
    module = functions()[name].module
    values, named = [*map(_as_array, args)], {key: _as_array(v) for key, v in kwargs.items()}
    given = dict(zip(parameters(module, name), values)) | named
    if any(value is ... for value in given.values()):
        raise NotStarted(STILL_BLANK)
    _require_equal_lengths(name, given)
    _require_binary(name, given)
    try:
        function = helpers.function(module, name)
        if function is None:
            raise CourseError(f"helpers/{module}.py has no function called {name}.")
        result = function(*values, **named)
    except NotImplementedError as error:
        blank = traceback.extract_tb(error.__traceback__)[-1].name
        if blank not in functions():
            raise
        raise NotStarted(
            f"{blank} is not written yet. Fill it in, in helpers/{functions()[blank].module}.py"
            f', save the file, and run this cell again. hint("{blank}") gives a nudge.'
        ) from None
    if result is None:
        raise NotStarted(f"{name} returned nothing. End it with `return`, and save the file.")
    return result


class Mine:
    """Your functions from `helpers/`. Save the file, and the next call uses the new code."""

    def __init__(self, folder: str | Path | None = None) -> None:
        self._folder = folder
        self._loaded: Helpers | None = None

    def __dir__(self) -> list[str]:
        return list(functions())

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("_"):
            raise AttributeError(name)
        try:
            function_named(name)
        except CourseError as error:
            raise AttributeError(str(error)) from None

        def latest(*args: Any, **kwargs: Any) -> Any:
            return call(self.snapshot(), name, *args, **kwargs)

        latest.__name__ = name
        return latest

    def snapshot(self) -> Helpers:
        """The files as last saved. It is the same object until one of them changes."""
        folder = find_helpers(self._folder)
        if self._loaded is None or not self._loaded.is_current(folder):
            self._loaded = Helpers(folder, set(functions()))
        return self._loaded


mine = Mine()
