"""Opening URLs through an HTTP client of your own."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from . import _native as c

__all__ = ["Reply"]


@dataclass(frozen=True)
class Reply:
    """What a server answered, after any redirects."""

    status: int
    body: bytes | Iterable[bytes] = b""
    retry_after: float = 0
    """In seconds."""


Downloader: TypeAlias = Callable[[str, dict[str, str]], Reply]
"""Makes one GET of a URL with these headers, and with a timeout. Loader threads call it."""


def _get(
    download: Downloader, transfer: c.Handle, url: str, range: str | None, is_fresh: bool
) -> tuple[int, float, str | None]:
    headers = {"Range": range, "Accept-Encoding": "identity"} if range else {}
    try:
        reply = download(url, headers | ({"Cache-Control": "no-cache"} if is_fresh else {}))
        for part in [reply.body] if isinstance(reply.body, bytes) else reply.body:
            if not c.vista_download_receive(transfer, part):
                break
    except Exception as fault:
        # Its text may hold the URL's password or query.
        return 0, 0, f"the download raised {type(fault).__name__}"
    return reply.status, reply.retry_after, None


def native_downloads(download: Downloader | None) -> c.Handle | None:
    return None if download is None else c.new_downloads(partial(_get, download))
