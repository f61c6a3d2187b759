"""Reads a tree of numbers as homework writes it: nested lists, or a flat list of leaves."""

import json
import re

from ttt_tui.game.errors import UnreadableError, quoted

Nested = float | list["Nested"]

MOST_LEAVES = 1000
DEEPEST = 12

_ADVICE = "write nested lists of numbers, as in [[3,5],[2,9]]"


def read_numbers(text: str, branching: int | None = None) -> Nested:
    """With `branching`, a flat list of leaves is grouped into a full tree."""
    text = re.sub(r"^[\w\s:\[\]]*=|;\s*$", "", text).translate(str.maketrans("(){}−", "[][]-", "+"))
    text = re.sub(r"(?<=[\d\]])\s+(?=[-\d\[])", ",", text.strip())
    if "," in text and not text.startswith("["):
        text = f"[{text}]"
    text = re.sub(r",\s*(?=\])", "", text)
    depth = 0
    for char in text:
        depth += (char == "[") - (char == "]")
        if depth > DEEPEST:
            raise UnreadableError(f"the tree is too deep: it may have {DEEPEST} levels")
    try:
        tree: Nested = json.loads(text)
    except ValueError as error:
        rest = text[getattr(error, "pos", 0) :]
        found = quoted(rest[:12]) if rest.strip() else "the end"
        raise UnreadableError(f"the tree can't be read at {found}: {_ADVICE}") from None
    _check(tree)
    return tree if branching is None else _grouped(tree, branching)


def is_flat(tree: Nested) -> bool:
    return isinstance(tree, list) and not any(isinstance(item, list) for item in tree)


def _check(tree: Nested) -> None:
    items, leaves = [tree], 0
    for item in items:
        if isinstance(item, list) and item:
            items += item
        elif type(item) in (int, float) and not isinstance(item, list) and abs(item) <= 1e9:
            leaves += 1
        else:
            found = quoted(json.dumps(item))
            raise UnreadableError(f"found {found} in the tree: {_ADVICE}, up to a billion")
    if leaves > MOST_LEAVES:
        raise UnreadableError(f"the tree has {leaves:,} numbers: it may have {MOST_LEAVES:,}")


def _grouped(leaves: Nested, branching: int) -> Nested:
    if not isinstance(leaves, list) or not is_flat(leaves):
        raise UnreadableError("--branching is for a flat list of leaves, as in [3,5,2,9]")
    sizes = [branching**levels for levels in range(1, DEEPEST + 1)]
    if len(leaves) not in sizes:
        raise UnreadableError(
            f"a tree with {branching} branches at each node has {sizes[0]}, {sizes[1]}, {sizes[2]} "
            f"or more leaves, not {len(leaves)}; write any other shape as nested lists"
        )
    level = leaves
    while len(level) > branching:
        level = [level[start : start + branching] for start in range(0, len(level), branching)]
    return level
