"""What was seen to go wrong in a program, and where. The report, the JSON and `debug` all show it.

Each sentence states something that was recorded.
"""

from pathlib import Path
from typing import NamedTuple

from ttt_tui.engine.faults import Fault, FaultKind
from ttt_tui.game import printable
from ttt_tui.text.words import sentence

TOP_LEVEL = "<module>"


class Finding(NamedTuple):
    words: str = ""
    function: str | None = None
    file: Path | None = None
    line: int | None = None
    """The line to look at."""
    first_line: int | None = None
    """Where its function begins, if that is known."""


def function_words(name: str | None) -> str:
    return {None: "it", TOP_LEVEL: "the file's top level"}.get(name, f"{name}()")


def finding_of(fault: Fault) -> Finding:
    """A crash or a loop, at its own line."""
    name = function_words(fault.function)
    is_a_crash = fault.kind is FaultKind.EXCEPTION
    is_a_loop = fault.kind is FaultKind.TIMEOUT and fault.line
    words = sentences(
        f"{name} crashed with {fault.message}" if is_a_crash else fault.message,
        f"{name} was still running at line {fault.line}" if is_a_loop else "",
    )
    return Finding(words, fault.function, fault.file, fault.line)


def sentences(*clauses: str) -> str:
    """A sentence for each clause that is not empty. A function's name keeps its small letter."""
    texts = (
        clause[0] + sentence(clause)[1:] if clause.split()[0].endswith(")") else sentence(clause)
        for clause in filter(str.strip, clauses)
    )
    return printable(" ".join(texts))
