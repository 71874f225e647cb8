"""The studio is served on the loopback address."""

import os
import socket

import uvicorn

from pittari.errors import InputError
from pittari.studio.app import create_app
from pittari.studio.guard import LOOPBACK, Secret
from pittari.studio.pool import Limits, Pool

USUAL_PORT = 8753
"""A browser keeps work by port, so the same one is tried first."""


def listening(port: int | None) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listening(0)
        why = os.strerror(error.errno or 0).lower()
        raise InputError(f"port {port} cannot be used: {why}") from None


class Server(uvicorn.Server):
    def __init__(
        self, listener: socket.socket, text: str | None, limits: Limits | None = None
    ) -> None:
        self._listener = listener
        self._pool = Pool(limits or Limits())
        port = listener.getsockname()[1]
        self.secret = Secret()
        self.url = f"http://{LOOPBACK}:{port}/?token={self.secret.text}"
        config = uvicorn.Config(
            create_app(self._pool, port, self.secret, text),
            lifespan="off",
            ws="none",
            log_level="error",
            proxy_headers=False,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)

    def serve_until_stopped(self) -> None:
        self.run([self._listener])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self._pool.close()  # Else the answers under way would hold it up.
        await super().shutdown(sockets)
