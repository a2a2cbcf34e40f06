"""What must hold for every question."""

import math
from random import Random

import pytest

from beyond_accuracy.questions.catalogue import fixed, generators
from beyond_accuracy.questions.model import TOPICS
from beyond_accuracy.workspace.syllabus import LESSONS

each_lesson = pytest.mark.parametrize(
    "lesson", [lesson.number for lesson in LESSONS[1:]], ids="L{}".format
)


@each_lesson
def test_a_lesson_has_a_quiz_and_a_poll(lesson):
    assert 4 <= len(fixed(lesson, "quiz")) <= 6
    assert len(fixed(lesson, "poll")) == 1
    assert {q.kind for q in fixed(lesson) if q.use != "drill"} == {"choice"}


@each_lesson
def test_fixed_questions_are_complete(lesson):
    for question in fixed(lesson):
        assert question.topic in TOPICS and question.difficulty in (1, 2, 3), question.id
        assert question.explanation, question.id
        if question.kind == "open":
            assert 60 <= len(question.model_answer.split()) <= 150, question.id
            assert len(question.rubric) >= 3 and question.weak_answer and question.follow_up
        else:
            assert [option.right for option in question.options] == [True, False, False, False]
            assert all(option.why for option in question.options), question.id


@each_lesson
def test_no_right_option_stands_out_by_its_length(lesson):
    for question in (question for question in fixed(lesson) if question.options):
        right, *wrong = (len(option.text) for option in question.options)
        assert right <= 1.2 * max(wrong) + 5, question.id


@each_lesson
def test_generators_give_fresh_sound_questions(lesson):
    for generator in generators(lesson):
        assert generator.topic in TOPICS
        worked = [generator.draw(Random(seed)) for seed in range(300)]
        assert len({each.prompt for each in worked}) >= 12, generator.id
        for each in worked:
            assert math.isfinite(each.value) and each.slips, each.prompt
            assert "np." not in each.prompt + each.explanation
            assert "00000000" not in each.prompt + each.explanation
