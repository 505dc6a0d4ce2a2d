"""`nlrobot serve`: server start-up and shutdown."""

import argparse
import contextlib
import signal
import socket
import sys
import threading
import webbrowser

import ifaddr

from nlrobot.commands.common.exit_codes import EXIT_OK, EXIT_USAGE
from nlrobot.commands.common.options import (
    add_hardware_options,
    add_robot_type_option,
    add_voice_options,
    make_int_parser,
)
from nlrobot.files import FileError, sanitize_text
from nlrobot.robots.registry import parse_port
from nlrobot.session import Session
from nlrobot.session.persistence.database import Database
from nlrobot.session.persistence.user_repository import UserRepository
from nlrobot.session.policy import SERVER_POLICY
from nlrobot.session.scheduling.executor import preload_grammar
from nlrobot.voice.errors import VoiceError
from nlrobot.voice.recognition import Recogniser
from nlrobot.web.classroom.robot_lease import RobotLease
from nlrobot.web.classroom.session_registry import Classroom
from nlrobot.web.routes.voice import SharedTranscriber
from nlrobot.web.server import Server, is_loopback
from nlrobot.web.worker_pool import WorkerProcesses, tune_gc

_WILDCARD_HOSTS = ("0.0.0.0", "::")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_hardware_options(parser)
    add_robot_type_option(parser)
    add_voice_options(parser)
    add_argument = parser.add_argument
    add_argument("--port", type=make_int_parser(0, 65535), default=8765, help="default 8765; 0 is any free port")
    add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets pupils join (default: this computer only)")
    add_argument("--no-browser", dest="browser", action="store_false", help="only print the address")


def run(options: argparse.Namespace) -> int:
    """Run the server until interrupted. Raise LinkError if the robot connection fails."""
    try:
        family = socket.AF_INET6 if ":" in options.host else socket.AF_INET
        # Use a dual-stack socket: the join URL has an IPv4 address, which is shorter.
        is_dual_stack = options.host == "::" and socket.has_dualstack_ipv6()
        server_socket = socket.create_server(
            (options.host, options.port), family=family, backlog=256, dualstack_ipv6=is_dual_stack
        )
    except (OSError, UnicodeError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (")[0]
        message = f"I can't listen on {options.host}, port {options.port}: {cause}."
        print(sanitize_text(f"{message} Try another --port or --host."), file=sys.stderr)
        return EXIT_USAGE
    with server_socket, contextlib.closing(WorkerProcesses()) as workers:
        lease = None
        if options.robot is not None:
            hardware_session = Session(
                "open", robot=options.robot, forward=options.forward, policy=SERVER_POLICY, workers=workers
            )
            lease = RobotLease(hardware_session)
        with contextlib.closing(_create_classroom(workers, lease)) as classroom:
            # Default to simulating the same robot type as the physical robot.
            classroom.simulate = options.simulate or (options.robot and parse_port(options.robot)[0]) or None
            # Shorten the GIL switch interval, so that a CPU-bound thread does not delay each reply.
            sys.setswitchinterval(0.001)
            server = Server(classroom, options.host)
            # uvicorn handles SIGINT and SIGTERM. Exit on SIGTSTP too, because a suspended server cannot stop a physical
            # robot.
            for name in "SIGHUP", "SIGQUIT", *(["SIGTSTP"] if lease else []):
                if hasattr(signal, name):
                    signal.signal(getattr(signal, name), server.handle_exit)
            server.app.state.transcriber = _create_transcriber(options.speech_model) if options.voice else None
            workers.warm_up()
            preload_grammar()
            tune_gc()
            _announce_urls(classroom, options, server_socket.getsockname()[1])
            with contextlib.suppress(KeyboardInterrupt):
                server.run([server_socket])
    return EXIT_OK


def _create_classroom(workers: WorkerProcesses, lease: RobotLease | None) -> Classroom:
    try:
        return Classroom(workers, UserRepository(Database.from_home_directory()), lease)
    except FileError as error:
        print(sanitize_text(f"{error}\nNo work will be kept this time."), file=sys.stderr)
        return Classroom(workers, UserRepository(Database(None)), lease)


def _create_transcriber(model: str) -> SharedTranscriber | None:
    recogniser = Recogniser(model, lambda line: print(sanitize_text(line), file=sys.stderr))
    try:
        recogniser.load()
    except VoiceError as error:
        print(sanitize_text(f"{error}\nTyping still works."), file=sys.stderr)
        return None
    return SharedTranscriber(recogniser)


def _announce_urls(classroom: Classroom, options: argparse.Namespace, port: int) -> None:
    host = options.host
    local_host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    teacher_url = f"{_format_url(local_host, port)}/?token={classroom.auth.teacher_token}"
    print(teacher_url, flush=True)
    external_hosts = [host] * (not is_loopback(host))
    if host in _WILDCARD_HOSTS:
        external_hosts = _get_network_addresses(ipv6=host == "::" and not socket.has_dualstack_ipv6())
    if external_hosts:
        classroom.join_address = _format_url(external_hosts[0], port)
        join_urls = " or ".join(_format_url(external_host, port) for external_host in external_hosts)
        print(f"Pupils join at {join_urls}, with the code {classroom.auth.join_code}.", file=sys.stderr)
    print("Keep that address to yourself: it is the teacher's. Ctrl-C ends this.", file=sys.stderr)
    if options.browser and sys.stdout.isatty():
        threading.Thread(target=_open_browser, args=[teacher_url], daemon=True).start()


def _open_browser(url: str) -> None:
    with contextlib.suppress(webbrowser.Error):
        browser = webbrowser.get()
        # A text-mode browser would block the terminal.
        if type(browser) not in (webbrowser.GenericBrowser, webbrowser.Elinks):
            browser.open(url)


def _format_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _get_network_addresses(ipv6: bool) -> list[str]:
    ips = [ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ipv6 == ip.is_IPv6]
    addresses = [ip.ip if isinstance(ip.ip, str) else ip.ip[0] for ip in ips]
    routable_addresses = [ip for ip in addresses if not ip.startswith(("127.", "169.254.", "::1", "fe80:"))]
    # Sort 172.* addresses last: they usually belong to virtual machines.
    return sorted(routable_addresses, key=lambda ip: ip.startswith("172."))
