#!/usr/bin/env python3
"""Try a cluster on separate hosts, and break the network between them.

    sudo python scripts/cluster_hosts.py [CASE ...]

A scheduler, two workers and the client each get a network namespace, whose one link is a TUN
device. This script is the network: it carries packets between those four addresses and no others,
late or not at all. It needs Linux, root, `ip`, and cramsolver with the extra `cluster`.

A case acts once so many bytes have crossed, so the speed of the machine does not matter. It
passes if the answer is right, or the error is one line and the checkpoint spares the next run.
"""

import fcntl
import json
import os
import select
import signal
import socket
import struct
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter, deque
from contextlib import ExitStack, suppress
from pathlib import Path

import cramsolver as cram

BOARD = "5x9"  # about a million nodes
HOSTS = {"scheduler": "10.77.0.1", "one": "10.77.0.2", "two": "10.77.0.3", "client": "10.77.0.4"}
SCHEDULER = f"tcp://{HOSTS['scheduler']}:8786"
PATIENCE = 180  # seconds, for any one thing to happen
MTU = 9000

TUNSETIFF, IFF_TUN, IFF_NO_PI = 0x400454CA, 0x0001, 0x1000


class Failure(Exception):
    pass


def require(holds, complaint):
    if not holds:
        raise Failure(complaint)


def ip(*arguments):
    subprocess.run(["ip", *arguments], check=True, timeout=PATIENCE)


def namespace_of(host):
    return f"cram{os.getpid()}{host[:3]}"


class Network:
    """The hosts, and a thread that carries their packets."""

    def __init__(self, stack):
        self.delay = 0.0  # of each packet
        self.cut = set()  # the hosts whose packets are lost, both ways
        self.carried = Counter()  # bytes, by sender and receiver
        self._links = {host: self._add_host(stack, host) for host in HOSTS}
        self._closed = threading.Event()
        thread = threading.Thread(target=self._carry, daemon=True)
        thread.start()
        stack.callback(thread.join)
        stack.callback(self._closed.set)

    def _add_host(self, stack, host):
        name = namespace_of(host)
        ip("netns", "add", name)
        stack.callback(ip, "netns", "delete", name)
        link = os.open("/dev/net/tun", os.O_RDWR)
        stack.callback(os.close, link)
        fcntl.ioctl(link, TUNSETIFF, struct.pack("16sH22x", name.encode(), IFF_TUN | IFF_NO_PI))
        ip("link", "set", name, "netns", name)
        ip("-n", name, "address", "add", f"{HOSTS[host]}/29", "dev", name)
        ip("-n", name, "link", "set", name, "mtu", str(MTU), "up")
        ip("-n", name, "link", "set", "lo", "up")
        return link

    def _carry(self):
        senders = {link: host for host, link in self._links.items()}
        receivers = {socket.inet_aton(address): host for host, address in HOSTS.items()}
        on_the_way = deque()
        while not self._closed.is_set():
            wait = max(on_the_way[0][0] - time.monotonic(), 0) if on_the_way else 0.1
            for link in select.select(list(senders), [], [], wait)[0]:
                packet = os.read(link, MTU)
                is_ipv4 = packet[0] >> 4 == 4
                ends = senders[link], receivers.get(packet[16:20])
                if is_ipv4 and ends[1] and self.cut.isdisjoint(ends):
                    on_the_way.append((time.monotonic() + self.delay, ends, packet))
            while on_the_way and on_the_way[0][0] <= time.monotonic():
                _, ends, packet = on_the_way.popleft()
                os.write(self._links[ends[1]], packet)
                self.carried[ends] += len(packet)


class Trial:
    """A new cluster, and one command on it."""

    def __init__(self, stack, alone):
        self._stack, self._alone = stack, alone
        self._folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self._checkpoint = self._folder / "run.sqlite"
        self.network, self.processes = Network(stack), {}
        self._start("scheduler", f"dask scheduler --host {HOSTS['scheduler']} --no-dashboard")
        self.start_worker("one")
        self.start_worker("two")
        self.wait_for("both workers", lambda: self.log("scheduler").count("Register worker") == 2)

    def start_worker(self, host):
        options = "--nworkers 1 --nthreads 1 --memory-limit 0 --no-dashboard"
        self._start(host, f"dask worker {SCHEDULER} --host {HOSTS[host]} {options}")

    def start_client(self):
        options = f"--nimber --format json --threads 1 --memory 256MB --scheduler {SCHEDULER}"
        self._start("client", f"cramsolver solve {BOARD} {options} --checkpoint run.sqlite")

    def search_a_while(self):
        """Start the client, and return once the workers have told each other something."""
        self.start_client()
        self.wait_for_bytes("one", "two", 300_000)
        self.wait_for_bytes("two", "one", 300_000)

    def log(self, host, stream="err"):
        return (self._folder / f"{host}.{stream}").read_text()

    def wait_for(self, what, holds):
        give_up, client = time.monotonic() + PATIENCE, self.processes.get("client")
        while not holds():
            require(time.monotonic() < give_up, f"waited in vain for {what}")
            if client and client.poll() is not None:
                require(holds(), f"the client ended before {what}:\n{self.log('client')}")
            time.sleep(0.02)

    def wait_for_bytes(self, sender, receiver, more):
        carried = self.network.carried
        enough = carried[sender, receiver] + more
        self.wait_for(f"news from {sender}", lambda: carried[sender, receiver] >= enough)

    def expect_the_answer(self):
        status, errors = self._end()
        unexpected = set(errors) - {"Waiting for a free Dask worker."}
        require(status == 0 and not unexpected, "\n".join([f"status {status}", *errors]))
        row = json.loads(self.log("client", "out"))
        require(row["nimber"] == self._alone.nimber, f"a wrong answer: {row}")
        again = cram.solve(BOARD, nimber=True, checkpoint=self._checkpoint)
        require((again.nimber, again.nodes) == (row["nimber"], 0), "the checkpoint lacks it")
        return f"nimber {row['nimber']}, in {row['nodes']:,} nodes and {row['seconds']:.0f} s"

    def expect_an_error(self):
        status, errors = self._end()
        is_plain = len(errors) == 1 and "scheduler" in errors[0]
        require(status == 1 and is_plain, "\n".join([f"status {status}", *errors]))
        again = cram.solve(BOARD, nimber=True, threads=1, checkpoint=self._checkpoint)
        require(again.nimber == self._alone.nimber, "a wrong answer from the checkpoint")
        # One thread always takes the same nodes, unless the checkpoint tells it something.
        require(again.nodes < self._alone.nodes, f"the checkpoint spares nothing: {again.nodes:,}")
        return f"{errors[0]} Then {again.nodes:,} nodes to finish."

    def _end(self):
        client = self.processes["client"]
        self.wait_for("the client to end", lambda: client.poll() is not None)
        return client.returncode, self.log("client").splitlines()

    def _start(self, host, command):
        inside = ["ip", "netns", "exec", namespace_of(host), sys.executable, "-m", *command.split()]
        out, err = (self._folder / f"{host}.{stream}" for stream in ("out", "err"))
        with out.open("w") as stdout, err.open("w") as stderr:
            self.processes[host] = subprocess.Popen(
                inside,
                stdout=stdout,
                stderr=stderr,
                cwd=self._folder,
                env=os.environ | {"DASK_TEMPORARY_DIRECTORY": str(self._folder)},
                start_new_session=True,
            )
        self._stack.callback(kill_group, self.processes[host])


def kill_group(process):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def delay(trial):
    """Each packet takes 20 ms."""
    trial.network.delay = 0.020
    trial.search_a_while()
    return trial.expect_the_answer()


def worker_cut_off(trial):
    """The other goes on alone. Then they change places, so the one that came back must finish."""
    trial.search_a_while()
    trial.network.cut = {"one"}
    trial.wait_for_bytes("two", "scheduler", 3_000_000)
    trial.network.cut = {"two"}
    return trial.expect_the_answer()


def workers_given_up(trial):
    """Both are cut off until the scheduler gives them up. Dask then ends them, so one is new."""
    trial.search_a_while()
    trial.network.cut = {"one", "two"}
    trial.wait_for("their removal", lambda: trial.log("scheduler").count("Remove worker") == 2)
    trial.network.cut = set()
    trial.start_worker("one")
    return trial.expect_the_answer()


def scheduler_paused(trial):
    """It stands still for 10 seconds."""
    trial.search_a_while()
    trial.processes["scheduler"].send_signal(signal.SIGSTOP)
    time.sleep(10)
    trial.processes["scheduler"].send_signal(signal.SIGCONT)
    return trial.expect_the_answer()


def scheduler_stalled(trial):
    """It stands still for good, while its host keeps the connections open."""
    trial.search_a_while()
    trial.wait_for_bytes("scheduler", "client", 10_000_000)
    trial.processes["scheduler"].send_signal(signal.SIGSTOP)
    return trial.expect_an_error()


def client_cut_off(trial):
    """Nothing comes back from the scheduler's host."""
    trial.search_a_while()
    trial.wait_for_bytes("scheduler", "client", 10_000_000)
    trial.network.cut = {"client"}
    return trial.expect_an_error()


CASES = {
    case.__name__: case
    for case in (
        delay,
        worker_cut_off,
        workers_given_up,
        scheduler_paused,
        scheduler_stalled,
        client_cut_off,
    )
}


def main(names):
    if not CASES.keys() >= set(names):
        return f"{__doc__}\nThe cases: {', '.join(CASES)}."
    for ending in signal.SIGTERM, signal.SIGHUP:  # so that they clean up, as Ctrl-C does
        signal.signal(ending, signal.default_int_handler)
    alone, failures = cram.solve(BOARD, nimber=True, threads=1), 0
    print(f"one thread: nimber {alone.nimber}, in {alone.nodes:,} nodes", flush=True)
    for name in names or CASES:
        with ExitStack() as stack:
            try:
                print(f"ok {name}: {CASES[name](Trial(stack, alone))}", flush=True)
            except Failure as failure:
                print(f"FAILED {name}: {failure}", flush=True)
                failures += 1
    return min(failures, 1)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
