"""Draws the README's picture from the real game, running in a pty.

python -m docs.make_picture
"""

from html import escape
from pathlib import Path

from tests.terminal import Terminal

WIDTH, HEIGHT = 10, 20
BLOCKS = {"█": (0, HEIGHT), "▀": (0, HEIGHT // 2), "▄": (HEIGHT // 2, HEIGHT // 2)}
# Fonts leave gaps between these characters, so they are drawn as paths.
LINES = {
    "─": "m0 10h10",
    "│": "m5 0v20",
    "┼": "m0 10h10m-5 -10v20",
    "╭": "m5 20v-5q0 -5 5 -5",
    "╮": "m5 20v-5q0 -5 -5 -5",
    "╰": "m5 0v5q0 5 5 5",
    "╯": "m5 0v5q0 5 -5 5",
}


def shapes(char, x, y, page):
    def box(top, height, colour):
        return f'<rect x="{x}" y="{y + top}" width="{WIDTH}" height="{height}" fill="#{colour}"/>'

    if char.bg != page:
        yield box(0, HEIGHT, char.bg)
    if char.data in BLOCKS:
        yield box(*BLOCKS[char.data], char.fg)
    elif char.data in LINES:
        yield f'<path d="M{x} {y}{LINES[char.data]}" stroke="#{char.fg}" fill="none"/>'
    elif char.data.strip():
        bold = ' font-weight="bold"' * char.bold
        yield f'<text x="{x + 5}" y="{y + 15}" fill="#{char.fg}"{bold}>{escape(char.data)}</text>'


def main():
    env = {"TERM": "xterm-256color", "LANG": "C.UTF-8", "NO_COLOR": ""}
    with Terminal("--guest", "--moves", "a1 b1", env=env) as terminal:
        terminal.wait_for("b1?")
        terminal.read(0.5)
        rows = terminal.screen.buffer
    page = rows[1][0].bg
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-10 -10 820 500" width="820" '
        'shape-rendering="crispEdges" text-anchor="middle" font-size="16" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">',
        f'<rect x="-10" y="-10" width="820" height="500" rx="8" fill="#{page}"/>',
        *(
            "".join(s for x in range(80) for s in shapes(rows[y][x], x * WIDTH, y * HEIGHT, page))
            for y in range(24)
        ),
        "</svg>\n",
    ]
    Path(__file__).with_name("game.svg").write_text("\n".join(parts), encoding="utf-8")


if __name__ == "__main__":
    main()
