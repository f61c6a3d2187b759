"""Each feature has its stylesheet beside it, which Textual parses when its screen opens."""

from pathlib import Path


def stylesheet(beside: str, name: str) -> str:
    """It is read at import, since a visitor's process opens no file."""
    return Path(beside).with_name(f"{name}.tcss").read_text(encoding="utf-8")
