"""The child process: it is sent inputs, calls the learner's function, and reports what happened."""

import builtins
import copy
import faulthandler
import gc
import io
import json
import os
import pickle
import sys
import time
import traceback
import warnings
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np

from .clock import Clock
from .loader import PACKAGE, Helpers
from .plain import PRINT_KEPT, encode
from .recorded import Recorded

LENDERS = ("sklearn", "statsmodels", "beyond_accuracy", "solutions")


class AskedForInput(BaseException):
    pass


class Printed(io.TextIOBase):
    """Keeps the start of what is printed, and drops the rest."""

    text = ""

    def write(self, text: str) -> int:
        self.text += text[: max(0, PRINT_KEPT + 1 - len(self.text))]
        return len(text)


def lender(module: str) -> str | None:
    top = module.partition(".")[0]
    return top if top in LENDERS and not module.startswith(__package__ or "") else None


class Watcher:
    """Notes calls into libraries that hold the answer, and calls to other graded helpers."""

    def __init__(self, others: set[str]) -> None:
        self.others = others
        self.borrowed: str | None = None
        self.calls: list[list[Any]] = []
        self.open_calls: dict[int, list[Any]] = {}

    def __call__(self, frame: FrameType, event: str, result: Any) -> None:
        if event == "call":
            module, code = str(frame.f_globals.get("__name__")), frame.f_code
            self.borrowed = self.borrowed or lender(module)
            if code.co_name in self.others and module.startswith(PACKAGE) and len(self.calls) < 40:
                given = [frame.f_locals.get(n) for n in code.co_varnames[: code.co_argcount]]
                self.open_calls[id(frame)] = [code.co_name, encode(given)]
        elif event == "return" and id(frame) in self.open_calls:
            self.calls.append([*self.open_calls.pop(id(frame)), encode(result)])


def describe(error: BaseException, folder: Path) -> dict[str, Any]:
    frames = traceback.extract_tb(error.__traceback__)
    places = [(frame.filename, frame.lineno, frame.name) for frame in frames]
    message = str(error)
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno, ""))
        message = error.msg
    own = [
        [Path(file).name, line, name] for file, line, name in places if Path(file).parent == folder
    ]
    kind = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
    return {"kind": kind, "message": message[:300], "places": own[-20:]}


def attempt(function: Callable[[], Any], folder: Path) -> dict[str, Any]:
    sys.stdout = sys.stderr = printed = Printed()
    overflows: list[object] = []
    try:
        with np.errstate(over="call", call=lambda *details: overflows.append(details)):
            outcome = function()
    except BaseException as error:
        outcome = {"error": describe(error, folder)}
        # A sandbox hides the course's package, and reaching for it is still borrowing.
        if isinstance(error, ImportError) and (error.name or "").startswith(LENDERS):
            outcome["borrowed"] = lender(error.name or "")
    return outcome | {"printed": printed.text, "overflowed": bool(overflows)}


def call(function: Callable[..., Any], case: dict[str, Any], watcher: Watcher | None) -> Any:
    given = copy.deepcopy(case)
    started = time.process_time()
    sys.setprofile(watcher)
    try:
        value = function(*given.values())
    finally:
        sys.setprofile(None)
    seconds = time.process_time() - started
    arrays = [name for name, item in case.items() if isinstance(item, np.ndarray)]
    return {
        "seconds": seconds,
        "value": encode(value),
        "changed": [name for name in arrays if not np.array_equal(case[name], given[name])],
        "recorded": [encode(c) for a in given.values() if isinstance(a, Recorded) for c in a.calls],
    }


def serve(request: dict[str, Any], helpers: Helpers, clock: Clock) -> dict[str, Any]:
    found: list[Any] = []

    def load() -> dict[str, Any]:
        found.append(helpers.function(request["module"], request["name"]))
        return {}

    clock.seconds = request["seconds"]
    clock.start(clock.seconds)
    loading = attempt(load, helpers.folder)
    if "error" in loading or found[0] is None:
        return {"loading": loading, "missing": "error" not in loading}

    def run(case: dict[str, Any], watched: bool) -> dict[str, Any]:
        watcher = Watcher(helpers.graded - {request["name"]})
        clock.start(clock.seconds)
        outcome = attempt(
            lambda: call(found[0], case, watcher if watched else None), helpers.folder
        )
        return {"borrowed": watcher.borrowed, "helpers": watcher.calls} | outcome

    outcomes: list[dict[str, Any]] = []
    for case in request["cases"]:
        out_of_memory = outcomes and outcomes[-1].get("error", {}).get("kind") == "MemoryError"
        outcomes.append(outcomes[-1] if out_of_memory else run(case, request["trace"]))
    # Watching every call is slow, and nothing can be borrowed from a library that is not loaded.
    if len(outcomes) > 1 and _a_lender_is_loaded():
        for case, outcome in zip(request["cases"], outcomes):
            outcome["borrowed"] = outcome["borrowed"] or run(case, watched=True)["borrowed"]
    return {"outcomes": outcomes}


def _a_lender_is_loaded() -> bool:
    loaded = [name for name in list(sys.modules) if name.startswith(LENDERS) and "." in name]
    return any(map(lender, loaded))


def refuse_input(prompt: object = "") -> str:
    raise AskedForInput


def main() -> None:
    # The pipes move to private descriptors, where nothing that the learner prints can land.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(nowhere, standard)
    setup = pickle.load(requests)
    if sys.platform == "linux":
        import resource

        for name, limit in setup["limits"].items():
            resource.setrlimit(getattr(resource, name), (limit, limit))
    faulthandler.enable(replies)
    warnings.simplefilter("ignore")
    gc.disable()  # its pauses would pass for slow code
    builtins.input = refuse_input
    helpers, clock = Helpers(Path(setup["folder"]), setup["graded"]), Clock(replies)
    reply: dict[str, Any] = {}
    while True:
        replies.write(json.dumps(reply).encode("ascii") + b"\n")
        replies.flush()
        request = pickle.load(requests)
        reply = serve(request, helpers, clock) | {"token": request["token"]}
        clock.stop()


if __name__ == "__main__":
    main()
