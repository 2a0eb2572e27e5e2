"""Prometheus metrics. No label ever holds a player's text."""

import os

from prometheus_client import (
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    disable_created_metrics,
    generate_latest,
    multiprocess,
)

disable_created_metrics()  # type: ignore[no-untyped-call]

_QUICK = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 2.5)
_SLOW = (0.01, 0.1, 0.5, 1, 2, 5, 10, 30, 120)


def _total(name: str, text: str) -> Gauge:
    return Gauge(f"noughts_{name}", text, multiprocess_mode="livesum")


CONNECTIONS = _total("connections", "Open WebSocket connections")
GAMES = _total("games", "Games held for connected players and watchers")
SEEKERS = _total("seekers", "Players waiting for a match")
TASKS = _total("tasks", "Commands and background work in progress")
ENGINE_QUEUE = Gauge(
    "noughts_engine_queue", "Engines' turns waiting in the realm", multiprocess_mode="livemax"
)
READY = Gauge("noughts_ready", "1 while /readyz passes", multiprocess_mode="livemin")

MOVES = Counter("noughts_moves", "Moves of clients, committed")
GAMES_ENDED = Counter("noughts_games_ended", "Games ended, by reason", ["reason"])
REFUSALS = Counter("noughts_refusals", "Commands refused, by code", ["code"])
DROPS = Counter("noughts_drops", "Connections turned away or dropped, by cause", ["cause"])
ENGINE_FAILURES = Counter("noughts_engine_failures", "Games lost to a fault", ["engine"])
ENGINE_RETRIES = Counter("noughts_engine_retries", "Turns for which a worker was unavailable")
REDIS_FAILURES = Counter("noughts_redis_failures", "Times that the link to Redis broke")

MOVE_TIME = Histogram("noughts_move_seconds", "From a move's arrival to its commit", buckets=_QUICK)
BATCHES = Histogram(
    "noughts_commit_batch_size", "Operations in one Redis call", buckets=(1, 4, 16, 64, 256)
)
QUEUE_WAIT = Histogram("noughts_queue_wait_seconds", "From a seek to its game", buckets=_SLOW)
ENGINE_TIME = Histogram("noughts_engine_seconds", "Thinking time", ["engine"], buckets=_SLOW[:6])
ENGINE_WAIT = Histogram("noughts_engine_wait_seconds", "From a turn to its claim", buckets=_SLOW)
LOOP_LAG = Histogram("noughts_loop_lag_seconds", "How late a timer fires", buckets=_QUICK)

# What has yet to be counted. Counting each as it comes would add to the cost of every move.
move_times: list[float] = []
queue_waits: list[float] = []
batch_sizes: list[int] = []
endings: list[str] = []


def count_latest() -> None:
    """Count what is in the lists above. Of the moves' times, only a hundred or so are observed."""
    MOVES.inc(len(move_times))
    for seconds in move_times[:: len(move_times) // 100 + 1]:
        MOVE_TIME.observe(seconds)
    for seconds in queue_waits:
        QUEUE_WAIT.observe(seconds)
    for size in batch_sizes:
        BATCHES.observe(size)
    for reason in set(endings):
        GAMES_ENDED.labels(reason).inc(endings.count(reason))
    for counted in (move_times, queue_waits, batch_sizes, endings):
        counted.clear()


def render() -> bytes:
    """The current values; under `--workers`, those of all the workers together."""
    count_latest()
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
