"""Whose a file is. The LMS, the roster and the teacher all come before the ID typed in the notebook."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from perceptron_nb.homework.marking.ledger import HandIn
from perceptron_nb.homework.marking.roster import Roster, id_tokens
from perceptron_nb.homework.marking.senders import Sender, lms_parts
from perceptron_nb.homework.trial import student_id

_COPY = re.compile(r"^copy of |^สำเนาของ |-(en|th)\b|\s*\(\d+\)|[- ]+copy ?\d*|-\d{1,2}$")


class Sure(IntEnum):
    """What an ID rests on."""

    NOTHING = 0
    NOTEBOOK = 1
    PATH = 2
    TEACHER = 3
    LMS = 4


@dataclass(eq=False)
class Party:
    """Files that are surely one person's: one sender's in an LMS, or else copies of one file."""

    hand_ins: list[HandIn]
    id: str = ""
    sure: Sure = Sure.NOTHING
    flags: list[str] = field(default_factory=list)

    @property
    def sender(self) -> Sender:
        return self.hand_ins[-1].sender

    @property
    def claim(self) -> str:
        """The ID in its latest notebook that has one."""
        ordered = sorted(self.hand_ins, key=lambda h: (h.result.usable, h.sender.version, h.arrived))
        return next(filter(None, (h.result.student_id for h in reversed(ordered))), "")

    @property
    def typed_id(self) -> str:
        cells = [h.typed["student_id"] for h in self.hand_ins if "student_id" in h.typed]
        value = max(cells, key=lambda cell: cell.run).value if cells else ""
        return "" if "E+" in value else student_id(value.removeprefix("'"))

    def came_with(self, other: "Party") -> bool:
        """Whether one download had both."""
        runs = {run for hand_in in self.hand_ins for run in hand_in.runs}
        return any(runs.intersection(hand_in.runs) for hand_in in other.hand_ins)


def place(file: str) -> tuple[str, str]:
    """A file's folder and name, without what a second download of it adds."""
    folder, name = ["", *file.casefold().split("/")][-2:]
    return folder, _COPY.sub("", re.sub(r"\.ipynb.*|\.\w{1,4}$", "", name))


def find_parties(hand_ins: Sequence[HandIn], roster: Roster) -> list[Party]:
    """Each with its ID, or with none if that cannot be known."""
    claims = {hand_in.result.student_id for hand_in in hand_ins} - {""}
    parties = [Party(group) for group in _groups(hand_ins, roster, claims)]
    for party in parties:
        _identify(party, roster, claims)
    _carry_corrections(parties, roster)
    _attach_printouts(parties)
    _settle_rivals(parties)
    return parties


def _groups(hand_ins: Sequence[HandIn], roster: Roster, claims: Collection[str]) -> list[list[HandIn]]:
    """In each, a file whose path tells whose it is comes last, if there is one."""
    groups: dict[object, list[HandIn]] = defaultdict(list)
    homes, nameless = defaultdict(set), []
    for hand_in in hand_ins:
        key: object = hand_in.sender.who
        if not hand_in.sender.lms:
            named = _in_folders(hand_in.file, roster) or _in_name(hand_in, roster, claims)
            if not named:
                nameless.append(hand_in)
                continue
            key = hand_in.digest, named
        groups[key].append(hand_in)
        homes[hand_in.digest].add(key)
    for hand_in in nameless:  # it may be one of those, under another name
        keys = homes[hand_in.digest] if hand_in.digest else set()
        groups[next(iter(keys)) if len(keys) == 1 else hand_in.digest or hand_in].insert(0, hand_in)
    return list(groups.values())


def _identify(party: Party, roster: Roster, claims: Collection[str]) -> None:
    claim, latest = roster.find(party.claim) or party.claim, party.hand_ins[-1]
    if party.typed_id:
        party.id, party.sure = roster.find(party.typed_id) or party.typed_id, Sure.TEACHER
    elif sent_by := _sent_by(party.sender, claim, roster):
        party.id, party.sure = sent_by, Sure.LMS
    elif not party.sender.lms and (folder := _in_folders(latest.file, roster)):
        party.id, party.sure = folder, Sure.PATH
    else:
        named = _in_name(latest, roster, claims)
        believable = claim in roster.names or (claim and not roster.names)
        if (named and believable and named != claim) or roster.is_someone_else(
            named or claim, party.sender.name
        ):
            party.flags.append("mismatched_id")
        elif named or claim:
            party.id = named or claim
            party.sure = Sure.PATH if named and not party.sender.lms else Sure.NOTEBOOK
    # With nothing else to go by, a sender whose ID changes between versions is in doubt too.
    earlier = {h.result.student_id for h in party.hand_ins if h.result.usable} - {"", party.claim}
    differs = claim not in ("", party.id) or (earlier and party.sure == Sure.NOTEBOOK)
    if party.id and differs and party.sure != Sure.TEACHER:
        party.flags.append("mismatched_id")
    if party.id and roster.names and party.id not in roster.names:
        party.flags.append("not_in_roster")


def _sent_by(sender: Sender, claim: str, roster: Roster) -> str:
    """Many universities put the student's ID in their name."""
    in_name = {roster.find(t) if roster.names else t for t in id_tokens(sender.name) if len(t) > 6} - {""}
    candidates = roster.called(sender.name)
    numbered = roster.numbers.get(sender.number)
    fits = numbered in candidates or not candidates  # it may be from another assignment's worksheet
    if numbered and fits and not roster.is_someone_else(numbered, sender.name):
        return numbered
    return _one_of(in_name, claim) or _one_of(candidates, claim)


def _in_folders(file: str, roster: Roster) -> str:
    """A folder that is named after a student, unless it is inside their own zip."""
    for folder in reversed(lms_parts(file)[:-1]):
        ids = roster.called(folder) or {roster.find(t) for t in id_tokens(folder) if len(t) > 3}
        if named := _one_of(ids):
            return named
    return ""


def _in_name(hand_in: HandIn, roster: Roster, claims: Collection[str]) -> str:
    """The student that a file's own name points to. With no roster, only a number that is like an ID does."""
    claim, name = hand_in.result.student_id, hand_in.file
    if hand_in.sender.number:
        name = re.sub(rf".*?{hand_in.sender.number}_(\d+_)?", "", name, count=1)
    if roster.names:
        return _one_of(roster.named_in(name), roster.find(claim))
    alike = (t for t in id_tokens(name) if t in claims or (len(t) == len(claim) and t[:2] == claim[:2]))
    return _one_of({token for token in alike if len(token) > 6}, claim)


def _one_of(ids: Collection[str], claim: str = "") -> str:
    ids = set(ids) - {""}
    return claim if claim in ids else min(ids) if len(ids) == 1 else ""


def _carry_corrections(parties: Sequence[Party], roster: Roster) -> None:
    """Where the teacher corrected a notebook's ID, a later version with the same slip is that student's."""
    by_claim = defaultdict(list)
    for party in parties:
        if party.claim and not party.sender.lms:
            by_claim[party.claim].append(party)
    for claim, group in by_claim.items():
        for party in (party for party in group if party.sure == Sure.NOTEBOOK):
            run = party.hand_ins[-1].first_run
            earlier = [p for p in group if p.hand_ins[-1].first_run < run and not p.came_with(party)]
            corrected = {p.id for p in earlier if p.sure == Sure.TEACHER and p.id != party.id}
            if corrected and not roster.find(claim):
                party.id, party.flags = _one_of({p.id for p in earlier}), ["mismatched_id"]


def _attach_printouts(parties: Sequence[Party]) -> None:
    """A nameless file, such as a PDF, goes with the only notebook of the same name."""
    at = defaultdict(set)
    for party in parties:
        for hand_in in party.hand_ins:
            if hand_in.result.usable and hand_in.digest:
                at[place(hand_in.file)].add(party.id)
    for party in parties:
        first = party.hand_ins[0]
        if not party.id and not party.sender.lms and "not_a_notebook" in first.result.status:
            party.id = min(owners) if len(owners := at[place(first.file)]) == 1 else ""
            party.sure = Sure.PATH if party.id else Sure.NOTHING


def _settle_rivals(parties: Sequence[Party]) -> None:
    """Of two people with one ID, only one who is the surer keeps it."""
    by_id = defaultdict(list)
    for party in parties:
        if party.id:
            by_id[party.id].append(party)
    for group in by_id.values():
        for party in group:
            if any(
                other.sure >= party.sure and _rivals(party, other) for other in group if other is not party
            ):
                party.id = ""
                party.flags.append("duplicate_id")


def _rivals(a: Party, b: Party) -> bool:
    """Whether they may be two people, and not one student's two versions."""
    if a.sender.lms and b.sender.lms:
        return a.came_with(b) or a.sender.name != b.sender.name
    if not a.came_with(b) or all(p.sure >= Sure.PATH or p.sender.lms for p in (a, b)):
        return False
    pairs = [(x, y) for x in a.hand_ins for y in b.hand_ins if x.result.usable and y.result.usable]
    return bool(pairs) and not any(x.digest == y.digest or place(x.file) == place(y.file) for x, y in pairs)
