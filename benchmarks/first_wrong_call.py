"""What `check` says of engines in which one bug or slip has been planted.

python -m benchmarks.first_wrong_call [--show] [--bugs N] FILE...

It counts how often the finding names the changed function, how often `look_at` is within two lines
of the change, and how often a statement is false. A bug counts if the check notices it. A file that
does not pass as it is, is left out. `styles/tuned` has the engines on which the method was
developed.

A statement counts as false if the value that a call "should give" is another outcome than the
unchanged engine's function gives on that board, or if it tells of a missing `return` or of shared
rows in a function that was not changed.
"""

import argparse
import ast
import random
import shutil
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.planting import bugs_for
from ttt_tui.checker.checking import check_engine
from ttt_tui.checker.fitting import open_engine
from ttt_tui.checker.options import CheckOptions
from ttt_tui.checker.submissions import Submission
from ttt_tui.checker.tracing import call_tree
from ttt_tui.engine import judgement
from ttt_tui.engine.solver import never

STYLES = Path(__file__).parent / "styles"
OPTIONS = CheckOptions(timeout=1)
SLIPS = ("without a return", "very same rows")


def ask_in_few_positions():
    """Late ones, which spares the slow openings."""
    late = [(at, right) for at, right in judgement.right_moves().items() if len(at.moves) <= 5]
    few = dict(late[::14])
    judgement.right_moves = lambda: few


def written(source, folder):
    shutil.copy(STYLES / "rules.py", folder)
    file = Path(folder, "engine.py")
    file.write_text(source)
    return Submission(file.name, file)


def is_false(grade, bug, original):
    finding = grade.finding
    if any(slip in finding.words for slip in SLIPS):
        return finding.function != bug.function
    call = grade.first_wrong_call
    if not call or not isinstance(call.right, int | float):
        return False
    with open_engine(original, OPTIONS, never) as runner:
        tree = call_tree(runner, call.root)
    twins = [
        each
        for each in (tree.root.walk() if tree else ())
        if (each.function, each.position) == (call.function, call.position)
        if isinstance(each.right, int | float)
    ]
    return any(
        (each.right > 0) - (each.right < 0) != (call.right > 0) - (call.right < 0) for each in twins
    )


def outcome(bug, original):
    with tempfile.TemporaryDirectory() as folder:
        grade = check_engine(written(bug.source, folder), OPTIONS)
    finding = grade.finding
    if grade.judgement.verdict is judgement.Verdict.PERFECT:
        return Counter(), ""
    counts = Counter(bugs=1)
    if finding:
        is_named = finding.function == bug.function
        counts += Counter(named=is_named, misnamed=not is_named)
        counts += Counter(
            near=abs(finding.line - bug.line) <= 2, false=is_false(grade, bug, original)
        )
    said = finding and f"{finding.function}, line {finding.line}: {finding.words}"
    return counts, f"{' '.join(counts)}: {bug.function}, line {bug.line}, {bug.kind}. {said}"


def measure(file, count, show):
    source = ast.unparse(ast.parse(file.read_bytes()))
    bugs = list(bugs_for(source))
    bugs = random.Random(1).sample(bugs, min(len(bugs), count))
    total = Counter()
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as pool:
        original = written(source, folder)
        if check_engine(original, OPTIONS).judgement.verdict is not judgement.Verdict.PERFECT:
            return total
        for counts, line in pool.map(outcome, bugs, [original] * len(bugs)):
            total += counts
            if show and line:
                print(f"    {line}")
    return total


def words(counts):
    shares = (
        f"{counts[each]} {each} ({counts[each] / max(counts['bugs'], 1):.0%})"
        for each in ("named", "misnamed", "near", "false")
    )
    return f"{counts['bugs']} bugs: {', '.join(shares)}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--bugs", type=int, default=12, help="for each file")
    parser.add_argument("--show", action="store_true", help="list each with what was said of it")
    args = parser.parse_args()
    ask_in_few_positions()
    total = Counter()
    for file in args.files:
        counts = measure(file, args.bugs, args.show)
        print(f"  {file.parent.name}/{file.name}: {words(counts)}", flush=True)
        total += counts
    print(words(total))
