"""Trees of numbers, as courses write them."""

import random

import pytest

from tests.explorer.trees import uneven_lists
from ttt_tui.explorer.reading import read_numbers
from ttt_tui.game.errors import UnreadableError

LISTS = [[3, -5], [2.5, 9]]


@pytest.mark.parametrize(
    "text",
    [
        "tree = [[3, −5], [2.5, +9]]",
        "```python\n[[3, -5], [2.5, 9]]\n```",
        "((3 -5) (25e-1 9))",
        "double tree[2][2] = {{3, -5}, {2.5, 9}};  // from the slides",
        "# week 3: [1, 2] = x\ntree: list[list[float]] = [\n [3, -5],  # it's min\n [2.5, 9],\n]\n",
    ],
)
def test_spellings_without_names(text):
    assert read_numbers(text) == (LISTS, {})


@pytest.mark.parametrize(
    "text",
    [
        "['A', ['B', ('d#', 3), -5], ['C', 2.5, 9]]",
        "('A', [('B', [('d#', 3), -5]), ('C', [2.5, 9])])",
        "(A (B ('d#' 3) -5) (C 2.5 9))",
        "{'B': ['d#', -5], 'A': ['B', 'C'], 'C': [2.5, 9], 'd#': 3}",
        '{"A": {"B": ["d#", -5], "C": [2.5, 9]}, "d#": 3}',
    ],
)
def test_spellings_with_names(text):
    assert read_numbers(text) == (LISTS, {(): "A", (0,): "B", (0, 0): "d#", (1,): "C"})


CHILDREN = "{'A': ['B', 'C'], 'B': ['D', 'E'], 'C': ['F', 'G']}"
VALUES = "{'D': 3, 'E': -5, 'F': 2.5, 'G': 9}"
LEAVES = "D=3\nE=-5\nF=2.5\nG=9\n"


@pytest.mark.parametrize(
    "text",
    [
        f"A: [B, C]\nB: [D, E]\nC: [F, G]\n{LEAVES}",
        f"{LEAVES}\nC = [F,G]\nA = [B,C]\nB = [D,E]",
        "A: B C\nB: D E\nC: F G\nD: 3; E: -5; F: 2.5; G: 9;",
        f"A -> B, C\nB -> D\nB -> E\nC → F G\n{LEAVES}",
        f"tree = {CHILDREN}\nvalues = {VALUES}",
        f"import math\nself.values = {VALUES}\nself.tree = {CHILDREN}\nroot = 'A'\nprint(root)",
        f"tree = {CHILDREN[:-1]}, 'D': [], 'E': None}}\nvalues = {VALUES[:-1]}, 'A': None}}",
        f"const tree = {CHILDREN};\nconst values = {VALUES};".replace("'", ""),
        f'{{"root": "A", "children": {CHILDREN}, "values": {VALUES}}}',
        "succs = dict(A=dict(a1='B', a2='C'), B=dict(b1='D', b2='E'), C=dict(c1='F', c2='G'))\n"
        "utils = dict(D=3, E=-5, F=2.5, G=9)",
    ],
)
def test_children_and_values_may_be_given_apart(text):
    tree = read_numbers(text)
    assert (tree.lists, "".join(tree.names.values())) == (LISTS, "ABDECFG")


def test_a_line_with_one_child_is_a_level_of_its_own():
    assert read_numbers("A: [B]\nB: [1a, 1b]\n1a=1\n1b=2").lists == [[1, 2]]


def test_a_name_may_have_its_accents_apart():
    assert read_numbers("(e\u0301te\u0301 1 2)").names == {(): "été"}


def test_a_named_only_child_is_a_level_of_its_own():
    assert read_numbers("['A', ['B', 1, 2]]").lists == [[1, 2]]


@pytest.mark.parametrize("seed", range(20))
def test_a_random_tree_is_read_back_from_a_shuffled_dictionary(seed):
    dice = random.Random(seed)
    lists = uneven_lists(dice)
    entries = []

    def define(item, name):
        if isinstance(item, list):
            item = [define(child, f"{name}{index}") for index, child in enumerate(item)]
        entries.append((name, item))
        return name

    define(lists, "n")
    dice.shuffle(entries)
    assert read_numbers(repr(dict(entries))).lists == read_numbers(repr(lists)).lists == lists


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# nothing", "empty"),
        ("[3, 5 @ 2]", "at '@ 2]'"),
        ("['a\0', 1]", "printable"),
        ("[[3,5],[2,9]", "at the end"),
        ("[1,2]\n[3,4]", "just one tree"),
        ("[[],[1]]", "no children"),
        ("[1, 'a']", "'a' has no number"),
        ("['3', '5']", "'3' is no number: write a leaf without quotes"),
        ("[NaN, 3]", "no number"),
        ("[True]", "no number"),
        ("[true, 1]", "no number"),
        ("[3 - 5]", "can't be read"),
        ("[3-5]", "can't be read"),
        ("[1e999]", "a billion"),
        ("[" * 5000, "too deep"),
        ("-" * 50_000 + "1", "can't be read"),
        ("9" * 63_000, "can't be read"),
        ("a." * 40_000 + "a", "can't be read|is no number"),  # Python 3.14 can parse it.
        ("a" + "\u0301\u0316" * 45_000, "can't be read"),
        ("1 " * 1001, "1,000"),
        ("1 " * 60_000, "too long"),
        ("[1,\0]", "can't be read"),
        ("['\x1b[2Jx', 1, 2]", "printable"),
        ("{'A': ['B'], 'B': ['B', 1]}", "circle"),
        ("{'A': [1], 'B': ['C'], 'C': ['B']}", "no branch of the tree leads to 'B'"),
        ("{'A': [1, 2], 'B': [3]}", "one root"),
        ("{'A': [1, 2], 'A': [3]}", "two entries"),
        ("{1: [2, 3]}", "a node's name"),
        ('{"A": {"value": 0, "children": [1, 2]}}', "a node's name"),
        ("__import__('os').getcwd()", "tree"),
    ],
    ids=lambda text: repr(text[:20]),
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_numbers(text)
