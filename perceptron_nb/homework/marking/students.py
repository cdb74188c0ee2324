"""A student: all that they handed in, the version that counts, and what the teacher typed about them."""

import hashlib
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from perceptron_nb.homework.marking.identity import Party, Sure, find_parties, place
from perceptron_nb.homework.marking.ledger import HandIn, Ledger, Typed
from perceptron_nb.homework.marking.senders import WORKING_COPY, is_online_text
from perceptron_nb.homework.sheets import EXPLANATION


def digest(*values: object) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:12]


def text_digest(text: str) -> str:
    return digest(text.split())


@dataclass(eq=False)
class Student:
    id: str  # none if it cannot be known
    listed: str  # the roster's name for that ID
    hand_ins: list[HandIn]  # the one that counts is first
    party: Party  # of that one

    @property
    def current(self) -> HandIn:
        return self.hand_ins[0]

    @cached_property
    def attachments(self) -> list[HandIn]:
        """The other kinds of file that came with the version that counts, or after it."""
        others = [h for h in self.hand_ins if "not_a_notebook" in h.result.status]
        return [h for h in others if h.runs[-1] >= self.current.first_run and not is_online_text(h.file)]

    @cached_property
    def online_text(self) -> HandIn | None:
        return next(
            (h for h in self.hand_ins if "not_a_notebook" in h.result.status and is_online_text(h.file)), None
        )

    @property
    def written(self) -> str:
        sources = dict.fromkeys(filter(None, [self.current, self.online_text]))
        return "\n\n".join(filter(None, (hand_in.result.explanation for hand_in in sources)))

    @property
    def earlier_written(self) -> HandIn | None:
        """Another version with a written answer, if the one that counts has none."""
        return None if self.written else next((h for h in self.hand_ins if h.result.explanation), None)

    @property
    def has_writing(self) -> bool:
        """Whether there is anywhere that a written answer may be."""
        return bool(self.written or self.attachments or self.earlier_written)

    @property
    def files(self) -> str:
        """A digest of the work that counts."""
        return self.current.digest + (self.online_text.digest if self.online_text else "")

    @cached_property
    def answers(self) -> dict[str, str]:
        """A digest of each answer, and under no name, of them all."""
        found = {**_answers(self.current), EXPLANATION: text_digest(self.written)}
        return {**found, "": digest(found)}

    @property
    def typed(self) -> dict[str, Typed]:
        """The latest in each column, whichever version it was typed on."""
        cells = [cell for hand_in in reversed(self.hand_ins) for cell in hand_in.typed.items()]
        return dict(sorted(cells, key=lambda cell: cell[1].run))

    @property
    def copies(self) -> list[HandIn]:
        """The version that counts, under each name that it has had."""
        return [hand_in for hand_in in self.hand_ins if hand_in.digest == self.current.digest]

    @property
    def guessed(self) -> bool:
        """Whether only the notebook says whose it is."""
        return self.party.sure == Sure.NOTEBOOK and not self.party.sender.lms

    @property
    def unverified(self) -> bool:
        """Whether the roster could not confirm the ID that a sender typed, as with a name in English."""
        return bool(self.listed and self.party.sender.lms) and self.party.sure == Sure.NOTEBOOK

    @property
    def name(self) -> str:
        sender = self.party.sender
        run_together = sender.lms == "canvas" and not self.unverified
        return (self.listed or sender.name) if run_together else (sender.name or self.listed)

    @property
    def full_name(self) -> str:
        """With the name that the roster has for the ID, where the teacher must compare the two."""
        return f"{self.name} ({self.listed})" if self.unverified and self.name != self.listed else self.name

    @cached_property
    def alternatives(self) -> list[HandIn]:
        """Other work that may be the one to mark, or may be someone else's."""
        others = [h for h in self.hand_ins if h.digest != self.current.digest and _attempted(h)]
        return [h for h in others if _work(h) != _work(self.current) and self._in_doubt(h)]

    def _in_doubt(self, other: HandIn) -> bool:
        current = self.current
        numbered = _numbers(other) != _numbers(current)
        # As when an older download is graded after a newer one.
        seems_later = other.first_run > current.first_run or other.modified > current.modified + 60
        came_together = bool({*other.runs} & {*current.runs})
        if self._unordered(other) or (seems_later and not numbered and not came_together):
            return True
        return self.guessed and (self._apart(other) or came_together)

    @property
    def may_be_two(self) -> bool:
        """Whether a classmate who borrowed the ID is as likely as a second version."""
        return self.guessed and any(self._unordered(h) or self._apart(h) for h in self.alternatives)

    def _unordered(self, other: HandIn) -> bool:
        current = self.current
        return other.first_run == current.first_run and other.sender.version == current.sender.version

    def _apart(self, other: HandIn) -> bool:
        (folder, name), (own_folder, own_name) = place(other.file), place(self.current.file)
        return bool(other.sender.lms or name != own_name or (folder and own_folder and folder != own_folder))

    @property
    def flags(self) -> list[str]:
        """What is in doubt about whose work it is, and which."""
        damaged = (h for h in self.hand_ins[1:] if {"unreadable", "too_large"} & {*h.result.status})
        raised = {
            "unknown_sender": not self.id,
            "several_files": self.alternatives,
            "damaged_file": self.current.result.usable
            and any(_order(h) >= _order(self.current) for h in damaged),
            "not_turned_in": self.current.sender.version == WORKING_COPY,
        }
        return [*self.party.flags, *(flag for flag, is_raised in raised.items() if is_raised)]


def find_students(ledger: Ledger) -> list[Student]:
    groups: dict[object, list[Party]] = defaultdict(list)
    for party in find_parties(ledger.hand_ins, ledger.roster):
        groups[party.id or party].append(party)
    students = []
    for parties in groups.values():
        hand_ins = _in_order([hand_in for party in parties for hand_in in party.hand_ins])
        party = next(party for party in parties if hand_ins[0] in party.hand_ins)
        students.append(Student(party.id, ledger.roster.names.get(party.id, ""), hand_ins, party))
    return sorted(students, key=lambda student: (not student.id, student.id, student.current.file))


def _in_order(hand_ins: list[HandIn]) -> list[HandIn]:
    """The teacher's choice comes first, until a new version arrives."""
    chosen = max(hand_ins, key=lambda hand_in: hand_in.chosen)
    holds = chosen.chosen >= max(hand_in.first_run for hand_in in hand_ins) and chosen.chosen > 0
    # An LMS's numbers say nothing of a file that came another way, as by email.
    sources = {hand_in.sender.lms for hand_in in hand_ins if hand_in.result.usable and hand_in.digest}
    numbers = len(sources) == 1
    return sorted(
        hand_ins, key=lambda h: (holds and h.digest == chosen.digest, _rank(h, numbers)), reverse=True
    )


def _numbers(hand_in: HandIn) -> tuple[int, int]:
    """Teams and Canvas number the versions."""
    return hand_in.sender.version, hand_in.sender.upload


def _arrival(hand_in: HandIn) -> tuple[int, int]:
    """Otherwise, the later to be graded is the later."""
    return hand_in.arrived, hand_in.first_run


def _order(hand_in: HandIn) -> tuple[int, ...]:
    return *_numbers(hand_in), *_arrival(hand_in)


def _rank(hand_in: HandIn, numbers: bool) -> tuple[object, ...]:
    """The latest notebook for this homework counts."""
    copy = re.search(r"\((\d{1,3})\)[^/]*$", hand_in.file)
    is_file, status = bool(hand_in.digest), hand_in.result.status
    kind = is_file, hand_in.result.usable, "not_a_notebook" not in status
    order = _order(hand_in) if numbers else _arrival(hand_in)
    hints = "wrong_class" not in status, _attempted(hand_in), int(copy[1]) if copy else 0
    return *kind, order, hand_in.runs[-1:], *hints, hand_in.modified, hand_in.file


def _attempted(hand_in: HandIn) -> bool:
    return any(not verdict.unanswered for verdict in hand_in.result.verdicts.values())


def _answers(hand_in: HandIn) -> dict[str, str]:
    result = hand_in.result
    return {name: digest(code, result.marks.get(name)) for name, code in result.code.items()}


def _work(hand_in: HandIn) -> object:
    return _answers(hand_in), hand_in.result.explanation
