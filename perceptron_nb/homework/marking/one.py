"""Marking one notebook. Expected values and scoring stay here, outside the sandbox."""

import json
from dataclasses import asdict, dataclass, field

from perceptron_nb.homework.key import Key
from perceptron_nb.homework.marking.answers import Answers, NotANotebook
from perceptron_nb.homework.marking.sandbox import Failure, Sandbox
from perceptron_nb.homework.question import Trial, Verdict, make_trial, runner_result
from perceptron_nb.homework.sheets import EXPLANATION


@dataclass
class Result:
    status: list[str] = field(default_factory=list)
    student_id: str = ""
    language: str = "th"
    explanation: str | None = None  # None if it could not be looked for
    verdicts: dict[str, Verdict] = field(default_factory=dict)  # a question without one gets a blank mark
    digest: str = ""

    def to_json(self) -> bytes:
        return json.dumps(asdict(self)).encode()

    @classmethod
    def from_json(cls, content: bytes) -> "Result":
        stored = json.loads(content)
        return cls(**{**stored, "verdicts": {name: Verdict(**v) for name, v in stored["verdicts"].items()}})


def mark(content: bytes, key: Key, sandbox: Sandbox) -> Result:
    try:
        answers = Answers(content)
    except NotANotebook:
        return Result(["unreadable"])
    result = Result([], answers.student_id, answers.language)
    if answers.homework not in (None, key.homework):
        result.status.append("wrong_homework")
        return result
    result.explanation = (answers.text(EXPLANATION) or answers.own_text)[:5000]
    other_class = answers.class_code not in (None, key.class_code)
    result.status += ["wrong_class"] * other_class + ["no_id"] * (not answers.student_id)
    runs: list[tuple[Trial, list[str]]] = []
    for question in key.questions:
        name, programs = question.name, answers.programs(question.name)
        if not programs:
            result.verdicts[name] = Verdict(
                "hw.syntax" if name in answers.syntax_errors else "hw.blank",
                answers.syntax_errors.get(name, ""),
            )
        elif not (question.by_hand and not answers.student_id) and not (
            other_class and (question.by_hand or question.details)
        ):
            trial = (
                make_trial(question, key.class_code, answers.student_id)
                if question.by_hand
                else key.trials[name]
            )
            runs += [(trial, program) for program in programs]
    jobs = [
        {"name": t.question.name, "statements": p, "cases": None if t.question.by_hand else t.cases}
        for t, p in runs
    ]
    try:
        outcomes = sandbox.run(jobs) if jobs else []
    except Failure:
        outcomes = [None] * len(jobs)
    for (trial, _), outcome in zip(runs, outcomes, strict=True):
        if outcome is not None:
            verdict = _judge(trial, outcome)
            if verdict.hint is None or trial.question.name not in result.verdicts:
                result.verdicts[trial.question.name] = verdict
    for (trial, _), outcome in zip(runs, outcomes, strict=True):
        if outcome is None and result.verdicts.get(trial.question.name) != Verdict():
            result.verdicts.pop(trial.question.name, None)
            result.status += ["grader_failed"] * ("grader_failed" not in result.status)
    return result


def _judge(trial: Trial, outcome: list[object]) -> Verdict:
    results = list(map(runner_result, outcome))
    if len(results) == len(trial.cases):
        return trial.judge(results)
    return results[0] if results and isinstance(results[0], Verdict) else Verdict("hw.exit")
