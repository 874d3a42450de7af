"""The detect command's report: one HTML page that needs no other file."""

import base64
import platform
from collections.abc import Iterable
from html import escape
from importlib.metadata import version
from pathlib import Path

from ..spurious.findings import Findings
from ..support.checks import listed
from ..support.display import Block, as_html, number, printable
from .page_figures import Picture, pictures

_STYLE = Path(__file__).with_name("page.css")
_PACKAGES = ("pyforecastcv", "numpy", "pandas", "numba", "scipy", "matplotlib")
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_READING_THE_EVIDENCE = (
    "A test is significant if its p-value, or else its statistic, is under its threshold. "
    "Durbin-Watson and the tests below it are there for comparison, and do not decide the verdict."
)
_HEADLINES = {
    "none": "Spurious: no relation was established",
    "changes": "Related in changes, but spurious in levels",
    "levels": "Not spurious: related in levels",
    "unknown": "No verdict",
}


def render_page(findings: Findings, about_data: str) -> str:
    """The page, with `about_data` as its account of what was read."""
    title = _text(f"Regression of {findings.y.name} on {listed(findings.x.columns)}")
    verdict = "unknown" if isinstance(findings.diagnosis, str) else findings.diagnosis.verdict
    versions = [f"Python {platform.python_version()}", *(f"{p} {version(p)}" for p in _PACKAGES)]
    figures = "".join(map(_figure, pictures(findings)))
    evidence = _blocks(findings.evidence())
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>{title}</title>
<style>{_STYLE.read_text("utf-8")}</style>
</head>
<body>
<main>
<h1>{title}</h1>
<section class="verdict {verdict}">
<h2>{_HEADLINES[verdict]}</h2>
{_blocks(findings.verdict())}
</section>
<div class="figures">{figures}</div>
{_section("The post's rule", _post_rule(findings))}
{_section("Evidence", evidence and _blocks([_READING_THE_EVIDENCE]) + evidence)}
{_section("Data", _blocks([about_data]))}
<footer>Made with {_text(", ".join(versions))}.</footer>
</main>
</body>
</html>
"""


def _text(text: object) -> str:
    return escape(printable(text))


def _blocks(blocks: Iterable[Block]) -> str:
    return "\n".join(
        as_html(printable(block))
        if isinstance(block, str)
        else f'<div class="table" tabindex="0">{as_html(block)}</div>'
        for block in blocks
    )


def _section(heading: str, body: str) -> str:
    return f"<section>\n<h2>{heading}</h2>\n{body}\n</section>" if body else ""


def _post_rule(findings: Findings) -> str:
    post = findings.post
    if isinstance(post, str):
        return _blocks(findings.post_rule())
    figures = {
        "CV_MSE_lm": number(post.CV_MSE_lm),
        "CV_MSE_naive": number(post.CV_MSE_naive),
        "SpuriousRegression": post.SpuriousRegression,
    }
    items = "".join(f"<div><dt>{k}</dt><dd>{value}</dd></div>" for k, value in figures.items())
    rule = (
        "This rule calls a regression spurious if its cross-validated mean squared error is above "
        f"that of a random walk with drift. Here h = {findings.h} and initial = {findings.initial}."
    )
    return f"{_blocks([rule])}\n<dl>{items}</dl>\n{_blocks(findings.post_rule()[1:])}"


def _figure(picture: Picture) -> str:
    source = f"data:image/svg+xml;base64,{base64.b64encode(picture.svg).decode()}"
    return (
        f'\n<figure><img src="{source}" alt="{_text(picture.title)}">'
        f"<figcaption><b>{_text(picture.title)}.</b> {_text(picture.caption)}</figcaption></figure>"
    )
