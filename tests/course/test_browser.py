"""The learner's path, in JupyterLab and Chromium."""

import re

import nbformat
import pytest
from playwright.sync_api import expect
from sklearn.metrics import confusion_matrix

from authoring import browser, build, print_sheet
from beyond_accuracy import datasets
from beyond_accuracy.interview.history import History
from beyond_accuracy.questions.catalogue import fixed
from beyond_accuracy.workspace.course import add_missing
from beyond_accuracy.workspace.syllabus import LESSONS

pytestmark = pytest.mark.browser
expect.set_options(timeout=60_000)


def course_with(folder, name, notebook):
    add_missing(folder)
    nbformat.write(notebook, folder / name)
    return folder


def test_open_drag_edit_and_check(tmp_path):
    name = f"exercises/{LESSONS[4].notebook}"
    course = course_with(
        tmp_path / "cours d'été", name, build.finished(build.authored("exercises", LESSONS[4]))
    )
    y_true, scores = datasets.spam_scores()
    with browser.jupyterlab(course, name) as page:
        browser.run_all(page)
        expect(page.get_by_text("○ predict_at: not started.")).to_be_visible()
        view = page.locator(browser.VIEWS)
        slider, picture = view.locator(".widget-slider"), view.locator(".widget-gridbox svg")

        browser.drag(page, slider, -0.02)
        expect(picture).to_contain_text(f"TP {y_true.sum()}")
        # The whole track in one burst: frames must be dropped, and not queued.
        frames = slider.evaluate_handle(SWEEP)
        expect(picture).to_contain_text("TP 0")
        assert 0 < frames.evaluate("seen => seen.length") < 20
        slider.locator(".noUi-handle").focus()
        for _ in range(3):
            page.keyboard.press("ArrowLeft")
        threshold = float(slider.locator(".widget-readout").inner_text())
        assert 0.9 < threshold < 1
        expect(picture).to_contain_text(f"TP {confusion_matrix(y_true, scores >= threshold)[1, 1]}")
        slider.locator(".widget-readout").dblclick(force=True)
        page.keyboard.insert_text("0.2")
        assert float(slider.locator(".widget-readout").inner_text()) == threshold

        for code, verdict in [(">", "a score on the threshold is left out"), (">=", "right")]:
            browser.command(page, "docmanager:open", path="helpers/thresholds.py")
            page.locator(".jp-FileEditor .cm-content").click()
            page.keyboard.press("ControlOrMeta+a")
            page.keyboard.insert_text(f"def predict_at(s, t): return s {code} t")
            browser.command(page, "docmanager:save")
            browser.command(page, "docmanager:open", path=name)
            page.locator(".jp-CodeCell .cm-line", has_text='check("predict_at")').click()
            page.keyboard.press("Control+Enter")
            expect(page.get_by_text(f"predict_at: {verdict}.")).to_be_visible()


SWEEP = """slider => {
    const seen = [], control = slider.querySelector('.noUi-target').noUiSlider;
    const picture = slider.closest('.jp-OutputArea-output').querySelector('.widget-gridbox');
    new MutationObserver(() => seen.push(1)).observe(picture, {childList: true, subtree: true});
    const handle = slider.querySelector('.noUi-handle');
    for (let step = 0; step <= control.options.range.max; step++)
        handle.dispatchEvent(new KeyboardEvent('keydown', {key: 'ArrowRight', bubbles: true}));
    return seen;
}"""


def test_the_metric_sheet_prints_on_one_page():
    assert len(re.findall(rb"/Type /Page\b", print_sheet.printed())) == 1


def test_the_quiz_and_the_drill(tmp_path):
    sources = ["from beyond_accuracy import drill, quiz\nquiz('04')", "drill(count=8, seed=4)"]
    notebook = nbformat.v4.new_notebook(
        cells=list(map(nbformat.v4.new_code_cell, sources)), metadata=build.METADATA
    )
    with browser.jupyterlab(
        course_with(tmp_path, "practice.ipynb", notebook), "practice.ipynb"
    ) as page:
        browser.run_all(page)
        quiz, drill = (page.locator(".jp-OutputArea").nth(number) for number in (0, 1))
        right, wrong, *_ = fixed("04", "quiz")[1].options
        for option, response in [(wrong, "Try another"), (right, "Yes, it is")]:
            quiz.get_by_title(option.text).click()
            expect(quiz).to_contain_text(response)

        typed = 0
        while "Where you stand" not in (before := drill.inner_text()):
            if drill.locator("input[type=text]").count():
                drill.locator("input[type=text]").fill("3/4")
                page.keyboard.press("Enter")
                typed += 1
            else:
                drill.get_by_role("button", name=re.compile("^(A|Go on)$")).click()
            expect(drill).not_to_have_text(before, use_inner_text=True)
            expect(drill).to_contain_text(re.compile("Go on|Question|Where you stand"))
            page.wait_for_timeout(300)
        assert typed and len(History(tmp_path / ".practice").read()) == 8
