"""Draws the pictures in the docs from the real program, running in a pty.

python -m docs.make_picture
"""

from html import escape
from itertools import groupby
from pathlib import Path

from tests.terminal import DOWN, ENTER, RIGHT, UP, Terminal

WIDTH, HEIGHT = 10, 20
SECONDS_A_FRAME = 1.8
ENVIRONMENT = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}

# Fonts leave gaps between these characters, so they are drawn as rectangles and paths.
QUADRANTS = "▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
"""A character's place here, counted from 1, has a bit for each quarter that it fills."""
LINES = {
    "─": "m0 10h10",
    "━": "m0 10h10m0 1h-10",
    "│": "m5 0v20",
    "┃": "m5 0v20m1 0v-20",
    "┏": "m5 20v-10h5m0 1h-4v9",
    "┓": "m6 20v-10h-6m0 1h5v9",
    "┗": "m5 0v11h5m0 -1h-4v-10",
    "┛": "m6 0v11h-6m0 -1h5v-10",
    "└": "m5 0v10h5",
    "┼": "m0 10h10m-5 -10v20",
    "┬": "m0 10h10m-5 0v10",
    "┴": "m0 10h10m-5 0v-10",
    "├": "m5 0v20m0 -10h5",
    "┤": "m5 0v20m0 -10h-5",
    "╭": "m5 20v-5q0 -5 5 -5",
    "╮": "m5 20v-5q0 -5 -5 -5",
    "╰": "m5 0v5q0 5 5 5",
    "╯": "m5 0v5q0 5 -5 5",
}


def rectangle(x, y, width, height, colour):
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="#{colour}"/>'


def quarters(char, x, y):
    """The outline of the quarters that a block character fills."""
    bits = QUADRANTS.index(char) + 1
    across = WIDTH // 2
    down = HEIGHT // 2
    return "".join(
        f"M{x + bit % 2 * across} {y + bit // 2 * down}h{across}v{down}h-{across}z"
        for bit in range(4)
        if bits >> bit & 1
    )


def row_shapes(row, y):
    """Neighbours that look alike share one shape, which keeps the file small."""
    for colour, run in groupby(enumerate(row), lambda each: each[1].bg):
        columns = [column for column, _ in run]
        yield rectangle(columns[0] * WIDTH, y, len(columns) * WIDTH, HEIGHT, colour)
    for (colour, bold), run in groupby(enumerate(row), lambda each: (each[1].fg, each[1].bold)):
        path = ""
        blocks = ""
        letters = ""
        places = []
        for column, char in run:
            if char.data and char.data in QUADRANTS:
                blocks += quarters(char.data, column * WIDTH, y)
            elif char.data in LINES:
                path += f"M{column * WIDTH} {y}{LINES[char.data]}"
            elif char.data.strip():
                letters += char.data
                places.append(column * WIDTH)
        if blocks:
            yield f'<path d="{blocks}" fill="#{colour}"/>'
        if path:
            yield f'<path d="{path}" stroke="#{colour}" fill="none"/>'
        if letters:
            spans = (
                f'<tspan x="{x}">{escape(c)}</tspan>' for x, c in zip(places, letters, strict=True)
            )
            weight = ' font-weight="bold"' * bold
            yield f'<text y="{y + 15}" fill="#{colour}"{weight}>{"".join(spans)}</text>'


def frame(terminal):
    """The screen, once it has been still for a moment."""
    seen = None
    while seen != terminal.output:
        seen = terminal.output
        terminal.read(1)
    screen = terminal.screen
    rows = ([screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines))
    return "\n".join("".join(row_shapes(row, y * HEIGHT)) for y, row in enumerate(rows))


def shown_in_turn(frames):
    """The first frame lies under the rest, so a viewer that cannot animate shows it alone."""
    yield frames[0]
    for index, each in enumerate(frames[1:], 1):
        values = ";".join("inline" if n == index else "none" for n in range(len(frames)))
        yield (
            f'<g display="none"><animate attributeName="display" values="{values}" '
            f'dur="{SECONDS_A_FRAME * len(frames):g}s" repeatCount="indefinite"/>{each}</g>'
        )


def draw(name, arguments, keys, size=(80, 24)):
    """Save a frame after each string of keys."""
    with Terminal(*arguments, size=size, env=ENVIRONMENT) as terminal:
        terminal.wait_for("quit")
        frames = []
        for each in keys:
            terminal.send(each)
            frames.append(frame(terminal))
    width = size[0] * WIDTH
    height = size[1] * HEIGHT
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        'font-size="16" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">',
        "<style>rect { shape-rendering: crispEdges }</style>",
        *shown_in_turn(frames),
        "</svg>\n",
    ]
    Path(__file__).with_name(name).write_text("\n".join(parts), encoding="utf-8")


if __name__ == "__main__":
    draw("game.svg", ["--guest", "--moves", "a1 b1"], [""])
    draw("tour.svg", ["--guest", "--moves", "a1"], ["", UP, "2", "7", "6", "v", "tt" + RIGHT * 4])
    draw("lesson.svg", ["lessons", "3", "--guest"], [f"5{ENTER}4{ENTER * 4}"])
    draw("tree.svg", ["tree", "XO./.X./..O", "--guest"], [RIGHT + DOWN + RIGHT * 3], size=(120, 36))
