"""How often the first wrong call is in the function where a bug was planted.

python -m benchmarks.first_wrong_call [--show] [STYLE...]

`styles/tuned` has the engines on which the method was developed, and `styles/held_out` those that
were written after it. With --show, each bug is listed with what was said of it.

A bug counts if it leads to a wrong move, or to an answer that is no legal move. One that only makes
the engine crash is set apart, since its error has a line already.
"""

import random
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.planting import Bug, bugs_for
from ttt_tui.checker.asking import Play
from ttt_tui.checker.fitting import open_engine
from ttt_tui.checker.options import CheckOptions
from ttt_tui.checker.submissions import Submission
from ttt_tui.checker.tracing import find_first_wrong_call
from ttt_tui.engine.faults import FaultKind
from ttt_tui.engine.judgement import judge, right_moves
from ttt_tui.engine.solver import never

STYLES = Path(__file__).parent / "styles"
BUGS_FOR_A_STYLE = 25
RISKY = [at for at, right in right_moves().items() if len(right) < at.empty.bit_count() <= 5]
POSITIONS = RISKY[::3]
"""A bug that shows nowhere among these is not counted. That spares the slow openings."""


def first_failures(runner):
    """The engine's play, up to the point where it has made enough wrong moves."""
    answers = {}
    for start in range(0, len(POSITIONS), 50):
        answers |= runner.answers(POSITIONS[start : start + 50])
        judgement = judge(answers)
        if len(judgement.wrong) >= 4 or len(judgement.faults) >= 300:
            break
    return Play(answers, judgement, {}, {})


def outcome(bug, folder):
    """What became of one bug, and the engine's search if a call in it was named."""
    file = folder / "engine.py"
    file.write_text(bug.source)
    options = CheckOptions(timeout=5)
    with open_engine(Submission(file.name, file), options, never) as runner:
        play = first_failures(runner)
        tree = find_first_wrong_call(runner, play)
    if tree and tree.first_wrong_call.function != bug.function:
        return "misnamed", tree
    if not play.failed:
        return "harmless", None
    kinds = {fault.kind for fault in play.judgement.faults.values()}
    if not play.judgement.wrong and kinds <= {FaultKind.EXCEPTION, FaultKind.TIMEOUT}:
        return "only crashes", tree
    return "named" if tree else "none named", tree


def measure(style, folder, show):
    source = style.read_text()
    assert outcome(Bug("", "none", 0, source), folder)[0] == "harmless", f"{style} is not right"
    bugs = list(bugs_for(source))
    counts = Counter()
    for bug in random.Random(1).sample(bugs, min(len(bugs), BUGS_FOR_A_STYLE)):
        result, tree = outcome(bug, folder)
        counts[result] += 1
        if show and result != "harmless":
            said = tree.explanation if tree else ""
            print(f"    {result}: {bug.function}, line {bug.line}, {bug.kind}. {said}")
    return counts


def words(counts):
    total = counts["named"] + counts["none named"] + counts["misnamed"]
    shares = ", ".join(
        f"{counts[each]} {each} ({counts[each] / total:.0%})" for each in ("named", "misnamed")
    )
    return f"{total} bugs, {shares}; {counts['harmless']} harmless, {counts['only crashes']} crash"


if __name__ == "__main__":
    wanted = set(sys.argv[1:]) - {"--show"}
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copy(STYLES / "rules.py", scratch)
        for group in ("tuned", "held_out"):
            total = Counter()
            for style in sorted((STYLES / group).glob("*.py")):
                if not wanted or wanted & {style.stem, group}:
                    counts = measure(style, Path(scratch), "--show" in sys.argv)
                    print(f"  {style.stem}: {words(counts)}", flush=True)
                    total += counts
            if total:
                print(f"{group}: {words(total)}")
