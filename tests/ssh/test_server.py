"""A real server with real clients, on loopback.

Starting a fork server takes seconds, so most tests share one, and run their server in this process.
"""

import asyncio
import shutil
import signal
import socket
import sys
from contextlib import AsyncExitStack

import pytest

pytest.importorskip("fcntl", reason="the server needs a system that can fork")

import asyncssh
import psutil
import pytest_asyncio

from tests.command import PATIENCE
from tests.rooms.members import Member
from tests.ssh.serving import Clients, serving, until
from ttt_tui.cli.main import main
from ttt_tui.rooms.seats import ClientKey
from ttt_tui.ssh import limits
from ttt_tui.ssh.fork_client import ForkClient
from ttt_tui.ssh.host_key import host_key
from ttt_tui.ssh.server import Server

pytestmark = pytest.mark.asyncio(loop_scope="module")
needs_openssh = pytest.mark.skipif(not shutil.which("ssh"), reason="needs OpenSSH's client")
PLAINLY = {"term_type": "dumb"}
"""The game line by line starts much sooner than the full screen."""


class SharedForkClient(ForkClient):
    @property
    def process(self):
        return psutil.Process(self._process.pid)

    def close(self):
        """It outlives each test's server, and closes only to replace a fork server that died."""
        if self._process.poll() is not None:
            super().close()


class LocalServer(Clients):
    def __init__(self, server, lines):
        super().__init__(server.port)
        self.fork_client = server.fork_client
        self.rooms = server.rooms
        self.log = lines

    @property
    def visitors(self):
        return self.fork_client.process.children()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def fork_client():
    client = SharedForkClient()
    yield client
    ForkClient.close(client)


@pytest_asyncio.fixture(loop_scope="module")
async def serve(fork_client, home, monkeypatch, caplog):
    """Starts a server with the given limits, and ends it after the test."""
    monkeypatch.setattr("ttt_tui.ssh.server.ForkClient", lambda: fork_client)

    async def start(password=None, **given):
        lines = []
        server = Server(limits.ServerLimits(**given), password, lines.append)
        await server.open("127.0.0.1", 0, host_key(home))
        stack.push_async_callback(server.close)
        local = LocalServer(server, lines)
        stack.callback(local.drop_all)
        return local

    async with AsyncExitStack() as stack:
        yield start
    await until(lambda: not fork_client.process.children())
    assert not [record for record in caplog.get_records("call") if record.exc_info]


@pytest_asyncio.fixture(loop_scope="module")
async def server(serve):
    return await serve()


async def shows(terminal, words, times=1):
    """Wait for a client in a pty, and let this process's server work meanwhile."""

    def is_shown():
        nonlocal checked
        terminal.read(0)
        is_new, checked = terminal.output != checked, terminal.output
        return is_new and terminal.text.count(words) >= times

    checked = None
    await until(is_shown, lambda: terminal.text)


def patched(code):
    """The command, after some code has run in its process."""
    return [sys.executable, "-c", f"{code}\nfrom ttt_tui.cli.main import main; exit(main())"]


async def test_a_dead_fork_server_is_replaced_and_a_visitor_waits_for_it(server):
    fork_server = server.fork_client.process
    fork_server.kill()
    await until(lambda: fork_server.status() == psutil.STATUS_ZOMBIE)
    done = await (await server.connect()).run(input="1\n", timeout=PATIENCE)
    assert "O plays b2" in done.stdout


async def test_a_solo_game_with_a_resize_leaves_two_lines_and_no_file(server, home):
    ada = await server.visit()
    await ada.sees("Your move")
    ada.send("1")
    await ada.sees("O played b2")
    ada.screen.resize(40, 120)
    ada.channel.change_terminal_size(120, 40)
    await until(lambda: "menu" in ada.text.split("\n")[-1][110:])
    ada.send("q")
    assert await ada.leaves() == 0
    assert ada.restored
    await until(lambda: not server.visitors)
    assert server.log == ["127.0.0.1 'ada' arrived; 1 here", "127.0.0.1 'ada' left (quit); 0 here"]
    assert [file.name for file in home.iterdir()] == ["ssh_host_key"]


@needs_openssh
async def test_openssh_without_a_key_is_cut_off_and_gets_its_seat_by_the_others_word(server):
    ada = await server.visit("room den")
    await ada.sees(f"ssh -t -p {server.port} 127.0.0.1 room den")
    with server.openssh("room den", name="bob"):
        await ada.sees("bob (O)")
        ada.send("5")
    await ada.sees("bob has left")
    with server.openssh("room den", name="bob") as bob:
        await shows(bob, "Were you cut off?")
        await ada.sees("Is your opponent back?")
        ada.send("\t\r")
        await shows(bob, "Your move")
        bob.send("1")
        await ada.sees("O a1")
        bob.send("\x03")
        await shows(bob, "Your seat is kept for 5 minutes")
        assert await asyncio.to_thread(bob.wait_for_exit) == 0
        assert bob.restored


def make_key(file):
    key = asyncssh.generate_private_key("ssh-ed25519")
    key.write_private_key(file)
    file.chmod(0o600)
    return key


@needs_openssh
@pytest.mark.parametrize("password", [None, "sesame"])
async def test_openssh_gets_its_seat_back_by_its_key(serve, tmp_path, password):
    server = await serve(password)
    keys = [tmp_path / str(number) for number in range(8)]  # More than a server gives tries.
    for file in keys:
        make_key(file)
    bob = Member(server.rooms, "bob").ask("join", "den", "")
    with server.openssh("room den", keys=keys) as ada:
        if password:
            await shows(ada, "password:")
            ada.send(password + "\r")
        await until(lambda: bob.view.names.get("O") == "ada")
        bob.ask("play", 4)
        ada.process.send_signal(signal.SIGSTOP)  # The link is dead, and the server can't tell.
        with server.openssh("room den", name="other", keys=keys) as back:
            await until(lambda: back.read(0) or bob.view.names["O"] == "other")
            assert (bob.view.watchers, bob.view.question) == (0, None)


class Keyless(asyncssh.SSHClient):
    """It goes on to the keyboard-interactive method, as OpenSSH does."""

    def kbdint_auth_requested(self):
        return ""


@pytest.mark.parametrize("password", [None, "sesame"])
async def test_a_key_counts_only_once_the_client_has_signed_with_it(serve, tmp_path, password):
    server = await serve(password)
    key = make_key(tmp_path / "key")
    ada = Member(server.rooms, "ada", ClientKey(key.get_fingerprint(), is_proven=True))
    ada.ask("join", "den", "")
    bob = Member(server.rooms, "bob").ask("join", "den", "")
    ada.ask("leave")
    [wrong] = asyncssh.load_keypairs([key])
    wrong.sign = asyncssh.load_keypairs([make_key(tmp_path / "other")])[0].sign
    login = {"client_version": "OpenSSH_test", "client_factory": Keyless}

    await server.visit("room den", login=login | {"client_keys": [wrong], "password": password})
    await until(lambda: bob.view.question)
    assert bob.view.away == {"X"}
    await server.visit("room den", login=login | {"client_keys": [key]})
    await until(lambda: not bob.view.away)


async def test_a_key_without_a_seat_does_not_stand_in_for_the_password(serve, tmp_path):
    server = await serve("sesame")
    with pytest.raises(asyncssh.PermissionDenied):
        await server.connect(client_keys=[make_key(tmp_path / "key")], client_factory=Keyless)


async def test_a_client_that_can_try_no_method_gets_in_as_guest(server):
    assert await server.connect("guest", client_version="OpenSSH_test")


@pytest.mark.skipif(not shutil.which("dbclient"), reason="needs Dropbear's client")
async def test_dropbear_plays(server):
    with server.dropbear() as ada:
        await shows(ada, "Your move")
        ada.send("1")
        await shows(ada, "O played b2")
        ada.send("q")
        assert await asyncio.to_thread(ada.wait_for_exit) == 0


async def test_the_first_key_exchange_offered_is_the_one_that_dropbear_guesses(server):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(b"SSH-2.0-test\r\n")
    await reader.readline()
    await reader.readexactly(26)  # The packet's header, a cookie and the length of the list.
    assert await reader.readuntil(b",") == b"curve25519-sha256,"
    writer.close()


async def test_without_a_pty_the_game_is_plain_and_a_room_asks_for_one(server):
    done = await (await server.connect()).run(input="1\n2\n", timeout=PATIENCE)
    assert (done.exit_status, "O plays c1" in done.stdout) == (0, True)
    done = await (await server.connect()).run("room den", timeout=PATIENCE)
    assert (done.exit_status, "add -t" in done.stderr) == (2, True)


async def test_a_password_closes_the_server(serve):
    server = await serve("sesame")
    for wrong in (None, "", "Sesame"):
        with pytest.raises(asyncssh.PermissionDenied):
            await server.connect(password=wrong)
    await (await server.visit(login={"password": "sesame"}, **PLAINLY)).sees("X to move")


@needs_openssh
async def test_openssh_is_asked_for_the_password(serve):
    server = await serve("sesame")
    with server.openssh(env={"TERM": "dumb"}) as ada:
        for tries, password in enumerate(("wrong", "sesame"), 1):
            await shows(ada, "password:", tries)
            ada.send(password + "\r")
        await shows(ada, "X to move")


async def test_no_command_transfer_forwarding_or_second_session(server, tmp_path):
    mark = tmp_path / "mark"
    engine = tmp_path / "engine.py"
    engine.write_text(f"open({str(mark)!r}, 'w')")
    commands = (f"touch {mark}", f"room a;touch {mark}", f"scp -t {mark}", "room \x1b[2J")
    for command in (*commands, f"debug {engine}", f"ttt-tui debug {engine}"):
        done = await (await server.connect()).run(command, term_type="xterm", timeout=PATIENCE)
        assert (done.exit_status, "\x1b" in done.stdout) == (2, False)
    for attempt in (
        lambda connection: connection.start_sftp_client(),
        lambda connection: connection.open_connection("127.0.0.1", server.port),
        lambda connection: connection.open_unix_connection(str(mark)),
        lambda connection: connection.forward_remote_port("127.0.0.1", 0, "127.0.0.1", server.port),
        lambda connection: connection.forward_remote_path(str(mark), str(mark)),
    ):
        with pytest.raises((asyncssh.ChannelOpenError, asyncssh.ChannelListenError)):
            await attempt(await server.connect())
    ada = await server.visit(**PLAINLY)
    with pytest.raises(asyncssh.ChannelOpenError):
        await ada.channel.get_connection().run()
    assert not await ada.channel._make_request(b"shell")  # It would start a second process.
    assert not mark.exists()


async def test_a_visitor_has_their_own_colours_and_nothing_of_the_hosts(server, tmp_path):
    env = {"TEXTUAL_LOG": str(tmp_path / "leak"), "TTT_TUI_DEBUG": "1", "LANG": "C"}
    poor = await server.visit(term_type="linux", env=env)
    rich = await server.visit()
    for visitor in (poor, rich):
        await visitor.sees("draw")
    assert (b"38;5;" in poor.output, poor.output.isascii()) == (False, True)
    assert b"38;5;" in rich.output
    assert not (tmp_path / "leak").exists()
    if psutil.LINUX:
        assert server.visitors[0].rlimit(psutil.RLIMIT_DATA)[1] == 256 << 20
        assert server.visitors[0].rlimit(psutil.RLIMIT_FSIZE)[1] == 0
    assert len({process.num_fds() for process in server.visitors}) == 1
    assert not any(
        process.net_connections("inet") + process.open_files() for process in server.visitors
    )


async def test_a_name_stays_short_plain_text(server):
    bob = Member(server.rooms, "bob").ask("join", "den", "")
    await server.visit("room den", "[b]a'[/x]漢d-and-much-more")
    await until(lambda: bob.view.names.get("O") == "[b]a'[/x]漢d")
    assert "much-more" not in str(server.log)


@pytest.mark.parametrize(
    ("limit", "message"), [("visitors", "server is full"), ("per_address", "your address")]
)
async def test_limits_on_visitors(serve, limit, message):
    server = await serve(**{limit: 1})
    ada = await server.visit(**PLAINLY)
    await ada.sees("X to move")
    await (await server.visit()).sees(message)
    ada.drop()
    await until(lambda: not server.visitors)
    await (await server.visit(**PLAINLY)).sees("X to move")


async def test_an_idle_visitor_is_told_and_their_terminal_restored(serve):
    ada = await (await serve(idle=1)).visit()
    await ada.leaves()
    assert b"No key was pressed for 1 seconds" in ada.output
    assert ada.restored


async def test_the_time_to_log_in(server, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_TO_LOG_IN", 2)
    ada = await server.visit(**PLAINLY)
    reasons = []

    class Client(asyncssh.SSHClient):
        def connection_lost(self, error):
            reasons.append(error.reason)

    await server.connect(client_factory=Client)
    await until(lambda: reasons)
    assert "took too long" in reasons[0]
    ada.send("1\n")
    await ada.sees("O plays")


async def test_a_visitor_can_train_an_approximation_within_the_limits(server):
    ada = await server.visit()
    await ada.sees("Your move")
    ada.send("ttt")
    await ada.sees("training…")
    ada.send("q")
    assert await ada.leaves() == 0


async def test_the_limit_on_the_window(server):
    ada = await server.visit(size=(300, 90))
    await ada.sees("Your move")
    ada.send("\x1b[48;90;300;900;3000t1")  # A terminal's own report of its size, and a move.
    await ada.sees("O played")
    rows = ada.text.split("\n")
    assert "q quit" in rows[79]
    assert not "".join(rows[80:] + [row[250:] for row in rows]).strip()


async def test_a_visitor_whose_process_dies_is_told_and_their_terminal_restored(server):
    crashed = await server.visit()
    await crashed.sees("Your move")
    server.visitors[0].kill()
    assert await crashed.leaves() == 1
    assert crashed.restored
    assert b"Please connect again" in crashed.output


async def test_a_process_that_reads_no_news_is_ended(server, monkeypatch):
    monkeypatch.setattr("ttt_tui.ssh.link._MOST_UNREAD", 0)
    bob = Member(server.rooms, "bob").ask("join", "den", "")
    ada = await server.visit("room den")
    await until(lambda: bob.view.names.get("O") == "ada")
    server.visitors[0].suspend()
    watcher = Member(server.rooms, "cy")
    for _ in range(2000):
        watcher.ask("join", "den", "")
    assert await ada.leaves() == 1
    assert ada.restored


async def test_a_visit_that_is_dropped_at_any_moment_leaves_no_descriptor(server):
    before = psutil.Process().num_fds()
    for milliseconds in range(0, 40, 4):
        ada = await server.visit(**PLAINLY)
        await asyncio.sleep(milliseconds / 1000)  # This picks the moment, and waits for nothing.
        ada.drop()
    await until(lambda: psutil.Process().num_fds() <= before)


async def test_a_flood_and_a_stall_leave_the_others_playing(server):
    flooding, stalled, ada = [await server.visit(window=4096) for _ in range(3)]
    await stalled.sees("Your move")
    stalled.channel.pause_reading()
    stalled.send("x" * 500)
    flooding.send("hl" * 2_000_000)
    await ada.sees("Your move")
    ada.send("1")
    await ada.sees("O played")
    server.visitors[0].suspend()
    for visitor in (flooding, stalled, ada):
        visitor.drop()
    await until(lambda: not server.visitors)


async def test_the_command_from_its_banner_to_a_shutdown_that_restores_the_terminal(tmp_path, home):
    secret = "sesame-m²"
    login = {"password": secret}
    env = {"TTT_TUI_PASSWORD": secret}
    key = host_key(home)
    async with serving(tmp_path / "log", "--max-visitors", 1, env=env) as server:
        with pytest.raises(asyncssh.PermissionDenied):
            await server.connect(password="sesame")
        visitor = await server.visit(login=login)
        await visitor.sees("q quit")
        await (await server.visit(login=login)).sees("server is full")
        assert (
            server.connections[0].get_server_host_key().get_fingerprint() == key.get_fingerprint()
        )
        assert key.get_fingerprint() in server.banner
        assert (home / "ssh_host_key").stat().st_mode & 0o777 == 0o600
        assert "sesame" not in str(server.visitors[0].environ()) + server.banner + server.log
        process = psutil.Process(server.process.pid)
        assert {each.laddr.ip for each in process.net_connections("inet")} == {"127.0.0.1"}

        family = process.children(recursive=True)
        process.send_signal(signal.SIGTERM)
        await visitor.leaves()
        assert visitor.restored
        assert b"shutting down" in visitor.output
        await until(lambda: server.process.poll() is not None)
        assert server.process.returncode == 0
        assert not any(each.is_running() for each in family)
        assert "127.0.0.1 'ada' left (shutdown); 0 here" in server.log


async def test_no_visitors_process_outlives_a_server_that_is_killed(tmp_path):
    async with serving(tmp_path / "log") as server:
        await (await server.visit(**PLAINLY)).sees("X to move")
        [visitor] = server.visitors
        visitor.suspend()  # It can then not end by itself.
        server.process.kill()
        await until(lambda: not visitor.is_running() or visitor.status() == psutil.STATUS_ZOMBIE)


async def test_a_server_that_cannot_limit_memory_says_so_once_and_ends_on_ctrl_c(tmp_path):
    command = patched("""
from unittest.mock import AsyncMock, Mock
import ttt_tui.cli.serve, ttt_tui.ssh.server
ttt_tui.cli.serve.can_limit_memory = lambda megabytes: False
ttt_tui.ssh.server.ForkClient = lambda: Mock(ready=AsyncMock())""")
    async with serving(tmp_path / "log", command=command) as server:
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(PATIENCE) == 0
        assert server.log.count("does not limit a visitor's memory") == 1


async def test_what_stops_a_server_from_starting(home, monkeypatch, capsys):
    async def refusal(port=0):
        assert await asyncio.to_thread(main, ["serve", "--port", str(port)]) == 2
        return capsys.readouterr().err

    monkeypatch.setattr(asyncio.SelectorEventLoop, "add_signal_handler", lambda *_: None)
    monkeypatch.setattr(sys.stderr, "fileno", lambda: 2)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "the port is in use" in await refusal(taken.getsockname()[1])
    monkeypatch.setenv("TTT_TUI_PASSWORD", "a\tb")
    assert "SSH does not allow" in await refusal()
    (home / "ssh_host_key").write_text("junk")
    assert "is no host key" in await refusal()
    monkeypatch.setenv("TTT_TUI_PASSWORD", "")
    assert "is empty" in await refusal()
    monkeypatch.delattr("os.fork")
    assert "can fork" in await refusal()
