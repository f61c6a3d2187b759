"""Reads a tree of numbers as courses write it: nested lists, or each node's name with its content.

A dictionary and lines such as `A -> B, C` are the same thing here: a list of entries.
"""

import re
import unicodedata
from typing import NamedTuple

from ttt_tui.explorer.trees import Nested, Path
from ttt_tui.game import UnreadableError, quoted

MOST_CHARACTERS = 100_000
MOST_LEAVES = 1000
DEEPEST = 12
LONGEST_NAME = 20

_ADVICE = "write nested lists of numbers, as in [[3,5],[2,9]]"
_TOO_DEEP = f"the tree is too deep, or leads in a circle: it may have {DEEPEST} levels"
_NO_NAME = r"(?i)[\W\d]*|nan|inf|infinity|null|none|true|false|children|value"
_TOKEN = r"""(?mx)
    # Comments, separators, types, a word for the root and other Python are dropped.
      (?: \#|//|``` | ^(?:import|from)[ ]\w | ^print\( ) .*
    | ,(?!\s*+,) | ;(?=[ ]*+($|\#|//|\w++[ ]*+[-:=]))
    | ^[ \t]*+ (?: \w++ (?:\[\])*+ [ ]++ ){1,3} (?=\w++ (?:\[\d*+\])*+ [ ]*+=)
    | "?(?i:root)"? [ ]*+[:=][ ]*+ ['"]\w++['"] (?![ ,]*+['"]?[\w.-]++['"]?+(?!:))
    | \bself\. | \bdict(?=\() | (?<=:[ ]) (?:None|null)\b
    | (?P<key> '[^'\n]*+' | "[^"\n]*+" | \w++ )
      (?: (?:\[\d*+\])++ | :[ ]*+ (?i:list|dict|tuple) [\w\[\], |]*+ (?==) )?
      [ \t]*+ (?P<sign> [-=]{1,2}> | [→:=] )
    | (?P<number> (?<![\w.]) [-+]? (?:\d{1,20}+(?:\.\d*+)?|\.\d++) (?:[eE][-+]?\d++)? (?![\w.]) )
    | (?P<name> '[^'\n]*+' | "[^"\n]*+" | \d*+[^\W\d]\w*+ )
    | (?P<open> [\[({] )
    | (?P<close> [\])}] )
    | (?P<stray> \S )
"""


class WrittenTree(NamedTuple):
    lists: Nested
    names: dict[Path, str]

    @property
    def is_flat(self) -> bool:
        """Whether it is one list of leaves without names."""
        items = self.lists if isinstance(self.lists, list) else [[]]
        return not self.names and not any(isinstance(item, list) for item in items)


class _Entry(NamedTuple):
    """A name, a sign such as `:` or `->`, and what follows the sign."""

    name: str
    sign: str
    content: list["_Item"]


_Item = float | str | _Entry | list["_Item"]


def read_numbers(text: str, branching: int | None = None) -> WrittenTree:
    """With `branching`, a flat list of leaves is grouped into a full tree."""
    if len(text) > MOST_CHARACTERS:
        raise UnreadableError(f"the tree is too long: it may have {MOST_CHARACTERS:,} characters")
    # Joining an endless run of accents to their letter would take quadratic time.
    text = re.sub(r"\w[\u0300-\u036f]{1,3}", lambda m: unicodedata.normalize("NFC", m[0]), text)
    tree = _TreeBuilder().build(_parse(text.replace("−", "-")))
    return tree if branching is None else _grouped(tree, branching)


def _parse(text: str) -> list[_Item]:
    """The outermost items. An entry takes one item, or outside brackets all up to the next."""
    stack: list[list[_Item]] = [[]]
    for token in re.finditer(_TOKEN, text):
        items = stack[-1]
        if items and isinstance(last := items[-1], _Entry) and not (stack[1:] and last.content):
            items = last.content
        if token["key"]:
            stack[-1].append(_Entry(_unquoted(token["key"]), token["sign"], []))
        elif token["number"]:
            items.append(float(token[0]))
        elif token["name"]:
            items.append(_unquoted(token[0]))
        elif token["open"]:
            stack.append([])
            items.append(stack[-1])
        elif token["close"] and stack[1:]:
            stack.pop()
        elif token.lastgroup:
            rest = text[token.start() :].partition("\n")[0]
            raise UnreadableError(f"the tree can't be read at {quoted(rest[:12])}: {_ADVICE}")
        if len(stack) > 3 * DEEPEST:
            raise UnreadableError(_TOO_DEEP)
    if stack[1:] or not stack[0]:
        cause = "can't be read at the end" if stack[0] else "is empty"
        raise UnreadableError(f"the tree {cause}: {_ADVICE}")
    return stack[0]


def _unquoted(word: str) -> str:
    return word[1:-1].strip() if word[0] in "'\"" else word


def _one(items: list[_Item]) -> _Item:
    """Items without brackets around them are a list, unless there is just one."""
    if items[1:] and any(isinstance(item, list) for item in items):
        raise UnreadableError("something follows the tree's last bracket: give just one tree")
    return items[0] if len(items) == 1 else items


def _entries(item: _Item) -> list[_Entry]:
    """The entries that make up a dictionary, or none for any other item."""
    items = item if isinstance(item, list) else []
    entries = [each for each in items if isinstance(each, _Entry)]
    return entries if len(entries) == len(items) else []


def _outermost(items: list[_Item]) -> _Item:
    """The tree without a variable's name. Several dictionaries make one."""
    parts = [_one(item.content) if isinstance(item, _Entry) else item for item in items]
    if items[1:] and all(map(_entries, parts)):
        return [entry for part in parts for entry in _entries(part)]
    if (entries := _entries(items)) and (entries[1:] or entries[0].sign != "="):
        return items
    tree = _one(parts if entries else items)
    return _outermost(tree) if isinstance(tree, list) and _entries(tree) else tree


def _names_in(item: _Item) -> set[str]:
    """The names that stand for nodes which are given elsewhere."""
    parts = item.content if isinstance(item, _Entry) else item
    if isinstance(parts, list):
        return {name for part in parts for name in _names_in(part)}
    return {item} if isinstance(item, str) else set()


class _TreeBuilder:
    """Turns items into nested lists, and notes each name under its node's path."""

    def __init__(self) -> None:
        self._names: dict[Path, str] = {}
        self._contents: dict[str, _Item] = {}
        self._leaves = 0

    def build(self, items: list[_Item]) -> WrittenTree:
        tree = _outermost(items)
        for entry in _entries(tree):
            self._define(entry)
        if self._contents:
            roots = sorted(self._contents.keys() - _names_in(tree))
            if len(roots) != 1:
                found = " and ".join(map(quoted, roots[:2])) or "none"
                raise UnreadableError(
                    f"a tree has one root, which is no node's child, but found {found}: "
                    "write it as in {'A': ['B', 'C'], 'B': [3, 5], 'C': [2, 9]}"
                )
            tree = roots[0]
        lists = self._node(tree, ())
        if apart := sorted(self._contents.keys() - self._names.values()):
            raise UnreadableError(f"no branch of the tree leads to {quoted(apart[0])}")
        return WrittenTree(lists, self._names)

    def _define(self, entry: _Entry) -> None:
        """Each arrow to a name adds a child. A leaf may also be listed as having no children."""
        content = _one(entry.content)
        known = self._contents.get(entry.name, [])
        if entry.sign not in ":=" and isinstance(content, str) and isinstance(known, list):
            content = [*known, content]
        elif [] not in (known, content):
            raise UnreadableError(f"the tree has two entries for {quoted(entry.name)}: rename one")
        self._contents[entry.name] = known if content == [] else content

    def _node(self, item: _Item, path: Path) -> Nested:
        if len(path) > DEEPEST:
            raise UnreadableError(_TOO_DEEP)
        match item:
            case _Entry(_, _, [str(child)]) if child in self._contents:  # It names only a move.
                return self._node(child, path)
            case _Entry(name, _, content):
                return self._named(name, _one(content), path)
            case str() if re.fullmatch(_NO_NAME, item) and item not in self._contents:
                raise UnreadableError(
                    f"{quoted(item)} is no number: write a leaf without quotes or letters"
                )
            case str() if item in self._contents:
                return self._named(item, self._contents[item], path)
            case str() | []:
                node = quoted(self._names.get(path, str(item)))
                raise UnreadableError(
                    f"{node} has no number and no children in the tree: {_ADVICE}"
                )
            case [str(name), first, *rest] if not (self._contents or re.fullmatch(_NO_NAME, name)):
                # One number after a name is its value, and one list without a name is its children.
                is_named = isinstance(first, list) and first[1:] and isinstance(first[0], str)
                return self._named(name, item[1:] if rest or is_named else first, path)
            case list():
                return [self._node(child, (*path, index)) for index, child in enumerate(item)]
        return self._leaf(item)

    def _named(self, name: str, content: _Item, path: Path) -> Nested:
        if path in self._names:
            raise UnreadableError(
                f"{quoted(self._names[path])} and {quoted(name)} name one node of the tree: "
                "put a node's children in a list"
            )
        if len(name) > LONGEST_NAME or not name.isprintable() or re.fullmatch(_NO_NAME, name):
            raise UnreadableError(
                f"{quoted(name)} can't be a node's name, which has up to {LONGEST_NAME} printable "
                "characters, with a letter among them"
            )
        self._names[path] = name
        return self._node(content, path)

    def _leaf(self, value: float) -> float:
        if abs(value) > 1e9:
            raise UnreadableError("a number in the tree is too large: it may be up to a billion")
        self._leaves += 1
        if self._leaves > MOST_LEAVES:
            raise UnreadableError(f"the tree has too many numbers: it may have {MOST_LEAVES:,}")
        return value


def _grouped(flat: WrittenTree, branching: int) -> WrittenTree:
    level = flat.lists
    if not isinstance(level, list) or not flat.is_flat:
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
