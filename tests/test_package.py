"""The package as a whole: its names, its layers and its docs."""

import ast
import inspect
import re
import subprocess
import sys
from typing import Any

import jedi
import numpy as np
import pytest

import perceptron_nb as pn
from perceptron_nb.base.edits import edited
from perceptron_nb.homework.check import _uses_library
from perceptron_nb.topics.perceptron import rule
from tests.after_notebooks import HEAVY
from tests.conftest import ROOT
from tests.lessons import FOLDER, cells

PACKAGE = ROOT / "perceptron_nb"
LAYERS = "base, data, stage, topics, activities watcher course, homework, cli, __main__"


def python(code):
    return subprocess.run(
        [sys.executable, "-c", code], check=True, capture_output=True, encoding="utf-8"
    ).stdout


def test_the_docs_link_to_real_files_and_list_every_public_name():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / link).exists(), (page.name, link)
    manual = "".join((ROOT / "docs" / name).read_text("utf-8") for name in ("api.md", "new-stepper.md"))
    assert [name for name in pn.__all__ if not re.search(rf"[.`]{name}\b", manual)] == []


def test_every_public_name_has_an_example():
    assert [name for name in pn.__all__ if ">>>" not in (getattr(pn, name).__doc__ or "")] == []


def test_imports_wait_until_they_are_needed():
    """What whole lessons import is checked in their own kernels, by after_notebooks.py."""
    setup = cells(FOLDER / "en/01-perceptron.ipynb", "code")[0].source
    report = "\nimport sys; print(*{name.split('.')[0] for name in sys.modules}, *sys.modules)"
    assert not set(python("import perceptron_nb" + report).split()) & {"numpy", "matplotlib"}
    assert not set(python("import perceptron_nb as pn; pn.perceptron" + report).split()) & {"matplotlib"}
    assert not set(python(setup + report).split()) & {*HEAVY, "ipywidgets", "anywidget"}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("perceptron_nb"):
            yield from (f"{node.module}.{name.name}".split(".")[1:] for name in node.names)


def lesson_of(topic):
    """A topic's place in the course is the first number in its docstring."""
    return int(re.search(r"\d+", (PACKAGE / "topics" / topic / "__init__.py").read_text("utf-8"))[0])


def test_imports_point_one_way():
    rank = {name: i for i, layer in enumerate(LAYERS.split(",")) for name in layer.split()}
    between_topics = set()
    for path in PACKAGE.rglob("*.py"):
        own = path.relative_to(PACKAGE).with_suffix("").parts
        for other in imports(path):
            assert other[0] == own[0] or rank[other[0]] < rank[own[0]], (path, other)
            if own[0] == other[0] == "topics" and own[1] != other[1]:
                between_topics.add((own[1], other[1]))
    assert len(between_topics) > 10
    for own, other in between_topics:
        assert lesson_of(other) <= lesson_of(own) and (other, own) not in between_topics, (own, other)


def test_rules_runs_and_questions_import_nothing_heavy():
    files = [path for name in ("rule", "run", "homework") for path in PACKAGE.glob(f"topics/*/{name}.py")]
    modules = [".".join(path.relative_to(ROOT).with_suffix("").parts) for path in files]
    loaded = python(f"import sys, {', '.join(modules)}; print(*sys.modules)").split()
    assert not {"matplotlib", "ipywidgets", "scipy", "sklearn", "numba", "pythainlp"} & set(loaded)


def test_an_editor_completes_every_name_and_shows_its_arguments():
    def typed(text):
        project = jedi.Project(ROOT)
        return jedi.Script(
            f"import perceptron_nb as pn\n{text}", project=project, environment=jedi.InterpreterEnvironment()
        )

    assert set(pn.__all__) <= {completion.name for completion in typed("pn.").complete()}
    for name in ("perceptron", "pocket", "averaged", "voted", "smo", "TreePair", "watch", "playground"):
        (shown,) = typed(f"pn.{name}(").get_signatures()
        assert [p.name for p in shown.params] == list(inspect.signature(getattr(pn, name)).parameters)
    assert {"predict", "converged"} <= {c.name for c in typed("pn.smo(X, y).").complete()}


@pytest.mark.parametrize("name", pn.__all__)
def test_no_public_argument_is_of_any_type(name):
    for parameter in inspect.signature(getattr(pn, name)).parameters.values():
        assert parameter.annotation not in (Any, parameter.empty), parameter


def test_the_keepers_take_the_perceptrons_arguments():
    for keeper in (pn.pocket, pn.averaged, pn.voted):
        assert inspect.signature(keeper).parameters == inspect.signature(pn.perceptron).parameters


CLASSIFIERS = (
    "perceptron pocket averaged voted multiclass kernel_perceptron smo core_svm ball_svm train_network"
    " logistic"
)


@pytest.mark.parametrize("name", CLASSIFIERS.split())
def test_every_classifier_has_the_same_attributes(name):
    data = pn.mangoes()
    run = getattr(pn, name)(data)
    scores = run.decision_function(data)
    places = scores.argmax(axis=1) if scores.ndim == 2 else (scores > 0).astype(int)
    assert (set(run.classes), run.classes[1], run.converged) == (set(data.y), data.positive, True)
    assert np.take(run.classes, places).tolist() == run.predict(data).tolist()
    assert run.scene().last == len(run) - 1


@pytest.mark.parametrize("name", pn.__all__)
def test_the_homework_check_knows_an_algorithm_from_a_picture_or_a_data_set(name):
    others = (
        "multiclass evaluate Classifier PerceptronClassifier linear polynomial rbf tree_kernel "
        "read_tree enclosing_ball hmm_forward hmm_backward hmm_viterbi "
        "segmenter word_f1 Network gradients deeplift hesse_form novikoff separable error_interval"
    )
    exec(f"def answer():\n    return pn.{name}", names := {"pn": pn})
    assert _uses_library(names["answer"]) == (name in f"{CLASSIFIERS} {others}".split())


def test_an_edit_that_no_longer_fits_its_rule_is_refused():
    for old in ("not in the rule", "score"):
        with pytest.raises(LookupError, match="must occur once"):
            edited(rule, {old: ""})
    assert (edited(rule, {"score > 0": "score >= 0"}).predict(0), rule.predict(0)) == (1, -1)
