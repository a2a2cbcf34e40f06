"""The bank as a whole, the drill and the mock."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from random import Random

import pytest
from support import command

from beyond_accuracy.errors import CourseError
from beyond_accuracy.interview import drill, mock, plots, typed
from beyond_accuracy.interview.history import History
from beyond_accuracy.questions.catalogue import everything, fixed, generators
from beyond_accuracy.questions.model import TOPICS, Question, Slip
from beyond_accuracy.workspace.syllabus import LESSONS, MODEL_ANSWERS

BANK = [make(Random(0)) for make in everything().values()]
CHOICES = [question for question in BANK if question.options]


def number(value, *slips):
    return Question(
        "q", "01", "roc", 1, "", "", value=value, slips=[Slip(s, "slip") for s in slips]
    )


def test_the_bank_is_large_and_covers_every_topic():
    kinds = Counter(question.kind for question in BANK)
    assert len(BANK) == sum(len(fixed(n)) + len(generators(n)) for n, *_ in LESSONS), (
        "an id repeats"
    )
    assert len({question.prompt for question in BANK}) == len(BANK) >= 150
    assert kinds["number"] >= 35 and kinds["plot"] >= 10 and kinds["open"] >= 30
    assert min(sum(question.topic == topic for question in BANK) for topic in TOPICS) >= 3


def test_neither_position_nor_length_gives_the_answer_away():
    positions = Counter([o.right for o in q.shuffled_options()].index(True) for q in CHOICES)
    assert max(positions.values()) < 0.35 * len(CHOICES)
    for pick in (max, min):
        lengths = [[len(option.text) for option in question.options] for question in CHOICES]
        wins = sum((each[0] == pick(each)) / each.count(pick(each)) for each in lengths)
        assert 0.12 < wins / len(CHOICES) < 0.36, pick


@pytest.mark.parametrize(
    ("value", "right", "wrong"),
    [
        (
            0.75,
            [
                "0.75",
                "75%",
                "3/4",
                "0,75",
                " .75 ",
                "75 %",
                "6 / 8",
                "3 in 4",
                "7.5e-1",
                "0.750",
                "75",
            ],
            ["0.8", "0.74", "7.5", "1"],
        ),
        (2 / 3, ["0.67", "67%", "66,7%", "2/3", "0.6667"], ["0.7", "0.6", "65%", "3/2"]),
        (1 / 12, ["0.083", "8%", "8.3%", "0.08"], ["0.1", "9%", "0"]),
        (1200, ["1200", "1,200", "€1 200"], ["1201", "1.2", "12"]),
        (0.0, ["0", "0%", "0/5"], ["0.01", "1/0", ""]),
        (-0.25, ["-0.25", "−1/4"], ["0.25"]),
    ],
)
def test_numbers_as_people_type_them(value, right, wrong):
    accepted = [text for text in right + wrong if typed.judge(number(value), text)[0]]
    assert accepted == right


def test_a_typical_wrong_number_is_recognised_even_when_it_is_close():
    assert typed.judge(number(0.75, 0.6), "3/5") == (False, Slip(0.6, "slip"))
    assert typed.judge(number(0.952, 0.95), "0.95")[1] and typed.judge(number(0.5, 0.5), "0.5")[0]


def test_every_generated_answer_is_accepted_as_shown():
    for make in everything().values():
        for question in (make(Random(seed)) for seed in range(30)):
            assert question.value is None or typed.judge(question, question.answer)[0], (
                question.prompt
            )


def as_typed(value):
    """A count in full, and anything else to two significant figures, with halves going up."""
    exact = Decimal(f"{value:.12g}")
    if exact == int(exact):
        return str(int(exact))
    return f"{exact.quantize(Decimal(10) ** (exact.adjusted() - 1), ROUND_HALF_UP):f}"


@pytest.mark.parametrize("name", [q.id for q in BANK if q.kind == "number"])
def test_a_rounded_number_shows_which_method_was_used(name):
    for question in (everything()[name](Random(seed)) for seed in range(100)):
        assert typed.judge(question, as_typed(question.value))[0], question.prompt
        for slip in question.slips:
            assert typed.judge(question, as_typed(slip.value)) == (False, slip), question.prompt


@pytest.mark.parametrize("question", [q for q in BANK if q.plot], ids=lambda question: question.id)
def test_a_plot_fits_a_terminal_and_draws(question):
    text = plots.as_characters(question.plot)
    assert max(map(len, text.splitlines())) <= 80 and text.count("●") > 10
    assert plots.as_picture(question.plot).startswith("<img")


def test_reviews_that_are_due_come_first_and_fresh_ones_last(tmp_path):
    history, now = History(tmp_path), datetime.now(UTC)
    known, forgotten, new = BANK[:3]
    history.record(known.id, 1, now - timedelta(days=1.1))
    history.record(forgotten.id, 0, now - timedelta(days=1.1))
    assert drill.in_review_order([known, new, forgotten], history.read(), now) == [
        forgotten,
        new,
        known,
    ]
    assert f"{forgotten.topic}: " in drill.standing(history.read()).text


def test_two_drills_at_once_lose_nothing(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda question: History(tmp_path).record(question.id, 1), BANK[:24]))
    assert len(History(tmp_path).read()) == 24


@pytest.mark.parametrize(
    "damage", [b'{"format": 1, "quest', b"\xff\0", b"[]", b'{"format": 1, "questions": {"a": 1}}']
)
def test_a_damaged_file_is_kept_aside(damage, tmp_path):
    history = History(tmp_path)
    history.path.write_bytes(damage)
    history.record("a", 1)
    assert [path.read_bytes() for path in history.kept_aside] == [damage]
    assert list(history.read()) == ["a"]


def test_a_format_1_file_opens_and_a_newer_one_is_left_alone(tmp_path):
    when = "2027-01-02T12:00:00+00:00"
    card = {"card_id": 1, "state": 2, "step": None, "stability": 2.3, "difficulty": 2.1}
    stored = {
        "format": 1,
        "questions": {
            "retired": {"card": card | {"due": when, "last_review": when}, "scores": [1]}
        },
    }
    history = History(tmp_path)
    history.path.write_text(json.dumps(stored), "utf-8")
    history.record("a", 0)
    assert (
        json.loads(history.path.read_bytes())["questions"]["retired"]
        == stored["questions"]["retired"]
    )
    history.path.write_text('{"format": 2}', "utf-8")
    with pytest.raises(CourseError, match="newer"):
        history.record("a", 1)
    assert history.path.read_text("utf-8") == '{"format": 2}'


def test_the_terminal_drill_saves_each_answer_before_it_is_cut_off(blank):
    result = command("drill", "--topic", "roc", "--seed", 1, cwd=blank.parent, typed="a\n\n" * 4)
    saved = History(blank.parent / ".practice").read()
    assert result.returncode == 0 and f"You have met {len(saved)} of" in result.stdout
    assert saved and {everything()[key](Random(0)).topic for key in saved} == {"roc"}


def test_an_export_is_seeded_and_keeps_an_older_file(tmp_path):
    def exported(name, seed):
        command("drill", "--export", tmp_path / name, "--seed", seed, "--count", 500)
        return (tmp_path / name).read_text("utf-8")

    first = exported("a.json", 1)
    assert first == exported("b.json", 1) != exported("a.json", 2)
    assert [path.read_text("utf-8") for path in tmp_path.glob("backups/*/a.json")] == [first]
    questions = json.loads(first)["questions"]
    assert len(questions) == len(BANK)
    assert list(questions[0]) == ["id", "kind", "topic", "prompt", "answer", "explanation"]
    quiz, key = exported("quiz.md", 1).split("# Key")
    assert "**Answer:**" not in quiz and key.count("**Answer:**") == len(BANK)


def sit(session, course, on_step=lambda step: None):
    """Pass on every number, take option A, copy in the model answers, and tick one point."""
    step = next(session)
    while step.wants != "end":
        on_step(step)
        reply = {"choice": 0, "line": "", "ticks": [0]}.get(step.wants)
        if step.title.startswith("Function"):
            (folder,) = (course / "mock").iterdir()
            assert (
                any(path.stat().st_size == 0 for path in folder.iterdir()) or "2 of 2" in step.title
            )
            for model in MODEL_ANSWERS.glob("*.py"):
                (folder / model.name).write_bytes(model.read_bytes())
            reply = 1
        step = session.send(reply)
    return step


def test_the_mock_keeps_checked_marks_apart_and_leaves_the_helpers_alone(blank, monkeypatch):
    monkeypatch.chdir(blank.parent)
    before, titles = {path: path.read_bytes() for path in blank.iterdir()}, []
    debrief = sit(mock.session(seed=3), blank.parent, lambda step: titles.append(step.title))
    missed = sum(title.startswith("✗") for title in titles)
    assert debrief.title == f"Debrief: {10 - missed} of 10 checked marks" and missed
    assert sum(title.startswith("✓") for title in titles) == 2 and "Self-marked" in debrief.text
    assert before == {path: path.read_bytes() for path in blank.iterdir()}


def test_the_mock_ends_after_45_minutes(blank, monkeypatch):
    monkeypatch.chdir(blank.parent)
    titles = []
    session = mock.session(seed=3, clock=lambda: 20 * 60 * len(titles))
    debrief = sit(session, blank.parent, lambda step: titles.append(step.title))
    assert (
        "45 min left" in titles[1] and titles[4] == "Time is up." and "not reached" in debrief.text
    )
