"""A viser server that only this machine's own page can drive."""

from contextlib import suppress
from urllib.parse import urlsplit

import rich
import viser
from viser.infra import WebsockClientConnection
from websockets.exceptions import ConnectionClosed

from agent_planner.errors import BadInput

HOST = "127.0.0.1"
HIGHEST_PORT = 64_000
"""viser tries the thousand ports that follow a busy one."""
POLICY_VIOLATION = 1008


def serve(port: int, label: str) -> viser.ViserServer:
    if not (port == 0 or 1024 <= port <= HIGHEST_PORT):
        raise BadInput(f"--port {port}: choose from 1024 to {HIGHEST_PORT}, or 0 for any free port")
    rich.get_console().quiet = True  # viser prints to standard output, which is for results
    server = viser.ViserServer(HOST, port, label=label, verbose=False)
    # Its share button would open a tunnel to the robot from a public address.
    server.gui.configure_theme(control_width="large", show_logo=False, show_share_button=False)
    server.gui.main_panel.dock_right()
    sockets = server._websock_server

    # A browser lets any site open a WebSocket to loopback, and viser does not check who asks.
    @sockets.on_client_connect
    async def refuse_other_sites(client: WebsockClientConnection) -> None:
        socket = sockets._live_connections[client.client_id]
        headers = socket.request.headers if socket.request else {}
        if not _is_own_page(headers.get("Origin", ""), headers.get("Host", "")):
            await socket.close(POLICY_VIOLATION, "only the page itself may connect")
            with suppress(ConnectionClosed):
                async for _ in socket:  # or viser would act on what was sent meanwhile
                    pass

    return server


def _is_own_page(origin: str, host: str) -> bool:
    """The port is not fixed, so that the page also works through an SSH tunnel."""
    return origin == f"http://{host}" and urlsplit(origin).hostname in (HOST, "localhost")
