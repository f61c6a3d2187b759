from tests.command import run, run_json


def test_one_row_for_each_position():
    header, *rows = run("table").stdout.splitlines()
    assert header == "position,turn,score,plies,best"
    assert len(set(rows)) == len(rows) == 5478
    assert {"XXO/OX./O..,X,1,1,b3 c3", "X../.../...,O,0,,b2", "XXX/OO./...,O,-1,0,"} <= set(rows)


def test_unique_keeps_one_of_each_symmetry_class():
    rows = run_json("table", "--unique")
    assert len(rows) == 765
    assert {
        "position": "X../.../...",
        "turn": "O",
        "score": 0,
        "plies": None,
        "best": ["b2"],
    } in rows


def test_the_other_commands_read_a_table_back():
    table = run("table", "--first", "o", "--unique").stdout
    positions = [row.split(",")[0] for row in table.splitlines()[1:]]
    assert [each["position"] for each in run_json("analyze", stdin=table)] == positions


def test_twelve_cells_fit():
    assert run("table", "--size", "4x3").stdout.splitlines()[1].startswith("..../..../....,X,1,7,")


def test_more_than_twelve_cells_are_refused():
    refused = run("table", "--size", "4x4")
    assert (refused.stdout, refused.returncode) == ("", 2)
    assert "up to 12 cells" in refused.stderr
