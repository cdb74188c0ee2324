"""Writing a simple notebook, without waiting the second or two that nbformat takes to load."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}


class Cell(NamedTuple):
    is_code: bool
    source: str
    metadata: Mapping[str, Any] = {}


def notebook_file(cells: Iterable[Cell]) -> bytes:
    stored = [
        {
            "cell_type": "code" if cell.is_code else "markdown",
            "id": f"cell-{place}",
            "metadata": cell.metadata,
            "source": cell.source.splitlines(keepends=True),
            **({"execution_count": None, "outputs": []} if cell.is_code else {}),
        }
        for place, cell in enumerate(cells)
    ]
    metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    book = {"cells": stored, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return (json.dumps(book, indent=1, ensure_ascii=False) + "\n").encode(errors="replace")
