"""Reads a tree of numbers as courses write it: nested lists, a flat list, or a dictionary.

The text is first put into Python's spelling, then parsed by `ast`, and never run.
"""

import ast
import re
import unicodedata
import warnings
from typing import NamedTuple

from ttt_tui.explorer.trees import Nested, Path
from ttt_tui.game.errors import UnreadableError, quoted

MOST_CHARACTERS = 100_000
MOST_LEAVES = 1000
DEEPEST = 12
LONGEST_NAME = 20

_ADVICE = "write nested lists of numbers, as in [[3,5],[2,9]]"
_TOKEN = re.compile(
    r"""
    (?P<comment> (?:\#|//|```) .* )
    | '[^'\n]*' | "[^"\n]*"
    | (?: (?<![\w.]) [-+] )? [\w.]+ (?: (?<=\d[eE]) [-+]\d+ )?
    | [][(){},:]
    | (?P<stray> \S )
    """,
    re.VERBOSE,
)
_ACCENTED = re.compile(r"\w[\u0300-\u036f]{1,3}")
"""A letter with its accents apart. Joining an endless run of them would take quadratic time."""
_ASSIGNMENT = re.compile(r"[\w\s:\[\],]*=")


class WrittenTree(NamedTuple):
    lists: Nested
    names: dict[Path, str]

    @property
    def is_flat(self) -> bool:
        """Whether it is one list of leaves."""
        lists = self.lists
        return isinstance(lists, list) and not any(isinstance(item, list) for item in lists)


def read_numbers(text: str, branching: int | None = None) -> WrittenTree:
    """With `branching`, a flat list of leaves is grouped into a full tree."""
    if len(text) > MOST_CHARACTERS:
        raise UnreadableError(f"the tree is too long: it may have {MOST_CHARACTERS:,} characters")
    tree = _TreeBuilder().build(_parse(_python_spelling(text)))
    return tree if branching is None else _grouped(tree, branching)


def _python_spelling(text: str) -> str:
    """One line with no comment or assignment, square brackets for round, and every comma."""
    text = _ACCENTED.sub(lambda match: unicodedata.normalize("NFC", match[0]), text)
    text = text.replace("−", "-")
    found = [match for match in _TOKEN.finditer(text) if not match["comment"]]
    tokens = [match[0] for match in found]
    start = tokens.index("=") + 1 if "=" in tokens else 0
    if not _ASSIGNMENT.fullmatch(" ".join(tokens[:start])):
        start = 0
    end = -1 if tokens[-1:] == [";"] else len(tokens)
    if stray := next((match for match in found[start:end] if match["stray"]), None):
        rest = text[stray.start() :].partition("\n")[0]
        raise UnreadableError(f"the tree can't be read at {quoted(rest[:12])}: {_ADVICE}")
    if not tokens[start:end]:
        raise UnreadableError(f"the tree is empty: {_ADVICE}")
    spelled: list[str] = []
    for token in tokens[start:end]:
        token = {"(": "[", ")": "]"}.get(token, token)
        ends_an_item = spelled and spelled[-1] not in ("[", "{", ",", ":")
        if ends_an_item and token not in ("]", "}", ",", ":"):
            spelled.append(",")
        spelled.append(token)
    if "," in spelled and spelled[0] not in ("[", "{"):
        spelled = ["[", *spelled, "]"]
    return "".join(spelled)


def _parse(source: str) -> ast.expr:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, mode="eval").body
    except SyntaxError as error:
        if "too many nested" in error.msg:
            raise _too_deep_error() from None
        rest = "" if "never closed" in error.msg else source[max(0, (error.offset or 1) - 1) :]
        found = quoted(rest[:12]) if rest else "the end"
        raise UnreadableError(f"the tree can't be read at {found}: {_ADVICE}") from None
    except (ValueError, RecursionError, MemoryError):  # A null byte, or an endless expression.
        raise UnreadableError(f"the tree can't be read: {_ADVICE}") from None
    if isinstance(tree, ast.Tuple):
        if len(tree.elts) > 1:
            raise UnreadableError("something follows the tree's last bracket: give just one tree")
        return tree.elts[0]
    return tree


class _TreeBuilder:
    """Turns parsed text into nested lists, and notes each name under its node's path."""

    def __init__(self) -> None:
        self._names: dict[Path, str] = {}
        self._definitions: dict[str, ast.expr] = {}
        self._leaves = 0

    def build(self, tree: ast.expr) -> WrittenTree:
        if not isinstance(tree, ast.Dict):
            return WrittenTree(self._node(tree, ()), self._names)
        self._definitions = _entries(tree)
        values = self._definitions.values()
        children = {_name_in(part) for value in values for part in ast.walk(value)}
        roots = [name for name in self._definitions if name not in children]
        if len(roots) != 1:
            found = " and ".join(map(quoted, roots[:2])) or "none"
            raise UnreadableError(
                f"a tree has one root, which is no node's child, but found {found}: "
                "write it as in {'A': ['B', 'C'], 'B': [3, 5], 'C': [2, 9]}"
            )
        lists = self._named(roots[0], self._definitions[roots[0]], ())
        if apart := sorted(self._definitions.keys() - self._names.values()):
            raise UnreadableError(f"no branch of the tree leads to {quoted(apart[0])}")
        return WrittenTree(lists, self._names)

    def _node(self, item: ast.expr, path: Path) -> Nested:
        if len(path) > DEEPEST:
            raise _too_deep_error()
        if name := _name_in(item):
            if name not in self._definitions:
                raise UnreadableError(
                    f"{quoted(name)} has no number and no children in the tree: {_ADVICE}"
                )
            return self._named(name, self._definitions[name], path)
        if isinstance(item, ast.Dict) and item.keys:
            entries = enumerate(_entries(item).items())
            return [self._named(name, value, (*path, index)) for index, (name, value) in entries]
        if isinstance(item, ast.List | ast.Set) and item.elts:
            return self._listed(item.elts, path)
        return self._leaf(item)

    def _listed(self, items: list[ast.expr], path: Path) -> Nested:
        """A list of children, unless it begins with its own name."""
        name = self._own_name(items)
        if not name:
            return [self._node(item, (*path, index)) for index, item in enumerate(items)]
        rest = items[1:]
        # One number after a name is its value, and one list without a name has its children.
        has_one_named_child = isinstance(rest[0], ast.List) and self._own_name(rest[0].elts)
        is_alone = len(rest) == 1 and not has_one_named_child
        return self._named(name, rest[0] if is_alone else ast.List(rest), path)

    def _own_name(self, items: list[ast.expr]) -> str:
        """In a dictionary a list never has one, since a name there stands for a child."""
        return _name_in(items[0]) if len(items) > 1 and not self._definitions else ""

    def _named(self, name: str, content: ast.expr, path: Path) -> Nested:
        if path in self._names:
            raise UnreadableError(
                f"{quoted(self._names[path])} and {quoted(name)} name one node of the tree: "
                "put a node's children in a list"
            )
        if len(name) > LONGEST_NAME or not name.isprintable():
            raise UnreadableError(
                f"{quoted(name)} can't name a node of the tree: "
                f"a name has up to {LONGEST_NAME} printable characters"
            )
        self._names[path] = name
        return self._node(content, path)

    def _leaf(self, item: ast.expr) -> float:
        sign = 1
        if isinstance(item, ast.UnaryOp) and isinstance(item.op, ast.USub | ast.UAdd):
            sign = -1 if isinstance(item.op, ast.USub) else 1
            item = item.operand
        value = item.value if isinstance(item, ast.Constant) else None
        if isinstance(value, str):
            raise UnreadableError(f"{quoted(value)} is no number: write a leaf without quotes")
        if isinstance(value, bool) or not isinstance(value, int | float):
            what = "a node with no children" if isinstance(item, ast.List | ast.Dict) else "a leaf"
            raise UnreadableError(f"found {what} that is no number in the tree: {_ADVICE}")
        if abs(value) > 1e9:
            raise UnreadableError("a number in the tree is too large: it may be up to a billion")
        self._leaves += 1
        if self._leaves > MOST_LEAVES:
            raise UnreadableError(f"the tree has too many numbers: it may have {MOST_LEAVES:,}")
        return sign * value


def _name_in(item: ast.AST | None) -> str:
    """A word, in quotes or not. A number in quotes is no name."""
    if isinstance(item, ast.Name):
        return (
            ""
            if item.id.lower() in ("nan", "inf", "infinity", "null", "true", "false")
            else item.id
        )
    if isinstance(item, ast.Constant) and isinstance(item.value, str):
        return item.value.strip() if any(map(str.isalpha, item.value)) else ""
    return ""


def _entries(dictionary: ast.Dict) -> dict[str, ast.expr]:
    entries = {}
    for key, value in zip(dictionary.keys, dictionary.values, strict=True):
        name = _name_in(key)
        if name in ("", "children", "value"):
            raise UnreadableError(
                "each key of a tree's dictionary is a node's name, with a letter in it: "
                "write it as in {'A': ['B', 'C'], 'B': [3, 5], 'C': [2, 9]}"
            )
        if name in entries:
            raise UnreadableError(f"the tree has two entries for {quoted(name)}: rename one")
        entries[name] = value
    return entries


def _too_deep_error() -> UnreadableError:
    return UnreadableError(
        f"the tree is too deep, or leads in a circle: it may have {DEEPEST} levels"
    )


def _grouped(flat: WrittenTree, branching: int) -> WrittenTree:
    level = flat.lists
    if not isinstance(level, list) or not flat.is_flat or flat.names:
        raise UnreadableError("--branching is for a flat list of leaves, as in [3,5,2,9]")
    sizes = [branching**levels for levels in range(1, DEEPEST + 1)]
    if len(level) not in sizes:
        raise UnreadableError(
            f"a tree with {branching} branches at each node has {sizes[0]}, {sizes[1]}, {sizes[2]} "
            f"or more leaves, not {len(level)}; write any other shape as nested lists"
        )
    while len(level) > branching:
        level = [level[start : start + branching] for start in range(0, len(level), branching)]
    return WrittenTree(level, {})
