"""Stand-ins for Moodle and Canvas. They export sheets, and apply their importers' documented rules."""

import csv
import io
import re
import zipfile
from dataclasses import dataclass, field
from pathlib import PurePosixPath

# The Thai and German words are only plausible: the point is that none of them is known to the grader.
HEADINGS = {
    "en": "Identifier|Full name|ID number|Email address|Status|Grade|Maximum grade|Grade can be changed|"
    "Last modified (submission)|Last modified (grade)|Feedback comments",
    "th": "ตัวระบุ|ชื่อเต็ม|หมายเลข ID|ที่อยู่อีเมล|สถานะ|คะแนนที่ได้|คะแนนเต็ม|เปลี่ยนคะแนนได้|"
    "แก้ไขล่าสุด (งาน)|แก้ไขล่าสุด (คะแนน)|ความเห็น",
    "de": "ID|Vollständiger Name|Matrikelnummer|E-Mail-Adresse|Status|Bewertung|Bestwertung|Änderbar|"
    "Zuletzt geändert (Abgabe)|Zuletzt geändert (Bewertung)|Feedback als Kommentar",
}
PARTICIPANT = {"en": "Participant ", "th": "ผู้เข้าร่วม ", "de": "Teilnehmer/in"}
DATE = {
    "en": "Monday, 4 January 2027, 9:05 AM",
    "th": "จันทร์, 4 มกราคม 2027, 9:05AM",
    "de": "4. Januar 2027, 09:05",
}


def as_csv(rows, separator=",", encoding="utf-8-sig"):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)


def from_csv(content, separator=","):
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=separator))
    assert len(set(map(len, rows))) == 1
    return rows


@dataclass
class Person:
    name: str
    id: str
    grade: float | None = None
    comment: str = ""
    status: str = "Submitted for grading"
    files: dict = field(default_factory=dict)


@dataclass
class Moodle:
    people: dict  # by participant number
    language: str = "en"
    maximum: float = 100
    left_out: tuple = ()  # columns, by place

    @property
    def headings(self):
        return HEADINGS[self.language].split("|")

    def _number(self, value):
        return "" if value is None else f"{value:.2f}".replace(".", "," if self.language == "de" else ".")

    def rows(self):
        rows = [self.headings]
        for number, p in self.people.items():
            who = [
                f"{PARTICIPANT[self.language]}{number}",
                p.name,
                p.id,
                f"user{number}@example.org",
                p.status,
            ]
            marks = [self._number(p.grade), self._number(self.maximum), "Yes"]
            rows.append([*who, *marks, DATE[self.language], "-", p.comment])
        return [[cell for c, cell in enumerate(row) if c not in self.left_out] for row in rows]

    def upload_worksheet(self, content):
        headings, *rows = from_csv(content)
        identifier, grade, _modified = (headings.index(self.headings[c]) for c in (0, 5, 9))
        for row in rows:
            number = row[identifier].encode()[len(PARTICIPANT[self.language].encode()) :]
            if person := self.people.get(int(number)):
                assert self.language == "de" or "," not in row[grade]
                assert self.language != "de" or "." not in row[grade]
                if row[grade] and 0 <= (mark := float(row[grade].replace(",", "."))) <= self.maximum:
                    person.grade = mark
                if self.headings[10] in headings[1:]:
                    person.comment = row[headings.index(self.headings[10])]  # an empty cell erases it

    def upload_feedback(self, content):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for name in archive.namelist():
                _who, number, plugin, kind, rest = name.split("_", 4)
                assert (plugin, kind) == ("assignsubmission", "file") and name[0] not in ".~"
                self.people[int(number)].files[rest.lstrip("/")] = archive.read(name).decode()


@dataclass
class Canvas:
    people: dict  # by user ID
    assignments: dict  # each heading, with its points
    marks: dict = field(default_factory=dict)  # by user ID and heading
    uploads: dict = field(default_factory=dict)  # (user ID, file name), by attachment ID

    def rows(self):
        rows = [
            ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *self.assignments, "Current Score"]
        ]
        rows.append(["", "", "", "", "", *["Manual Posting"] * len(self.assignments), ""])
        rows.append(["    Points Possible", "", "", "", "", *self.assignments.values(), "(read only)"])
        for user, p in self.people.items():
            marks = [self.marks.get((user, heading), "") for heading in self.assignments]
            rows.append([p.name, str(user), p.id, f"user{user}", "S1", *marks, "50.00"])
        return rows

    def download_name(self, user, late=False, file="hw1.ipynb"):
        attachment = 9000 + len(self.uploads)
        self.uploads[attachment] = user, file
        name = re.sub(r"[ ,]", "", self.people[user].name.lower())
        return f"{name}{'_LATE' * late}_{user}_{attachment}_{file}"

    def import_gradebook(self, content, separator=","):
        headings, *rows = from_csv(content, separator)
        assert "Student" in headings[0] and headings[1:5] == ["ID", "SIS User ID", "SIS Login ID", "Section"]
        columns = {
            c: heading for c, heading in enumerate(headings) if c > 4 and "Current Score" not in heading
        }
        assert set(columns.values()) <= set(self.assignments), "it would be offered as a new assignment"
        for row in (row for row in rows if row[1]):
            self.marks |= {(int(row[1]), heading): row[c] for c, heading in columns.items()}

    def upload_feedback(self, content):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for name in archive.namelist():
                user, attachment = [
                    int(part) for part in PurePosixPath(name).name.split("_") if part.isdigit()
                ][:2]
                owner, own_name = self.uploads[attachment]
                assert owner == user
                self.people[user].files[own_name] = archive.read(name)
