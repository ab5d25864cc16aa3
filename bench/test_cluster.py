"""Clusters: `pytest bench/test_cluster.py -s`. CRAMSOLVER_BENCH_BOARD replaces 6x7."""

import logging
import os
import time
from functools import cache

import pytest
from distributed import Client, LocalCluster

import cramsolver as cram

BOARD = os.environ.get("CRAMSOLVER_BENCH_BOARD", "6x7")


@cache
def on_workers(count):
    """The solution on one-thread workers, and the CPU seconds that each of them spent."""
    with (
        LocalCluster(
            n_workers=count,
            threads_per_worker=1,
            memory_limit=0,
            silence_logs=logging.ERROR,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            worker_dashboard_address="127.0.0.1:0",
        ) as cluster,
        Client(cluster) as client,
    ):
        solver = cram.Solver(threads=1, memory="1GB", client=client)
        solver.table(2, range(1, 64))  # lets each worker finish its imports
        before = client.run(time.process_time)
        solution = solver.solve(BOARD, nimber=True)
        return solution, [now - before[w] for w, now in client.run(time.process_time).items()]


def report(count):
    (one, _), (many, cpu) = on_workers(1), on_workers(count)
    print(f"\n1 worker: {one.nodes:,} nodes, {one.seconds:.1f} s")
    print(
        f"{count} workers: {many.nodes:,} nodes ({many.nodes / one.nodes:.2f}x), "
        f"{many.seconds:.1f} s ({one.seconds / many.seconds:.2f}x as fast), "
        f"{min(cpu):.1f} to {max(cpu):.1f} CPU seconds each"
    )
    assert many.nimber == one.nimber
    return one, many


def test_two_workers_against_one(benchmark):
    benchmark.pedantic(on_workers, [2])
    one, two = report(2)
    assert one.seconds / two.seconds >= 1.3


@pytest.mark.parametrize("count", [8, 16])
def test_the_nodes_of_many_workers(benchmark, count):
    benchmark.pedantic(on_workers, [count])
    one, many = report(count)
    print(f"Predicted for {count} machines: at most {count * one.nodes / many.nodes:.1f}x as fast")
