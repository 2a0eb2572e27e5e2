"""The flags that every scenario has, and whether a run has passed."""

import logging
from argparse import ArgumentParser
from typing import Any

from locust import events
from locust.env import Environment
from locust.runners import WorkerRunner


def listen() -> None:
    events.init_command_line_parser.add_listener(_add_options)  # type: ignore[no-untyped-call]
    events.quitting.add_listener(_judge)  # type: ignore[no-untyped-call]


def _add_options(parser: ArgumentParser, **_: Any) -> None:
    parser.add_argument("--think", type=float, default=1.0, help="Mean seconds before a move")
    parser.add_argument(
        "--max-p99", type=float, default=0, help="Fail past this p99 for a move, in ms"
    )
    parser.add_argument(
        "--max-reply",
        type=float,
        default=0,
        help="Fail past this p95 for a computer's reply, in ms",
    )


def _judge(environment: Environment, **_: Any) -> None:
    stats, options = environment.stats, environment.parsed_options
    if isinstance(environment.runner, WorkerRunner) or options is None:
        return
    faults = [f"{stats.num_failures} errors"] if stats.num_failures else []
    if environment.runner and environment.runner.exceptions:
        faults.append("a user raised an exception")
    entries = [entry for entry in stats.entries.values() if entry.num_requests]
    if not any(entry.name.startswith("move") for entry in entries):
        faults.append("no move was made")
    for kind, percent, limit in (("move", 99, options.max_p99), ("reply", 95, options.max_reply)):
        for entry in entries:
            took = entry.get_response_time_percentile(percent / 100)
            if limit and entry.name.startswith(kind) and took > limit:
                faults.append(f"p{percent} of {entry.name} is {took} ms, over {limit:g}")
    if faults:
        logging.error("The load test failed: %s", "; ".join(faults))
    environment.process_exit_code = 1 if faults else 0
