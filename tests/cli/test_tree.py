import html
import json
import re
import shutil
import subprocess

import pytest

from tests.cli.in_process import call
from tests.command import run
from ttt_tui.cli.main import main

SMALL = ("--numbers", "[[3,5],[2,9]]")
DEEP = ("--numbers", "[[[4,18],[2,8]],[[3,1],[14,15]]]")


@pytest.fixture
def tree(capfd):
    """Runs the command in this process, and returns what it printed."""

    def printed(*arguments, status=0, note=""):
        assert main(["tree", *map(str, arguments)]) == status
        out, err = capfd.readouterr()
        assert note in err
        assert err.count("\n") == bool(note)
        return out

    return printed


def labels(graph):
    return re.findall(r'^  n\d+ \[label="(.*?)"', graph, re.M)


def table_of(sheet):
    rows = sheet.split("\nNode ")[1].split("\n\n")[0].splitlines()[1:]
    return [" ".join(row.split()) for row in rows]


def test_the_promised_summary():
    assert run("tree", *SMALL, "--json").stdout == (
        '{"algorithm": "alphabeta", "value": 3, "nodes": 6, "best": [1], "skipped": [4]}\n'
    )


def test_counts_as_json(tree):
    rows = map(json.loads, tree("XOX/OO./.X.", "--compare", "--json").splitlines())
    assert [(row["nodes"], row["unique"]) for row in rows] == [
        (14, None),
        (10, None),
        (10, None),
        (12, 11),
    ]


def test_counts_from_the_empty_board(tree):
    rows = map(json.loads, tree("--compare", "--json").splitlines())
    assert [tuple(row.values()) for row in rows] == [
        ("minimax", False, 549_946, None),
        ("alphabeta", True, 146_120, None),
        ("alphabeta", False, 18_297, None),
        ("table", False, 5_478, 765),
    ]


@pytest.mark.parametrize(
    ("options", "value", "nodes"),
    [
        ("", 0, 18_297),
        ("--algorithm table", 0, 5_478),
        ("--algorithm minimax --depth 2", 0, 82),
        ("XO./.../... --depth 4", 0, 232),
        ("XO./.../... --depth 5", 1, 380),
        ("--numbers [[3,5],[3,9]]", 3, 6),
        ("--numbers [[3,5],[3,9]] --cutoff strict", 3, 7),
        ("--numbers [[2,9],[5,3]] --order reading", 3, 7),
        ("--numbers [[2,9],[5,3]] --order best", 3, 6),
        ("--numbers [[3,5],[2,9]] --order worst", 3, 7),
        ("--numbers [[3,5],[2,9]] --root min", 5, 7),
    ],
)
def test_each_option_reaches_the_search(tree, options, value, nodes):
    summary = json.loads(tree(*options.split(), "--json"))
    assert (summary["value"], summary["nodes"]) == (value, nodes)


def test_the_root_player_maximises_and_the_best_move_is_a_cell(tree):
    assert json.loads(tree("XO./.X./...", "--json"))["value"] == -1
    assert json.loads(tree("XOX/OO./.X.", "--json"))["best"] == ["c2"]
    assert json.loads(tree("XXX/OO./...", "--json"))["best"] == []


@pytest.mark.parametrize("leaves", ["[3,5,2,9]", "scores = [3, 5, 2, 9]", "3 5 2 9"])
def test_a_flat_list_is_one_level_with_a_note_unless_it_is_grouped(tree, leaves):
    assert json.loads(tree("--numbers", leaves, "--json", note="--branching"))["value"] == 9
    assert tree("--numbers", leaves, "--branching", 2) == tree(*SMALL)


def test_a_random_tree_names_the_seed_that_repeats_it(tree, capfd):
    main(["tree", "--random", "3x3", "--key"])
    key, note = capfd.readouterr()
    assert tree("--random", "3x3", "--key", "--seed", re.search(r"--seed (\d+)", note)[1]) == key
    whole = tree("--random", "3x3", "--seed", 1, "--algorithm", "minimax")
    assert whole.endswith("40 nodes.\n")
    assert whole != tree("--random", "3x3", "--seed", 2, "--algorithm", "minimax")


def test_ascii_does_not_turn_a_bound_or_the_rule_for_cuts_into_a_strict_one(tree):
    key = tree(*SMALL, "--key", "--ascii")
    assert all(words in " ".join(key.split()) for words in ("a >= b", "C <=2", "(min) <=2 3 2"))
    assert "min  <=2" in tree(*SMALL, "--ascii")


def test_the_key(tree):
    key = tree(*DEEP, "--key")
    assert table_of(key) == [
        "A (max) 8 8 +inf none",
        "B (min) 8 -inf 8 none",
        "C (min) ≤3 8 3 G",
        "D (max) 18 18 +inf none",
        "E (max) 8 8 18 none",
        "F (max) 3 8 +inf none",
        "G (max) cut off",
    ]
    assert key.endswith("branch 1\nNodes visited, the root included: 12\n")
    assert key.count("╳") == 1


@pytest.mark.parametrize("form", [[], ["--dot"], ["--html"]], ids=["text", "dot", "html"])
def test_a_worksheet_has_the_leaves_and_gives_nothing_away(tree, form):
    """These trees differ in their values, their cuts and their best lines."""
    one, other = (
        tree("--numbers", leaves, "--branching", 2, "--worksheet", *form)
        for leaves in ("4 9 2 8 3 1 7 6", "1 2 3 4 6 7 8 9")
    )
    assert one != other
    assert re.sub(r"\d", "0", one) == re.sub(r"\d", "0", other)
    assert set(re.findall(r"\b[A-H]\b", one)) == set("ABCDEFG")


def test_a_tables_worksheet_does_not_show_the_table(tree):
    sheets = (
        tree("XOX/OO./.X.", "--worksheet", "--algorithm", name) for name in ("table", "minimax")
    )
    assert len({sheet.partition("\n")[2] for sheet in sheets}) == 1


def test_a_board_that_is_met_twice_has_two_names(tree):
    names = [row.split()[0] for row in table_of(tree("XOX/O../...", "--key"))]
    assert len(set(names)) == len(names) > 26


def test_a_sheet_too_wide_to_draw_is_an_outline(tree):
    options = ("--random", "4x3", "--seed", 1)
    assert "cut off" in tree(*options, "--key").split("\nNode ")[0]
    sheet = tree(*options, "--worksheet")
    assert "├branch 1  B  min\n" in sheet
    assert "  cut off" not in sheet


def test_the_outline_and_the_graph_show_the_cut(tree):
    assert "cut" in tree(*SMALL)
    graph = tree(*SMALL, "--dot")
    assert (graph.split()[0], graph.count("->")) == ("digraph", 6)
    assert 'n4 -> n6 [label="", style=dashed' in graph
    assert re.findall(r"(n\d -> n\d).*bold", graph) == ["n0 -> n1", "n1 -> n2"]
    assert labels(graph)[4] == r"min &le;2\n&alpha; 3  &beta; 2"


def test_a_graph_ends_at_its_levels_with_true_values(tree):
    """The search itself shows only that O's later replies to a corner do no better than draw."""
    _, *replies = labels(tree("X../.../...", "--dot", "--levels", 1))
    values = [re.search(r"min (.+?)\\n", label)[1] for label in replies]
    assert values == ["-1", "-1", "-1", "0", "-1", "-1", "-1", "-1"]


def test_a_tables_graph_has_each_position_once_and_an_unbroken_best_line(tree):
    graph = tree("XOX/O../...", "--algorithm", "table", "--dot")
    nodes = json.loads(tree("XOX/O../...", "--algorithm", "table", "--json"))["nodes"]
    assert len(set(labels(graph))) == len(labels(graph)) == nodes
    line = re.findall(r"(n\d+) -> (n\d+).*bold", graph)
    assert {start for start, _ in line} - {end for _, end in line} == {"n0"}
    assert len(line) == graph.count("bold") // 2


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
@pytest.mark.parametrize("options", ["--levels 1", "XOX/OX./..O --key", "XOX/OX./..O --worksheet"])
def test_graphviz_draws_it_without_a_warning(tree, options):
    graph = tree(*options.split(), "--dot")
    done = subprocess.run(["dot", "-Tsvg"], input=graph.encode("ascii"), capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert "α" in done.stdout.decode()


def test_a_tree_is_read_from_a_file_or_from_standard_input(tree, tmp_path):
    text = "# Exercise 2\n[[3, 5],\n [2, 9]]\n"
    (tmp_path / "tree.txt").write_text(text, encoding="utf-8-sig")
    assert tree("--numbers", tmp_path / "tree.txt") == tree(*SMALL)
    assert run("tree", "--numbers", "-", stdin=text).stdout == tree(*SMALL)


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        ("[[3,5],[2,9]]\n", SMALL),
        ("X O X\nO O .\n. X .\n", ["XOX/OO./.X."]),
        ("", []),
    ],
)
def test_a_bare_pipe_may_hold_a_tree_or_a_board(text, arguments):
    piped = call("tree", "--depth", 2, stdin=text)
    assert (piped.stdout, piped.returncode) == (call("tree", "--depth", 2, *arguments).stdout, 0)


def test_a_pipe_that_may_hold_either_is_refused_with_advice_that_works():
    text = "[[1,2,1],[2,2,0],[0,1,0]]"
    assert "'tree -' or 'tree --numbers -'" in call("tree", stdin=text).stderr
    assert call("tree", "-", stdin=text).stdout == call("tree", "XOX/OO./.X.").stdout
    assert (
        call("tree", "--numbers", "-", stdin=text).stdout == call("tree", "--numbers", text).stdout
    )


def test_names_are_kept_and_stay_text(tree):
    named = ("--numbers", """['B', ['<i>', 3, 5], [2, ('é"', 9)]]""")
    assert table_of(tree(*named, "--key"))[1:] == ["<i> (min) 3 -inf 3 none", 'A (min) ≤2 3 2 é"']
    assert "Best move at the root: <i>" in tree(*named, "--key")
    assert "├<i>  min  3" in tree(*named)
    assert r"&#233;\": 9" in tree(*named, "--dot")
    page = tree(*named, "--html")
    assert "&lt;i&gt;" in page
    assert "<i>" not in page


def test_the_page_and_the_text_give_the_same_instructions(tree):
    options = ("XOX/OO./.X.", "--cutoff", "strict", "--worksheet")
    sheet = " ".join(tree(*options).split())
    page = tree(*options, "--html")
    paragraphs = [html.unescape(words) for words in re.findall("<p>(.*?)</p>", page)[:3]]
    assert all(words.replace("∞", "inf").replace("−", "-") in sheet for words in paragraphs)
    assert all(words in sheet for words in ("X is to move and is max", "α > β", "worth +1"))
    assert page.isascii()
    assert not re.search("src=|href=|url", page)


def test_a_wide_page_is_drawn_in_parts_that_have_every_leaf(tree):
    page = tree("--numbers", " ".join(map(str, range(100, 181))), "--branching", 3, "--html")
    assert page.count("<figure>") > 1
    assert re.findall(r">(1\d\d)</text>", page) == list(map(str, range(100, 181)))


def test_cuts_changes_only_a_tree_that_has_too_few(tree):
    for seed in range(1, 13):
        options = ("--random", "3x2", "--seed", seed)
        before, after = tree(*options), tree(*options, "--cuts", 1)
        assert "cut off" in after
        assert (before == after) == ("cut off" in before)


@pytest.mark.parametrize(
    ("options", "remedy"),
    [
        ("--size 5x5 --algorithm table", "smaller depth"),
        ("--dot", "--levels 2"),
        ("--worksheet", "--depth 2"),
        ("--random 3x2 --key --levels 2", "--depth N"),
        ("--numbers [1,2,3] --branching 2", "nested lists"),
        ("--numbers [[3,5],[2,9]", "can't be read"),
        ("--branching 2", "flat list"),
        ("--root min", "tree of numbers"),
        ("--cuts 2", "--random 3x2"),
        ("--random 2x2 --seed 1 --cuts 2", "the most was 1"),
        ("--numbers [1,2] --html --dot", "leave out"),
        ("--numbers homework.txt", "neither a file nor a tree"),
        ("--numbers [1,2] --random 2x2", "just one"),
        ("--numbers [1,2] --worksheet --key", "just one"),
    ],
)
def test_a_refusal_says_what_would_work(tree, options, remedy):
    assert tree(*options.split(), status=2, note=remedy) == ""
