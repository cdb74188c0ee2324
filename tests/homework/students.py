"""Students' notebooks, with solutions written apart from the library's and in another style."""

import json
import re

import nbformat

from perceptron_nb.homework.key import read_key
from perceptron_nb.homework.trial import make_trial

HELPERS = """import math
def dot(a, b):
    return sum(p * q for p, q in zip(a, b))
def visits(X, y, epochs, w=None, b=0, step=0, up=1, down=1):
    w = w or [0] * len(X[0])
    for x, label in list(zip(X, y)) * epochs:
        wrong = (1 if dot(w, x) + b > 0 else -1) != label
        if wrong:
            w, b = [p + (up if label == 1 else -down) * q for p, q in zip(w, x)], b + step * label
        yield w, b, wrong
def three(X, y, epochs, up=1, down=1):
    W = [[0] * len(X[0]) for _ in range(3)]
    for x, label in list(zip(X, y)) * epochs:
        said = max(range(3), key=lambda c: dot(W[c], x))
        for j, value in enumerate(x if said != label else ()):
            W[label][j] += up * value
            W[said][j] -= down * value
    return W
def counts(X, y, epochs, c=1, p=2):
    wrong = []
    for i in list(range(len(X))) * epochs:
        if (sum(y[j] * (dot(X[i], X[j]) + c) ** p for j in wrong) > 0) != (y[i] == 1):
            wrong.append(i)
    return [wrong.count(i) for i in range(len(X))]
def searched(alpha, y, gap, eta, C):
    line = [(alpha[0] + y[0] * y[1] * (alpha[1] - a / 4), a / 4) for a in range(4 * C + 1)]
    box = [pair for pair in line if 0 <= pair[0] <= C]
    return [box[0][1], box[-1][1], *min(box, key=lambda p: abs(eta * (p[1] - alpha[1]) - y[1] * gap))]
def paths(n):
    return [p + tag for p in paths(n - 1) for tag in "BI"] if n else [""]
def joint(start, move, emit, text, path):
    total, row = 1, start
    for letter, tag in zip(text, path):
        total *= row[int(tag == "I")] * emit[int(tag == "I")][ord(letter) - 97]
        row = move[int(tag == "I")]
    return total
def made(path):
    return np.array([[list(zip(path, path[1:])).count((a, b)) for b in "BI"] for a in "BI"])
def along(cells, moves, path):
    return sum(row[int(tag == "I")] for row, tag in zip(cells, path)) + np.vdot(made(path), moves)
def shares(W, b, v, x, level):
    found, changes = [0] * len(x), [p - level for p in x]
    for w, c, u in zip(W, b, v):
        z, before = dot(w, x) + c, sum(w) * level + c
        slope = z > 0 if z == before else (max(z, 0) - max(before, 0)) / (z - before)
        found = [f + u * slope * p * q for f, p, q in zip(found, w, changes)]
    return list(map(float, found))
def grown(tree):
    found = ["(" + tree["label"]] if tree["children"] else []
    for child in tree["children"]:
        found = [f + " " + more for f in found for more in [child["label"], *grown(child)]]
    return [f + ")" for f in found]
def unbracket(text):
    stack = [{"children": []}]
    for token in text.replace(")", " )").split():
        if token != ")":
            stack[-1]["children"].append({"label": token.lstrip("("), "children": []})
        stack = stack[:-1] if token == ")" else stack + stack[-1]["children"][-1:] * (token[0] == "(")
    return stack[0]["children"][0]
def everywhere(tree):
    return grown(tree) + [f for child in tree["children"] for f in everywhere(child)]"""

TIE = "def predict(w, x):\n    return 1 if w @ x >= 0 else -1"
TRAIN = """def train(X, y, epochs):
    w = np.zeros(X.shape[1])
    for _ in range(epochs):
        for x, t in zip(X, y):
            if (1 if w @ x > 0 else -1) != t:
                w = w + t * x
    return w"""

SOLUTIONS = {
    "hw1": {
        "trace": "lambda X, y: [w for w, _, _ in visits(X, y, 1)]",
        "predict": "def predict(w, x):\n    return 1.0 if dot(w, x) > 0 else -1.0",
        "update": "def update(w, x, y):\n    if predict(w, x) != y:\n        w += y * x\n    return tuple(w)",
        "train": "def train(X, y, epochs):\n    w = np.array([0] * X.shape[1])\n"
        "    for x, t in list(zip(X, y)) * epochs:\n        w += t * x * (predict(w, x) != t)\n    return w",
        "train_variant": "def train_variant(X, y, epochs):\n"
        "    return list(visits(X, y, epochs, [{start}] * len(X[0]), up={up}, down={down}))[-1][0]",
    },
    "hw2": {
        "trace": "lambda X, y: [[*w, b] for w, b, _ in visits(X, y, 1, step=1)]",
        "signed_distance": "signed_distance = lambda w, b, x: round((dot(w, x) + b) / dot(w, w) ** 0.5, 2)",
        "train_bias": "def train_bias(X, y, epochs):\n    return list(visits(X, y, epochs, step=1))[-1][:2]",
        "train_variant": "def train_variant(X, y, epochs):\n"
        "    return list(visits(X, y, epochs, b={start}, step={step}))[-1][:2]",
    },
    "hw3": {
        "trace": "lambda w, X, y: [r := max(dot(x, x) for x in X), "
        "g := min(t * dot(w, x) for x, t in zip(X, y)) / 5, round(r / g**2, 2)]",
        "margin": "def margin(w, X, y):\n    return min(y * (X @ w)) / np.linalg.norm(w)",
        "count_mistakes": "def count_mistakes(X, y, epochs):\n"
        "    return sum(v[2] for v in visits(X, y, epochs))",
        "train_variant": "def train_variant(X, y, epochs):\n    w = np.zeros(len(X[0]))\n"
        "    for x, t in list(zip(X, y)) * epochs:\n"
        "        w = w + x * (t == 1 and w @ x < {plus}) - x * (t == -1 and w @ x > -{minus})\n    return w",
    },
    "hw4": {
        "trace": "lambda X, y: np.mean([v[0] for v in visits(X, y, 1)], axis=0).tolist()",
        "train_pocket": "def train_pocket(X, y, epochs):\n"
        "    seen = [[0] * len(X[0])] + [v[0] for v in visits(X, y, epochs)]\n"
        "    return min(seen, key=lambda w: sum((dot(w, x) > 0) != (t > 0) for x, t in zip(X, y)))",
        "train_averaged": "def train_averaged(X, y, epochs):\n"
        "    return np.mean([v[0] for v in visits(X, y, epochs)], axis=0).reshape(-1, 1)",
        "train_variant": "def train_variant(X, y, epochs):\n    w = np.ones(len(X[0]))\n"
        "    for x, t in list(zip(X, y)) * epochs:\n        if (w @ x > {threshold}) != (t == 1):\n"
        "            w[x == 1] *= {up} if t == 1 else 1 / {down}\n    return w",
        "train_logistic": "def train_logistic(X, y, epochs):\n    w, b = np.zeros(len(X[0])), 0\n"
        "    for x, t in list(zip(X, y > 0)) * epochs:\n"
        "        step = {rate} * (t - 1 / (1 + math.exp(-w @ x - b)))\n"
        "        w, b = w * (1 - {rate} / {C} / len(y)) + step * x, b + step\n    return [*w, b]",
    },
    "hw5": {
        "trace": "lambda s, y, c: [sum(1 for a, t in zip(s, y) if (a > c, t) == kind) "
        "for kind in [(True, 1), (True, -1), (False, 1), (False, -1)]]",
        "precision_recall": "def precision_recall(y, p):\n"
        "    return np.mean(y[p == 1] == 1), np.mean(p[y == 1] == 1)",
        "wilson": "def wilson(k, n, z):\n    return sorted(np.roots([n + z * z, -2 * k - z * z, k * k / n]))",
        "least_cost": "def least_cost(s, y):\n    return min({alarm} * sum((s > c) & (y < 0)) + "
        "{miss} * sum((s <= c) & (y > 0)) for c in np.arange(-9.5, 9))",
        "roc_points": "def roc_points(s, y):\n    cuts = [99, *sorted(set(s), reverse=True)]\n"
        "    return [(np.mean(s[y < 0] >= c), np.mean(s[y > 0] >= c)) for c in cuts]",
    },
    "hw6": {
        "trace": "lambda X, y: three(X, y, 1)",
        "cosine": "def cosine(a, b):\n    return len({{*a}} & {{*b}}) / math.sqrt(len({{*a}}) * len({{*b}}))",
        "fit_classes": "def fit_classes(X, y, epochs):\n    return three(X, y, epochs)",
        "fit_variant": "def fit_variant(X, y, epochs):\n    return three(X, y, epochs, {up}, {down})",
    },
    "hw7": {
        "trace": "lambda X, y: counts(X, y, 2)",
        "rbf_score": "def rbf_score(alpha, X, y, x, gamma):\n"
        "    return sum(a * t * math.exp(-gamma * math.dist(z, x) ** 2) for a, z, t in zip(alpha, X, y))",
        "fit_alpha": "def fit_alpha(X, y, epochs):\n    return counts(X, y, epochs)",
        "fit_variant": "def fit_variant(X, y, epochs):\n"
        "    return counts(X, y, epochs, {constant}, {degree})",
    },
    "hw8": {
        "trace": "searched",
        "dual": "def dual(alpha, X, y):\n    return sum(alpha) - (alpha * y) @ X @ X.T @ (alpha * y) / 2",
        "smo_step": "def smo_step(alpha, y, gap, eta, C):\n    return searched(alpha, y, gap, eta, C)",
        "count_violators": "def count_violators(alpha, yf, C):\n    return sum("
        "(1 - m if a == 0 else m - 1 if a == C else abs(m - 1)) > {tolerance} "
        "for a, m in zip(alpha, yf))",
        "choose_pair": "def choose_pair(alpha, E, y, C):\n"
        "    def able(way):\n"
        "        return [k for k in range(len(y)) if 0 <= alpha[k] + way * y[k] * 1e-9 <= C]\n"
        "    return min(able(1), key=E.item), max(able(-1), key=E.item)",
        "train_svm": "def train_svm(X, y, C):\n"
        "    K, alpha = np.exp(-{gamma} * ((X[:, None] - X) ** 2).sum(axis=2)), np.zeros(len(y))\n"
        "    while True:\n        E = K @ (alpha * y) - y\n        i, j = choose_pair(alpha, E, y, C)\n"
        "        if E[j] - E[i] < 1e-5:\n            return alpha\n"
        "        rooms = (C - alpha[i] if y[i] > 0 else alpha[i], alpha[j] if y[j] > 0 else C - alpha[j])\n"
        "        t = min((E[j] - E[i]) / (2 - 2 * K[i, j]), *rooms)\n"
        "        alpha[[i, j]] += t * y[i], -t * y[j]",
    },
    "hw9": {
        "trace": "lambda c, r, x: [p + (q - p) * (10 - r) / 10 for p, q in zip(c, x)]",
        "slide": "def slide(c, r, x):\n    d = math.dist(c, x)\n"
        "    return c if d <= r else c + (d - r) * (x - c) / d",
        "squared_distance": "def squared_distance(K, alpha, i):\n"
        "    alpha[i] -= 1\n    return alpha @ K @ alpha",
        "approach": "def approach(X, steps):\n    chosen = [[{start}, {start}]] * {offset}\n"
        "    for _ in range(steps):\n"
        "        chosen.append(max(X, key=lambda x: math.dist(x, np.mean(chosen, 0))))\n"
        "    return np.mean(chosen, 0)",
        "train_ball": "def train_ball(X, y, C):\n"
        "    K = np.exp(-{gamma} * ((X[:, None] - X) ** 2).sum(axis=2))\n"
        "    V = np.linalg.cholesky(y[:, None] * (K + 1) * y + np.eye(len(y)) / C)\n"
        "    c, r = V[0], V[0, 0]\n"
        "    while math.dist(c, far := max(V, key=lambda v: math.dist(v, c))) > 1.01 * r:\n"
        "        c = slide(c, r, far)\n"
        "    return np.linalg.solve(V.T, c)",
    },
    "hw10": {
        "trace": "lambda *texts: (lambda a, b: [len({*grown(a)} & {*grown(b)}), "
        "sum(map(everywhere(b).count, everywhere(a)))])(*map(unbracket, texts))",
        "fragments": "def fragments(tree):\n    return len(grown(tree))",
        "delta": "def delta(a, b):\n    return len(set(grown(a)) & set(grown(b)))",
        "subset_kernel": "def subset_kernel(a, b):\n"
        "    import collections\n    in_b = collections.Counter(everywhere(b))\n"
        "    return sum({lam} ** f.count('(') * in_b[f] for f in everywhere(a))",
        "partial_kernel": "from itertools import combinations, product\n"
        "def cell(a, b):\n    A, B, total = a['children'], b['children'], {lam} ** 2\n"
        "    for n in range(1, len(A) + 1):\n"
        "        for p, q in product(combinations(range(len(A)), n), combinations(range(len(B)), n)):\n"
        "            skipped = p[-1] - p[0] + q[-1] - q[0] + 2 - 2 * n\n"
        "            total += {lam} ** skipped * math.prod(cell(A[i], B[j]) for i, j in zip(p, q))\n"
        "    return {mu} * total * (a['label'] == b['label'])\n"
        "def under(a):\n    return sum(map(under, a['children']), [a])\n"
        "def partial_kernel(a, b):\n    return sum(cell(c, d) for c in under(a) for d in under(b))",
    },
    "hw11": {
        "trace": "lambda s, m, e, text: [100 * sum(joint(s, m, e, text[:t], p) for p in paths(t) "
        "if p[-1] == tag) for t in (1, 2) for tag in 'BI']",
        "log_joint": "def log_joint(*given):\n    return math.log(joint(*given))",
        "log_forward": "def log_forward(s, m, e, text):\n"
        "    return math.log(sum(joint(s, m, e, text, p) for p in paths(len(text))))",
        "log_best": "def log_best(s, m, e, text):\n    return math.log(max(joint(s, m, e, text, p) * "
        "{toll} ** (p.count('BI') + p.count('IB')) for p in paths(len(text))))",
        "best_path": "def best_path(s, m, e, text):\n    best = ['']\n"
        "    for _ in text:\n"
        "        best = [max((p + t for p in best), key=lambda p: joint(s, m, e, text, p)) for t in 'BI']\n"
        "    return [tag == 'I' for tag in max(best, key=lambda p: joint(s, m, e, text, p))]",
        "fit": "def fit(text, path):\n"
        "    wrote = np.array([[list(zip(path, text)).count((a, b)) for b in 'abc'] for a in 'BI'])\n"
        "    return [[row / sum(row) for row in counts + {extra}] for counts in (made(path), wrote)]",
    },
    "hw12": {
        "trace": "lambda right, guess: (made(right) - made(guess)).ravel().tolist()",
        "path_score": "def path_score(*given):\n    return along(*given)",
        "log_z": "def log_z(c, m):\n"
        "    return math.log(sum(math.exp(along(c, m, p)) for p in paths(len(c))))",
        "move_gradient": "def move_gradient(c, m, path):\n"
        "    odds = [math.exp(along(c, m, p)) for p in paths(len(c))]\n"
        "    return made(path) - np.average(list(map(made, paths(len(c)))), 0, odds) - 2 * {penalty} * m",
        "train_paths": "def train_paths(e, m, text, path, visits):\n"
        "    def wrote(p):\n"
        "        return np.array([[list(zip(p, text)).count((a, b)) for b in 'abc'] for a in 'BI'])\n"
        "    for _ in range(visits):\n"
        "        p = max(paths(len(text)), key=lambda p: np.vdot(e, wrote(p)) + np.vdot(m, made(p)))\n"
        "        e, m = e + wrote(path) - wrote(p), m + made(path) - made(p)\n"
        "    return e, m",
    },
    "hw13": {
        "trace": "lambda W, b, v, x: shares(W, b, v, x, 0)",
        "output": "def output(W, b, v, x):\n    return dot(v, [max(0, dot(w, x) + c) for w, c in zip(W, b)])",
        "gradient": "def gradient(W, b, v, x):\n"
        "    return sum((u * w for w, c, u in zip(W, b, v) if dot(w, x) + c > 0), 0 * x)",
        "rescale": "def rescale(*given):\n    return shares(*given, {level})",
        "descend": "def descend(W, b, v, x, y, steps):\n    for _ in range(steps):\n"
        "        h = np.clip(W @ x + b, 0, None)\n"
        "        pull = {rate} * y / (1 + math.exp(y * dot(v, h)))\n"
        "        back = pull * v * np.sign(h)\n"
        "        W, b, v = W + back[:, None] * x, b + back, v + pull * h\n    return W, b, v",
    },
}


def solved(folder, student):
    """Right code for each question, by name."""
    key, cells, names = read_key(folder / "key.json"), {}, {}
    exec(f"import numpy as np\n{HELPERS}", names)
    for question in (question for question in key.questions if question.source):
        sheet, name = question.source.split(".")
        source = re.sub(rf"\b{name}(?=\()", question.name, SOLUTIONS[sheet][name])
        if question.by_hand:
            (case,) = make_trial(question, key.class_code, student).cases
            cells[question.name] = f"{question.name} = {eval(source, names)(*case)}"
        else:
            cells[question.name] = source.format(**key.trials[question.name].details)
    return {"helpers": HELPERS, **cells, "explanation": 'explanation = "คะแนนขยับแค่ x·x <b>"'}


def handed_in(folder, student="6510001", language="th", blank=False, extra=(), **changes):
    """The bytes of a filled-in handout. Each answer takes the place of its blank cell."""
    (path,) = (folder / "student").glob(f"*-{language}.ipynb")
    book = json.loads(path.read_bytes())
    answers = {**({} if blank else solved(folder, student)), **changes}
    for cell in book["cells"]:
        text = "".join(cell["source"]).replace('STUDENT_ID = ""', f'STUDENT_ID = "{student}"')
        name = next((n for n in answers if text.startswith((f"def {n}(", f"{n} ="))), None)
        cell["source"] = answers.pop(name) if name else text
    book["cells"][2:2] = map(nbformat.v4.new_code_cell, answers.values())
    book["cells"] += map(nbformat.v4.new_code_cell, extra)
    return json.dumps(book, ensure_ascii=False).encode()


def work(id_, text="first", train=True, saved=0):
    """Worth 8, or 6 with a wrong `train`."""
    code = f'STUDENT_ID = "{id_}"\ntrace = True\npredict = True\nupdate = True\ntrain_variant = True'
    sources = [f"pn.use_language('en')\n{code}\ntrain = {train}", f'explanation = """{text}"""']
    return json.dumps(
        {"cells": [{"cell_type": "code", "source": s} for s in sources], "saved": saved}
    ).encode()
