"""How each system names the entries of its download, and so whose work each entry is."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import yaml

from ttt_tui.checker.submissions import Student
from ttt_tui.game import UnreadableError

CANVAS = "Canvas"
MOODLE = "Moodle"
_BLACKBOARD = "Blackboard"

_ENDING = re.compile(r"(\.py\.txt|\.\w{1,5})$")
_CANVAS_TEXT = r"(?:text|link)\.html$"
_CANVAS_FILE = rf"(?:(?P<upload>\d+)_(?!{_CANVAS_TEXT})|(?={_CANVAS_TEXT}))(?P<file>.+)"
_CANVAS_COPY = re.compile(r"-(\d+|[0-9a-f-]{36})(?=(\.[A-Za-z]\w*)+$)")
"""Canvas calls a file that is handed in again `game-1.py`, and in the end `game-UUID.py`."""


class Work(NamedTuple):
    """What one student has handed in."""

    student: Student
    entries: dict[str, Path]
    """Each file or folder that counts, by the name that the student gave it."""
    replaced: Sequence[Path] = ()
    """The files that the student has handed in again since."""


_Groups = dict[str, str]
"""What the groups of a layout's pattern hold for one entry."""

_Roster = dict[str, list[Student]]
"""The students, by the `owner` in the names of their entries. A team has one owner."""


class Layout(NamedTuple):
    """One system's way to name an entry. These groups of its pattern have a meaning:

    owner    is the same in all of one student's entries, and in nobody else's
    name     is the student's name, and `id` their id
    late     is there if the work was late
    file     is the name that the student gave the file
    upload   is a number that rises with each file that is handed in
    attempt  is the time at which all the files of one attempt were handed in
    roster   is there in the system's own files, which say who the students are
    """

    system: str
    pattern: str
    read_roster: Callable[[Path], _Roster] | None = None

    def fits(self, entry: Path) -> bool:
        return bool(re.fullmatch(self.pattern, entry.name))


def _read_blackboard_receipt(receipt: Path) -> _Roster:
    """A receipt begins with `Name: Full Name (username)`."""
    with suppress(OSError), receipt.open(encoding="utf-8-sig", errors="replace") as file:
        if found := re.match(r"[^:]+: (.+) \((.+)\)", file.readline(500)):
            return {receipt.name.rpartition("_attempt_")[0]: [Student(found[1], found[2])]}
    return {}


def _without_a_receipt(owner: str, roster: _Roster) -> Student:
    """`HW_zoe_lee` may be `lee` or `zoe_lee`, unless a classmate's receipt shows the title.

    A student whose username is in doubt has no id, and so gets nobody else's row in a gradebook.
    """
    titles = {other.removesuffix(str(student.id)) for other, [student] in roster.items()}
    possible = [owner[found.end() :] for found in re.finditer("_", owner)]
    username, *others = [n for n in possible if owner.removesuffix(n) in titles] or possible
    return Student(owner) if others else Student(username, username)


def _read_gradescope_metadata(file: Path) -> _Roster:
    # A base loader leaves every value as text, so an id keeps its leading zeros.
    loader = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
    try:
        return {
            folder: [_submitter(fields, folder) for fields in submission[":submitters"]]
            for folder, submission in yaml.load(file.read_bytes(), loader).items()
        }
    except (OSError, yaml.YAMLError, AttributeError, KeyError, TypeError):
        raise UnreadableError(
            f"{file.name} can't be read", "export it again, or remove it to mark without names"
        ) from None


def _submitter(fields: dict[str, str], folder: str) -> Student:
    """Any of a student's three fields may be missing or empty."""
    name, id, email = (fields.get(key, "").strip() or None for key in (":name", ":sid", ":email"))
    return Student(name or email or id or folder, id, email=email)


LAYOUTS = (
    Layout(
        MOODLE,
        r"(?P<owner>(?P<name>.+?)(_(?P<id>\d+))?)_assignsubmission_[a-z]+_?(?P<file>.*)",
    ),
    Layout(
        _BLACKBOARD,
        r"(?P<owner>(?P<name>.+_[^_]+))_attempt_(?P<attempt>\d{4}(?:-\d\d){5})"
        r"(?:_(?P<file>.+)|(?P<roster>\.txt))",
        read_roster=_read_blackboard_receipt,
    ),
    Layout(
        "Gradescope",
        r"(?P<owner>(?P<name>submission_\d+))|(?P<roster>submission_metadata\.yml)",
        read_roster=_read_gradescope_metadata,
    ),
    Layout(
        f"anonymous {CANVAS}",
        rf"(?P<late>LATE_)?(?P<owner>(?P<name>anon_(?P<id>[A-Za-z0-9]+)))_{_CANVAS_FILE}",
    ),
    Layout(
        CANVAS,
        rf"(?P<name>.+?)_(?P<late>LATE_|late_)?(?P<owner>(?P<id>\d+))_{_CANVAS_FILE}",
    ),
)


def gather(entries: Sequence[Path], layout: Layout, ids: Collection[str] = ()) -> list[Work] | None:
    """Each student's work, or `None` if the system can't have made these entries, which all fit.

    A name such as `hw_1_2026_a.py` looks like one from Canvas by chance. But Canvas gives each
    file a number of its own, and each student one name. `ids` are those of the gradebook.
    """
    roster: _Roster = {}
    owners: defaultdict[str, dict[Path, _Groups]] = defaultdict(dict)
    readings = {entry: list(_readings(entry, layout)) for entry in entries}
    certain = {(only["name"], only["owner"]) for only, *others in readings.values() if not others}

    def likelihood(groups: _Groups) -> tuple[bool, bool]:
        return (groups["name"], groups["owner"]) in certain, groups["owner"] in ids

    for entry in entries:
        groups = max(reversed(readings[entry]), key=likelihood)
        if layout.read_roster and groups["roster"]:
            roster |= layout.read_roster(entry)
        if groups["owner"]:
            owners[groups["owner"]][entry] = groups
    class_work = []
    for owner, files in owners.items():
        uploads = [groups["upload"] for groups in files.values() if groups.get("upload")]
        if len(set(uploads)) < len(uploads) or len({each["name"] for each in files.values()}) > 1:
            return None
        first, *_ = files.values()
        late = any(groups["late"] for groups in files.values()) if "late" in first else None
        named = Student(_composed(first["name"]), first.get("id") or None)
        if layout.system == _BLACKBOARD and owner not in roster:
            named = _without_a_receipt(owner, roster)
        for student in roster.get(owner) or [named]:
            class_work.append(_latest(student._replace(system=layout.system, late=late), files))
    return class_work


def _readings(entry: Path, layout: Layout) -> Iterator[_Groups]:
    """In `team_1_4711_9001_game.py` from Canvas, the name may end at `team` or at `team_1`."""
    if match := re.fullmatch(layout.pattern, entry.name):
        yield (groups := match.groupdict(""))
        while (
            layout.system == CANVAS
            and not groups["late"]
            and (more := re.fullmatch(r"(\d+)_(.+)", groups["file"]))
        ):
            ids = dict.fromkeys(["id", "owner"], groups["upload"])
            name = f"{groups['name']}_{groups['id']}"
            yield (groups := groups | ids | {"name": name, "upload": more[1], "file": more[2]})


def work_of_one(entry: Path) -> Work:
    """An entry that fits no layout is the work of a student who is named after it."""
    name = entry.name if entry.is_dir() else _ENDING.sub("", entry.name)
    return Work(Student(_composed(name)), {entry.name: entry})


def _latest(student: Student, files: dict[Path, _Groups]) -> Work:
    """Only the last attempt counts, and of two files with one name, the one uploaded last."""
    handed_in = [entry for entry in files if not files[entry].get("roster")] or [*files]
    last_attempt = max(files[entry].get("attempt", "") for entry in handed_in)
    latest = {}
    for entry in sorted(handed_in, key=lambda entry: int(files[entry].get("upload") or 0)):
        groups = files[entry]
        if groups.get("attempt", "") == last_attempt:
            name = groups.get("file") or entry.name
            latest[_CANVAS_COPY.sub("", name) if "upload" in groups else name] = entry
    return Work(student, latest, [entry for entry in handed_in if entry not in latest.values()])


def _composed(name: str) -> str:
    """macOS writes a letter and its accent as two characters, and this joins them again."""
    return unicodedata.normalize("NFC", name)
