import ast
import re
import tomllib
from string import Formatter

import pytest

from perceptron_nb.base import messages
from perceptron_nb.base.notation import number, vector
from tests.base.built_keys import FILLINGS, IN_TEMPLATES, built_keys
from tests.conftest import ROOT

GROUPS = sorted({path.stem for path in messages.sentence_files()})
KEYS = {f"{group}.{name}" for group in GROUPS for name in messages.catalogue(group)}
SOURCES = [path for path in (ROOT / "perceptron_nb").rglob("*") if path.suffix in (".py", ".j2")]


def desk_words():
    script = (ROOT / "perceptron_nb/homework/desk/desk.js").read_text("utf-8")
    return {
        f"desk_screen.{name}"
        for name in messages.catalogue("desk_screen")
        if re.search(rf'["., ]{name}\b', script)
    }


def blanks(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


@pytest.mark.parametrize("group", GROUPS)
def test_every_sentence_is_in_both_languages(group):
    for name, sentence in messages.catalogue(group).items():
        assert set(sentence) == {"th", "en"}, name
        assert blanks(sentence["th"]) == blanks(sentence["en"]), name
        assert re.search("[ก-ฮ]", sentence["th"]), name
        assert "$" not in sentence["th"], f"{name}: mathtext breaks Thai marks"


def test_no_key_is_in_two_files():
    assert sum(len(tomllib.loads(path.read_text("utf-8"))) for path in messages.sentence_files()) == len(KEYS)


def test_every_key_in_the_source_exists_and_every_sentence_is_used():
    source = "".join(path.read_text("utf-8") for path in SOURCES)
    written = re.findall(
        rf"""["']((?:{"|".join(GROUPS)})\.(?!js\b|css\b|html\b|ipynb\b|toml\b|hinting\b)\w+)["']""", source
    )
    assert {*written, *built_keys(), *IN_TEMPLATES, *desk_words()} == KEYS


def test_every_key_that_an_f_string_builds_is_listed():
    patterns = set()
    for path in (path for path in SOURCES if path.suffix == ".py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.JoinedStr):
                patterns.add(
                    "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in node.values)
                )
    assert {p for p in patterns if re.fullmatch(rf"({'|'.join(GROUPS)})\.[\w{{}}]+", p)} == set(FILLINGS)


def test_numbers():
    assert [number(v) for v in (-0.0, 0.1 + 0.2, -7.5, 14313504.2)] == ["0", "0.3", "−7.5", "14313504"]
    assert vector(range(9)) == "(0, 1, 2, 3, 4, 5, …)"
