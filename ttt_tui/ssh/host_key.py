"""The server's key, which is made once and kept, so that clients know the server again."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

import asyncssh

from ttt_tui.game import UnavailableError, UnreadableError


def host_key(folder: Path) -> asyncssh.SSHKey:
    path = folder / "ssh_host_key"
    try:
        if not path.exists():
            _make(path)
        if path.stat().st_mode & 0o077:
            path.chmod(0o600)
        return asyncssh.import_private_key(path.read_bytes())
    except OSError as error:
        raise UnavailableError(
            f"can't keep a host key in {folder}: {error.strerror}; "
            "set TTT_TUI_HOME to another folder"
        ) from None
    except ValueError:
        raise UnreadableError(
            f"{path} is no host key; move it away, and a new one is made"
        ) from None


def _make(path: Path) -> None:
    """The file appears whole, readable by its owner alone, and never in place of another."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent) as file, suppress(FileExistsError):
        file.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        file.flush()
        os.fsync(file.fileno())
        os.link(file.name, path)
