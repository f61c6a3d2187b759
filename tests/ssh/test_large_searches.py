"""A visitor's limits on nodes fit within their limit on memory."""

import pytest

pytest.importorskip("fcntl", reason="the server needs a system that can fork")

from tests.ssh.serving import serving, until
from ttt_tui.explorer.methods import METHODS

pytestmark = pytest.mark.slow

END = "\x1b[F"


async def goes_on_until(visitor, words):
    """Continue the work each time that it pauses at a guest's limit."""

    def has_come():
        assert "failed" not in visitor.text, visitor.text
        return words in visitor.text

    while not has_come():
        await until(lambda: has_come() or "Paused" in visitor.text, lambda: visitor.text)
        visitor.send(".")
        await until(lambda: "Paused" not in visitor.text, lambda: visitor.text)


async def test_each_method_on_six_by_six_ends_with_the_message_about_size(tmp_path):
    async with serving(tmp_path / "log") as server:
        visitor = await server.visit()
        await visitor.sees("quit")
        visitor.send("o" + "/".join(["X....."] + ["......"] * 5) + "\r")
        await visitor.sees("+1 wins in")  # By now the engine's own table takes some memory.
        visitor.send("tt" + "+" * 7)
        await visitor.sees("Depth: 11")
        for method in METHODS:
            visitor.send("\t\r\x1b[H" + "j" * METHODS.index(method) + "\r")
            await visitor.sees(f"─ {method.title} ─")
            visitor.send(END)
            await goes_on_until(visitor, "try a smaller depth")
