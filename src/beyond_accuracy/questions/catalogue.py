"""Load the bank: fixed questions from `bank/*.toml`, and generators from `generated/`."""

import tomllib
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any

from ..workspace.syllabus import LESSONS
from .model import Generator, Option, Question

HERE = Path(__file__).parent


@cache
def bank_file(lesson: str) -> dict[str, Any]:
    path = HERE / "bank" / f"{lesson}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}


def fixed(lesson: str, use: str | None = None) -> list[Question]:
    questions = [
        Question(
            lesson=lesson, **entry | {"options": [Option(**o) for o in entry.get("options", [])]}
        )
        for entry in bank_file(lesson).get("question", [])
    ]
    return [question for question in questions if use in (None, question.use)]


def generators(lesson: str) -> list[Generator]:
    if not (HERE / "generated" / f"lesson_{lesson}.py").is_file():
        return []
    return list(import_module(f".generated.lesson_{lesson}", __package__).GENERATORS)


def generate(generator: Generator, lesson: str, rng: Random) -> Question:
    worked = generator.draw(rng)._asdict()
    return Question(generator.id, lesson, generator.topic, generator.difficulty, **worked)


@cache
def everything() -> dict[str, Callable[[Random], Question]]:
    """For each id, a way to get the question. Generated ones take their numbers from the rng."""
    makers: dict[str, Callable[[Random], Question]] = {}
    for lesson in LESSONS:
        makers |= {q.id: partial(lambda q, rng: q, q) for q in fixed(lesson.number)}
        makers |= {g.id: partial(generate, g, lesson.number) for g in generators(lesson.number)}
    return makers
