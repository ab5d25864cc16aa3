"""A real cluster: a scheduler and two worker processes, on loopback."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing

import dask
import pytest
from distributed import Client, LocalCluster
from positions import ENDLESS

import cramsolver as cram
from cramsolver import _core, _extras
from cramsolver._cluster import connection, hub, split, station, tree
from cramsolver._solving import long_job as _long_job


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
    monkeypatch.setattr(_long_job, "LOCAL_SECONDS", 0)
    monkeypatch.setattr(split, "TURN_SECONDS", 0.03)
    monkeypatch.setattr(tree, "LIGHT", 300)


def wait_until(holds, seconds=60):
    give_up = time.monotonic() + seconds
    while not holds():
        assert time.monotonic() < give_up
        time.sleep(0.02)


def searching(client):
    """How many workers are inside a native search."""

    def is_searching():
        return any(each._solver._gate.busy for each in station._stations.values())

    return sum(client.run(is_searching).values())


def assert_all_stop(client):
    wait_until(lambda: not any(client.processing().values()), seconds=5)  # half of a lease
    assert searching(client) == 0


def worker_nodes(solver):
    name = solver._hub.setup.name

    def nodes(dask_worker):
        found = station._stations.get((dask_worker.address, name))
        return found._solver._engine.nodes if found else 0

    return sorted(solver._hub.client.run(nodes).values())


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
    assert worker_nodes(solver)[0] > 0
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


def test_workers_share_what_they_prove(solver, client):
    def knows_the_value(dask_worker):
        engine = station._stations[dask_worker.address, name]._solver._engine
        return engine.recall(subgame, _core.Query()) == 1 << 2

    name = solver._hub.setup.name
    _, [(subgame, _)] = solver._engine.terms(cram.Board(4, 5)._grid, _core.Query())
    with closing(solver.solve_many(["4x5", ENDLESS], nimber=True)) as solutions:
        assert next(solutions).nimber == 2
        wait_until(lambda: len(solver._hub.ready()) == 2)
        wait_until(lambda: all(client.run(knows_the_value).values()))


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
    program = "from cramsolver._cluster import link; link.LEASE_SECONDS = 2\n"
    program += "from cramsolver._cli import main; main()"
    options = ["--threads", "1", "--memory", "64MB", "--scheduler", client.scheduler.address]
    with subprocess.Popen([sys.executable, "-c", program, "solve", ENDLESS, *options]) as run:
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
    spread = rows("--scheduler", client.scheduler.address, *kept)
    assert [row["nimber"] for row in spread] == [row["nimber"] for row in rows()]
    for again in rows(*kept), rows("--scheduler", client.scheduler.address, *kept):
        assert [(r["move"], r["nodes"]) for r in again] == [(r["move"], 0) for r in spread]
    # Its positions serve a new cluster too.
    solver = cram.Solver(threads=1, client=client, checkpoint=kept[1])
    [turned] = solver.solve_many(["6x5"], nimber=True)
    assert turned.nodes < spread[-1]["nodes"] / 4


def test_a_worker_of_another_version(solver, client):
    def pose_as(version):
        client.run(setattr, cram, "__version__", version, workers=[worker])

    worker = min(client.nthreads())
    pose_as("0.0.1")
    try:
        with pytest.raises(cram.CramError, match=f"{worker} has cramsolver 0.0.1, but this is"):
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
        busy = [link.address for link in solver._hub.ready() if link.tickets]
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
    monkeypatch.setattr(hub, "NOTICE_SECONDS", 0)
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
