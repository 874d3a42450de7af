"""The docs' examples run: `python` blocks in order, and `pycon` blocks with their output."""

import doctest
import re
import shutil

import pytest

from tools import api_reference

from .oracle import ROOT

BLOCK = re.compile(r"^```(python|pycon)\n(.*?)^```", re.DOTALL | re.MULTILINE)
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
LINK = re.compile(r"\]\((?!https?:)([^)#]+)")


@pytest.mark.filterwarnings("ignore::pyforecastcv.support.errors.ForecastWarning")
@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=lambda p: p.stem
)
def test_examples_run(page, tmp_path, monkeypatch, r):
    monkeypatch.chdir(tmp_path)
    r.folder.mkdir(exist_ok=True)
    shutil.copytree(r.folder, "fixtures")
    names = {}
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS)
    for language, code in BLOCK.findall(page.read_text("utf-8")):
        if "from statsforecast" in code:
            pytest.importorskip("statsforecast")
        if language == "python":
            exec(compile(code, str(page), "exec"), names)
        else:
            example = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), 0)
            assert runner.run(example, clear_globs=False).failed == 0
            names = example.globs
    if r.mode == "record":
        shutil.copytree("fixtures", r.folder, dirs_exist_ok=True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    targets = LINK.findall(page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_api_reference_is_up_to_date():
    assert api_reference.PAGE.read_text("utf-8") == api_reference.page(), api_reference.__doc__
