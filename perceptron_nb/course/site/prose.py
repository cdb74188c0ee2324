"""A text cell as HTML: maths as MathML, which needs no script, and links that lead to pages."""

import re
from pathlib import Path
from typing import Any

from latex2mathml.converter import convert
from markupsafe import Markup
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from perceptron_nb.base.messages import InputError
from perceptron_nb.course.notebook import Cell

_VECTOR = re.compile(r"\((?:[−+-]?[\d.½¼¾]+, ){1,4}[−+-]?[\d.½¼¾]+\)")


class _Renderer(IPythonRenderer):
    def __init__(self, cell: Cell, notebook: Path) -> None:
        super().__init__(
            escape=False, embed_images=True, path=str(notebook.parent), attachments=cell.get("attachments")
        )
        self.notebook = notebook

    def _mathml(self, formula: str, display: str) -> str:
        try:
            mathml = convert(re.sub(r"(\\(?:ln|log|cos|sin)) ", r"\1\,", formula), display=display)
        except Exception:  # the converter's errors have no common class
            raise InputError("site.formula", path=self.notebook, formula=formula) from None
        # As in TeX, a plain bar does not grow with its neighbours, and a sign sits close to its number.
        mathml = re.sub("<mo(?![^>]*stretchy=.true)[^>]*>(&#x02016;)</mo>", r"<mi>\1</mi>", mathml)
        return re.sub(
            "((?:&#x0003D;|&#x0002C;|&#x00028;)</mo><mo)>(?=&#x0(?:2212|002B);)", r'\1 form="prefix">', mathml
        )

    def block_html(self, html: str) -> str:
        """Embedding images would close any open tag, and leave an answer outside its <details>."""
        return str(super().block_html(html)) if "<img" in html else html

    inline_html = block_html

    def inline_math(self, body: str) -> str:
        return f'<span class="formula">{self._mathml(body, "inline")}</span>'

    def block_math(self, body: str) -> str:
        return f'<span class="wide" tabindex="0">{self._mathml(body, "block")}</span>'

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")

    def text(self, text: str) -> str:
        """A vector such as (2, −3) stays on one line."""
        return _VECTOR.sub(lambda vector: vector[0].replace(" ", "\N{NO-BREAK SPACE}"), super().text(text))

    def heading(self, text: str, level: int, **_: Any) -> str:
        anchor = Markup(text).striptags().replace(" ", "-")  # as JupyterLab names it
        return Markup('<h{0} id="{1}">{2}</h{0}>').format(level, anchor, Markup(text))

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return str(
            super().link(text, url if "://" in url else re.sub(r"\.ipynb(?=#|$)", ".html", url), title)
        )


def prose(cell: Cell, notebook: Path) -> Markup:
    text = MarkdownWithMath(_Renderer(cell, notebook)).render(cell.source)
    text = text.replace("<pre>", '<pre class="wide" tabindex="0">')
    return Markup(text.replace("<table>", '<table class="wide" tabindex="0">'))
