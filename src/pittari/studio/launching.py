"""This module opens the owner's browser without showing the secret to anyone else."""

import tempfile
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PAGE = """<!doctype html>
<title>pittari studio</title>
<meta http-equiv="refresh" content="0; url={url}">
<a href="{url}">Open the studio</a>
"""


@contextmanager
def browser_opened(url: str, entered: threading.Event) -> Iterator[None]:
    """Any user can read a browser's arguments, so it gets a private file that leads to the address.

    The file is in the home folder, since a confined browser has a /tmp of its own. It is removed
    once the page has `entered`. If it cannot be written, the printed address still works.
    """
    page: Path | None = None
    with suppress(OSError, RuntimeError):
        handle, name = tempfile.mkstemp(".html", "pittari-studio-", Path.home())
        page = Path(name)
        with open(handle, "w", encoding="utf-8") as stream:
            stream.write(_PAGE.format(url=url))
        # Some browsers keep the call waiting until they are closed.
        threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
        threading.Thread(target=_remove_after, args=[entered, page], daemon=True).start()
    try:
        yield
    finally:
        if page:
            page.unlink(missing_ok=True)


def _remove_after(event: threading.Event, page: Path) -> None:
    event.wait()
    page.unlink(missing_ok=True)
