from contextlib import AsyncExitStack
from itertools import count

import pytest

from tests.ssh.serving import serving


@pytest.fixture
async def serve(tmp_path):
    """Starts servers with the given arguments, and ends them after the test."""
    logs = (tmp_path / f"{number}.log" for number in count())
    async with AsyncExitStack() as stack:
        yield lambda *args, **options: stack.enter_async_context(
            serving(next(logs), *args, **options)
        )


@pytest.fixture
async def server(serve):
    return await serve()
