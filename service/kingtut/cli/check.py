"""`kingtut check`: run the contract suite against any deployment or reimplementation."""

import argparse
from contextlib import closing
from pathlib import Path

from kingtut.cli import CommandError
from kingtut.cli.server_options import add_server_options, chosen_endpoint, chosen_key
from kingtut.contract import report
from kingtut.contract.runner import Result, run_cases
from kingtut.contract.setups import SetupError, learn_version
from kingtut.contract.steps import Subject
from kingtut.contract.suite import PROTOCOL_SINCE, VERSIONS, Case, all_cases
from kingtut.remote import GRPC_WEB, HTTP_PROTOCOLS, PROTOCOLS, adapter_for
from kingtut.remote.base import Endpoint, UnreachableError
from kingtut.rules.errors import quoted

_MAX_CAPACITY = 500


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "urls",
        nargs="+",
        metavar="URL",
        help="http:// or https:// for REST, Connect and gRPC-Web; grpc:// or grpcs:// for gRPC",
    )
    parser.add_argument(
        "--protocol",
        action="append",
        choices=PROTOCOLS,
        help="use only this one at http(s):// URLs; may be repeated",
    )
    add_server_options(parser)
    parser.add_argument(
        "--other-api-key",
        metavar="KEY",
        help="a second tenant's key, to check that tenants are kept apart "
        "(default: KINGTUT_OTHER_API_KEY)",
    )
    parser.add_argument(
        "--as-tenant",
        action="store_true",
        help="the server has KINGTUT_ALLOW_AS_TENANT: check what only a tenant may do",
    )
    parser.add_argument(
        "--api-version",
        choices=VERSIONS,
        help="hold the server to this version (default: the latest that it shows a sign of)",
    )
    parser.add_argument(
        "--heavy", action="store_true", help="also run the cases that keep the solver busy"
    )
    parser.add_argument(
        "--solver-capacity",
        type=int,
        metavar="N",
        help="the server holds N searches, running and queued: overfill it to see SOLVER_BUSY",
    )
    parser.add_argument("--match", metavar="TEXT", default="", help="only cases named with TEXT")
    parser.add_argument("--junit", metavar="FILE", type=Path, help="write JUnit XML here")
    parser.add_argument("-v", "--verbose", action="store_true", help="list every case")


def run(arguments: argparse.Namespace) -> int:
    plan = [
        (protocol, endpoint)
        for endpoint in [chosen_endpoint(url, arguments) for url in arguments.urls]
        for protocol in (["grpc"] if endpoint.is_grpc else arguments.protocol or HTTP_PROTOCOLS)
    ]
    cases = [case for case in all_cases() if arguments.match.lower() in case.name.lower()]
    if not any(protocol in case.over for case in cases for protocol, _ in plan):
        raise CommandError(
            f"No case for these protocols has {quoted(arguments.match)} in its name."
        )
    if arguments.solver_capacity is not None and not 0 < arguments.solver_capacity <= _MAX_CAPACITY:
        raise CommandError(f"--solver-capacity is from 1 to {_MAX_CAPACITY}.")
    if chosen_key(arguments, "other_api_key") and not chosen_key(arguments):
        raise CommandError("--other-api-key needs --api-key.")
    if arguments.as_tenant and not chosen_key(arguments):
        raise CommandError("--as-tenant needs --api-key.")

    suites: dict[tuple[str, str], list[Result]] = {}
    # Written first too: a bad path fails at once, and no older report outlives an interrupted run.
    _write(arguments.junit, b"")
    try:
        for protocol, endpoint in dict.fromkeys(plan):
            results = suites[protocol, str(endpoint)] = []
            _check(protocol, endpoint, cases, arguments, results)
    except (SetupError, UnreachableError) as error:
        results.append(Result("the server answers", "error", str(error)))
        raise CommandError(" ".join(report.printable(str(error)).split())) from None
    finally:
        _write(arguments.junit, report.junit(suites))
    everything = [result for results in suites.values() for result in results]
    if len(suites) > 1:
        print(f"In all: {report.tally(everything)}")
    return int(any(result.outcome == "failed" for result in everything))


def _check(
    protocol: str,
    endpoint: Endpoint,
    cases: list[Case],
    arguments: argparse.Namespace,
    results: list[Result],
) -> None:
    with closing(adapter_for(protocol, endpoint)) as adapter:
        subject = Subject(
            protocol,
            adapter,
            api_key=chosen_key(arguments),
            other_api_key=chosen_key(arguments, "other_api_key"),
            solver_capacity=arguments.solver_capacity,
            heavy=arguments.heavy,
            as_tenant=arguments.as_tenant,
            version=_version(protocol, endpoint, arguments),
        )
        for result in run_cases(subject, cases):
            if not results:
                print(f"{protocol} at {endpoint}, API {subject.version}", flush=True)
            results.append(result)
            if arguments.verbose or result.outcome == "failed":
                print(report.describe(result), flush=True)
    if results:
        print(*report.skips(results), f"  {report.tally(results)}", sep="\n", flush=True)


def _version(protocol: str, endpoint: Endpoint, arguments: argparse.Namespace) -> str:
    """The version of the API that the server is held to over this protocol."""
    if arguments.api_version:
        return str(arguments.api_version)
    if protocol in GRPC_WEB and not arguments.protocol:
        protocol = "connect"  # This answers even if gRPC-Web is missing or broken.
    shown = learn_version(protocol, endpoint, chosen_key(arguments))
    # Whoever asks for gRPC-Web by name expects the server to have it.
    return max(shown, PROTOCOL_SINCE[protocol], key=VERSIONS.index)


def _write(path: Path | None, content: bytes) -> None:
    try:
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
