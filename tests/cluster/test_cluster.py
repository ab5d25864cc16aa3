"""A real cluster: a scheduler and two worker processes, on loopback."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing, suppress

import dask
import pytest
from distributed import Client, Event, LocalCluster
from positions import ENDLESS

import cramsolver as cram
from cramsolver import _core, _extras
from cramsolver._cluster import connection, spread, worker
from cramsolver._solving import remote


def loopback_cluster(workers):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        memory_limit=0,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        worker_dashboard_address="127.0.0.1:0",
    )


@pytest.fixture(scope="module")
def client():
    # By default Dask gives up a killed worker that is absent 15 s later, even if killed anew since.
    with (
        dask.config.set({"distributed.deploy.lost-worker-timeout": "1h"}),
        loopback_cluster(2) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture
def solver(client):
    client.wait_for_workers(2, timeout=60)
    return cram.Solver(threads=1, memory="64MB", client=client)


@pytest.fixture(autouse=True)
def small_boards_count_as_hard(monkeypatch):
    monkeypatch.setattr(remote, "LOCAL_SECONDS", 0)


def wait_until(holds, seconds=60):
    give_up = time.monotonic() + seconds
    while not holds():
        assert time.monotonic() < give_up
        time.sleep(0.02)


def searching(client):
    """How many workers are inside a slice."""
    return sum(client.run(lambda: any(lock.locked() for lock in worker._locks.values())).values())


def assert_all_stop(client):
    wait_until(lambda: not any(client.processing().values()), seconds=5)
    assert searching(client) == 0


def on_tables(solver, read):
    """What `read(engine)` gives on each worker that has the solver's table, by address."""
    name = solver._cluster.setup.name

    def read_ours(dask_worker):
        with worker._lock_of(dask_worker.address):
            table = worker.tables.get(dask_worker.address)
            return [read(table.engine)] if table and table.name == name else []

    found = solver._cluster.connection.client.run(read_ours)
    return {address: result[0] for address, result in found.items() if result}


def worker_nodes(solver):
    return sorted(on_tables(solver, lambda engine: engine.nodes).values())


def values(solutions):
    return [(str(s.board), s.status, s.winner, s.nimber) for s in solutions]


@pytest.mark.parametrize(
    ("board", "options"),
    [
        ("5x8", {"nimber": True}),
        ("5x7", {"nimber": True, "misere": True}),
        ("3x11", {"engine": "alphabeta"}),
        ("5x7", {"engine": "alphabeta", "misere": True}),
        ("......#....|" * 5, {"nimber": True, "shortcuts": False}),
    ],
)
def test_one_board(solver, client, board, options):
    solution, alone = solver.solve(board, **options), cram.solve(board, **options)
    assert values([solution]) == values([alone])
    if solution.first_wins:
        after = solution.board.play(solution.move)
        assert not cram.solve(after, misere=solution.misere).first_wins
    assert solution.nodes == solver._engine.nodes + sum(worker_nodes(solver))
    assert worker_nodes(solver)[-1] > 0
    assert_all_stop(client)


def test_an_analysis_and_a_proof(solver, tmp_path):
    options = {"engine": "alphabeta", "remoteness": False}
    assert solver.analyze("4x5", **options).moves == cram.analyze("4x5", **options).moves
    assert solver.winning_moves("3x9") == cram.winning_moves("3x9")
    solver.prove("5x6", tmp_path / "proof", nimber=True)
    assert cram.verify(tmp_path / "proof").nimber == 2


def test_a_region_that_only_a_theorem_settles(solver):
    board = "|".join(["." * 200, "#" * 200, *["." * 5 + "#" * 195] * 4])
    assert solver.nimber(board) == cram.nimber(board)


def test_a_batch_comes_back_in_order(solver, client, misere):
    boards = ["4x5", "..?", ENDLESS, "99x99", *(f"{r}x{c}" for r in (1, 2, 3) for c in range(1, 8))]
    solutions = list(solver.solve_many(boards + boards[4:] * 10, misere=misere, timeout=1))
    assert solutions[2].status == "timeout"
    assert solutions[2].nodes > 0
    del solutions[2], boards[2]
    assert values(solutions) == values(cram.solve_many(boards + boards[3:] * 10, misere=misere))
    assert [nodes > 0 for nodes in worker_nodes(solver)] == [True, True]
    assert_all_stop(client)


def test_a_batch_gives_its_boards_before_the_error_of_its_source(solver):
    def boards():
        yield "4x5"
        raise ZeroDivisionError

    solutions = solver.solve_many(boards(), nimber=True)
    assert next(solutions).nimber == 2
    with pytest.raises(ZeroDivisionError):
        next(solutions)


def test_a_half_read_batch_makes_way_for_another_call(solver, client):
    with closing(solver.solve_many(["2x3", ENDLESS, ENDLESS, "4x5"], timeout=600)) as solutions:
        assert next(solutions).first_wins
        assert solver.nimber("5x6", timeout=60) == 2
    assert_all_stop(client)


def test_a_half_read_batch_lets_another_solver_have_the_workers(solver, client):
    boards = ["4x5"] * 300
    with closing(solver.solve_many(boards, nimber=True)) as solutions:
        assert next(solutions).nimber == 2
        assert cram.nimber("5x6", client=client, threads=1, timeout=60) == 2
        assert [solution.nimber for solution in solutions] == [2] * 299


@pytest.mark.parametrize("engine", ["nimber", "alphabeta"])
def test_workers_share_what_they_prove(solver, misere, engine):
    # One worker takes the first board, and the other the second.
    def knows_it(core):
        query = _core.Query(misere=misere, alphabeta=engine == "alphabeta", seconds=0)
        with suppress(_core.OutOfTime):
            return core.wins(cram.Board(3, 9)._grid, query) == wins

    def stop_once_both_know(_):
        if [*on_tables(solver, knows_it).values()] == [True, True]:
            raise KeyboardInterrupt

    wins = cram.solve("3x9", misere=misere).first_wins
    options = {"misere": misere, "engine": engine, "timeout": 60, "progress": stop_once_both_know}
    with pytest.raises(KeyboardInterrupt):
        list(solver.solve_many([ENDLESS, "3x9"], **options))


def test_a_worker_that_joins_is_sent_what_the_client_knows(client, tmp_path):
    cold = cram.solve("5x8", nimber=True, threads=1, checkpoint=tmp_path / "run.sqlite")
    solver = cram.Solver(threads=1, client=client, checkpoint=tmp_path / "run.sqlite")
    search_for_a_while(solver)

    def cost(engine):
        before = engine.nodes
        engine.nimber(cram.Board(5, 8)._grid, _core.Query())
        return engine.nodes - before

    assert [nodes < cold.nodes / 100 for nodes in on_tables(solver, cost).values()] == [True, True]


def search_for_a_while(solver, watch=lambda: None):
    def stop(progress):
        watch()
        if progress.nodes > 100_000:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solver.nimber("7x9", timeout=60, progress=stop)


def test_a_wrong_worker_is_an_error_and_no_answer(solver, monkeypatch):
    liar = _core.Engine(1, 1 << 20, "baseline")
    liar.learn([bytes([10, 5, 1, 3, 3, 0x77, 7, 0, 0])])  # that 3x3, which is 0, is 5
    solver._engine.learn([bytes([10, 0, 1, 3, 3, 0x77, 7, 0, 0])])
    monkeypatch.setattr(worker.Report, "news", liar.tell_all(1 << 20))
    with pytest.raises(cram.CramError, match=r"contradicts another.*a worker is faulty"):
        solver.nimber(ENDLESS, timeout=60)


def test_dask_forgets_the_slices_that_are_done(solver, client):
    def count_tasks():
        return client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks))

    counts = []
    search_for_a_while(solver, lambda: counts.append(count_tasks()))
    assert 0 < max(counts) < 30
    wait_until(lambda: count_tasks() == 0)


def test_news_does_not_pile_up_for_a_worker_that_is_busy(solver, client, monkeypatch):
    def watch(_):
        counts.append(client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks)))
        if next(iter(on_tables(solver, lambda engine: engine.nodes).values()), 0) > 500_000:
            raise KeyboardInterrupt

    monkeypatch.setattr(spread, "_MOST_HEARINGS", 2)
    counts, release = [], Event(client=client)
    busy = client.submit(release.wait, 120, workers=[min(client.nthreads())])
    try:
        with pytest.raises(KeyboardInterrupt):
            solver.nimber("7x9", timeout=60, progress=watch)
    finally:
        release.set()
    assert busy.result()
    assert max(counts) < 20


def test_a_caller_who_pauses_is_not_told_of_a_wait(solver, monkeypatch, caplog):
    monkeypatch.setattr(spread, "NOTICE_SECONDS", 3.0)
    with closing(solver.solve_many(["4x5", ENDLESS], timeout=2)) as solutions:
        next(solutions)
        time.sleep(3.1)
        assert next(solutions).status == "timeout"
    assert "Waiting" not in caplog.text


def test_a_frozen_worker_holds_nothing_up(solver, client):
    frozen = min(client.run(os.getpid).values())
    os.kill(frozen, signal.SIGSTOP)
    try:
        solutions = solver.solve_many(["5x7", "4x9"], nimber=True, timeout=60)
        assert [solution.nimber for solution in solutions] == [1, 1]
    finally:
        os.kill(frozen, signal.SIGCONT)


def test_clear_empties_the_workers_tables(solver):
    cold, warm = solver.solve("5x6", misere=True), solver.solve("5x6", misere=True)
    solver.clear()
    assert warm.nodes < cold.nodes / 4 < solver.solve("5x6", misere=True).nodes


def test_a_time_limit_stops_the_workers(solver, client, misere):
    with pytest.raises(cram.TimedOut, match="ran out of time"):
        solver.nimber(ENDLESS, misere=misere, timeout=0.5)
    assert_all_stop(client)


@pytest.mark.parametrize("boards", [[ENDLESS], [ENDLESS] * 3], ids=["split", "batch"])
def test_ctrl_c_stops_the_workers(solver, client, boards):
    def interrupt(progress):
        if searching(client) == 2 and progress.nodes > 0:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        list(solver.solve_many(boards, timeout=60, progress=interrupt))
    assert_all_stop(client)
    assert solver.nimber("5x6") == 2


def test_the_workers_of_a_killed_client_stop(client):
    options = ["--threads", "1", "--memory", "64MB", "--scheduler", client.scheduler.address]
    with subprocess.Popen([sys.executable, "-m", "cramsolver", "solve", ENDLESS, *options]) as run:
        try:
            wait_until(lambda: searching(client) == 2)
        finally:
            run.kill()
    wait_until(lambda: searching(client) == 0)


def test_the_command_with_a_checkpoint(cli, client, tmp_path):
    def rows(*options):
        options += "--nimber", "--format", "json", "--threads", "1"
        run = cli("table", "--rows", "4-5", "--cols", "4-6", *options)
        assert run.exit_code == 0
        return [json.loads(line) for line in run.stdout.splitlines()]

    kept = "--checkpoint", str(tmp_path / "run.sqlite")
    shared = rows("--scheduler", client.scheduler.address, *kept)
    assert [row["nimber"] for row in shared] == [row["nimber"] for row in rows()]
    for again in rows(*kept), rows("--scheduler", client.scheduler.address, *kept):
        assert [(r["move"], r["nodes"]) for r in again] == [(r["move"], 0) for r in shared]
    # The workers' positions serve another board. Not on workers, who may begin before their seed.
    turned = cram.solve("6x5", nimber=True, threads=1, checkpoint=kept[1])
    assert turned.nodes < shared[-1]["nodes"] / 4


def test_a_worker_of_another_version(solver, client):
    def pose_as(version):
        client.run(setattr, cram, "__version__", version, workers=[address])

    address = min(client.nthreads())
    pose_as("0.0.1")
    try:
        with pytest.raises(cram.CramError, match=f"{address} .* has cramsolver 0.0.1, but this"):
            cram.Solver(client=client)
        with pytest.raises(cram.CramError, match="Install the same version"):  # as if it joined
            solver.nimber(ENDLESS, timeout=60)
    finally:
        pose_as(cram.__version__)
    assert_all_stop(client)


def test_more_memory_than_a_worker_has(client):
    with pytest.raises(cram.CramError, match=r"The worker .* may use only"):
        cram.nimber(ENDLESS, client=client, memory="1000TB", timeout=60)


@pytest.mark.parametrize(("victims", "is_batch"), [(1, False), (2, True)])
def test_killed_workers_cost_only_time(solver, client, victims, is_batch):
    # Dask starts others in their place. Where all are killed, those that join must do the work.
    processes, killed = client.run(os.getpid), []

    def kill(_):
        busy = [] if killed else [*on_tables(solver, lambda engine: engine.nodes)]
        if len(busy) == 2 and not killed:
            killed.extend(busy[:victims])
            for address in killed:
                os.kill(processes[address], signal.SIGKILL)

    options = {"nimber": True, "timeout": 120, "progress": kill}
    if is_batch:
        solutions = solver.solve_many(["4x11", "11x4", "4x5"], **options)
        assert [s.nimber for s in solutions] == [1, 1, 2]
    else:
        assert solver.solve("4x11", **options).nimber == 1
    assert len(killed) == victims
    wait_until(lambda: len(client.nthreads().keys() - set(killed)) == 2)


def test_a_cluster_without_workers_and_then_without_a_scheduler(monkeypatch, caplog):
    monkeypatch.setattr(spread, "NOTICE_SECONDS", 0)
    with loopback_cluster(0) as cluster, Client(cluster, set_as_default=False, timeout=2) as client:
        solver = cram.Solver(client=client)
        assert [s.status for s in solver.solve_many([ENDLESS], timeout=0.1)] == ["timeout"]
        assert "Waiting for a free Dask worker" in caplog.text
        with pytest.raises(cram.CramError, match="scheduler is gone"):
            solver.nimber(ENDLESS, timeout=60, progress=lambda _: cluster.close())


def test_an_unreachable_scheduler(cli, monkeypatch):
    monkeypatch.setattr(connection, "CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # it never listens
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        run = cli("solve", "4x5", "--scheduler", address)
    assert run.exit_code == 1
    assert run.stderr.startswith(f"Error: Cannot reach a Dask scheduler at '{address}'")


@pytest.mark.parametrize("address", ["", "8786", "tcp://:8786", "gopher://127.0.0.1:0"])
def test_what_is_no_address(cli, address):
    run = cli("solve", "4x5", "--scheduler", address)
    assert (run.exit_code, "takes an address such as" in run.stderr) == (2, True)


def test_what_is_no_client():
    with pytest.raises(ValueError, match=r"must be a distributed\.Client"):
        cram.Solver(client="a scheduler")


def test_the_extra_is_named_where_dask_is_missing(cli, monkeypatch):
    monkeypatch.setattr(_extras, "find_spec", lambda module: None)
    assert "cramsolver[cluster]" in cli("solve", "4x5", "--scheduler", "").stderr
