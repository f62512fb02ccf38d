"""However a collection is run, and however that is disturbed, the bytes are the same."""

import os
import resource
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from distributed import LocalCluster

import ocrfix
from ocrfix.batch import cluster as clusters
from ocrfix.batch import executors
from ocrfix.batch.dispatch import dispatch
from tests.batch import deadly
from tests.samples import TRAIN_TRUTH, alto, save, tree

N_FILES = 100


@contextmanager
def loopback_cluster(folder, n_workers):
    """A real Dask scheduler with worker processes."""
    with (
        LocalCluster(
            n_workers=n_workers,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            local_directory=str(folder),
        ) as cluster,
    ):
        yield cluster


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with loopback_cluster(tmp_path_factory.mktemp("dask"), n_workers=2) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def collection(tmp_path_factory):
    """A folder of pages with a model, and what one job makes of them."""
    folder = tmp_path_factory.mktemp("collection")
    for seed in range(N_FILES):
        text = ocrfix.corrupt(TRAIN_TRUTH.read_text()[:1500], seed=seed, rate=0.05)
        name, page = (f"alto/{seed}.xml", alto(text)) if seed % 2 else (f"text/{seed}.txt", text)
        save(folder / "in" / name, page)
    ocrfix.load_model("reynaerde").save(folder / "model")
    assert start(folder, folder / "out", "--jobs", "1").wait(300) == 0
    expected = tree(folder / "out")
    assert len(expected) == N_FILES + 1
    assert expected["text/0.txt"] != (folder / "in/text/0.txt").read_bytes()
    return folder, expected


def start(folder, output, *options):
    command = ["correct", folder / "in", "-m", folder / "model", "-o", output]
    command += ["--report", output / "report.jsonl", *options]
    return subprocess.Popen(
        [sys.executable, "-m", "ocrfix", *command],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A shell has background jobs ignore Ctrl-C, and this one would inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def finish(process, status=0):
    messages = process.communicate(timeout=120)[1]
    assert process.returncode == status, messages
    assert "Traceback" not in messages
    return messages


def wait_until_under_way(process, output):
    deadline = time.monotonic() + 120
    while len(list(output.glob("alto/*"))) < N_FILES // 3:
        assert process.poll() is None and time.monotonic() < deadline
        time.sleep(0.005)


def local_workers(process):
    return [
        c for c in psutil.Process(process.pid).children() if "spawn_main" in " ".join(c.cmdline())
    ]


def test_two_jobs(collection, tmp_path):
    finish(start(collection[0], tmp_path, "--jobs", "2"))
    assert tree(tmp_path) == collection[1]


def test_a_dask_cluster(collection, cluster, tmp_path):
    finish(start(collection[0], tmp_path, "--scheduler", cluster.scheduler_address))
    assert tree(tmp_path) == collection[1]


@pytest.mark.parametrize("where", ["local", "dask"])
def test_a_killed_worker(collection, tmp_path, request, where):
    cluster = request.getfixturevalue("cluster") if where == "dask" else None
    options = ("--scheduler", cluster.scheduler_address) if cluster else ("--jobs", "2")
    process = start(collection[0], tmp_path, *options)
    wait_until_under_way(process, tmp_path)
    victim = cluster.workers[0] if cluster else local_workers(process)[0]
    os.kill(victim.pid, signal.SIGKILL)
    finish(process)
    assert tree(tmp_path) == collection[1]


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT, signal.SIGTERM])
def test_a_stopped_run_goes_on_where_it_stopped(collection, tmp_path, how):
    folder, expected = collection
    process = start(folder, tmp_path, "--jobs", "2")
    wait_until_under_way(process, tmp_path)
    workers = local_workers(process)
    if how == signal.SIGKILL:
        process.kill()
    else:
        os.killpg(process.pid, how)
    finish(process, status=-how if how == signal.SIGKILL else 128 + how)
    assert how == signal.SIGKILL or not list(tmp_path.rglob("*.part"))
    assert workers
    assert all(not w.is_running() or w.status() == psutil.STATUS_ZOMBIE for w in workers)
    assert tree(tmp_path).items() < expected.items()
    assert " 0 already done" not in finish(start(folder, tmp_path, "--jobs", "2"))
    assert tree(tmp_path) == expected


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_journal_out_of_room_leaves_whole_files_and_resumes(collection, tmp_path):
    folder, expected = collection
    process = start(folder, tmp_path, "--jobs", "2")
    wait_until_under_way(process, tmp_path)
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (1, 1))
    assert "cannot write" in finish(process, status=1)
    assert tree(tmp_path).items() < expected.items()
    finish(start(folder, tmp_path))
    assert tree(tmp_path) == expected


@pytest.mark.parametrize("where", ["local", "dask"])
def test_only_what_kills_a_worker_twice_is_given_up(tmp_path, request, where):
    address = request.getfixturevalue("cluster").scheduler_address if where == "dask" else None
    batches = [["a", "once"], ["b", "c"], ["always"], ["d"]]
    batches = [[str(tmp_path / name) for name in batch] for batch in batches]
    with closing(executors.open_executor(None, address, tmp_path)) as executor:
        results = dispatch(executor, deadly.work, batches, lambda path: f"lost {Path(path).name}")
        names = sorted(name for batch in results for name in batch)
    assert names == ["a", "b", "c", "d", "lost always", "once"]
    assert 2 <= len((tmp_path / "always").read_text()) <= (2 if where == "dask" else 3)


def test_the_work_in_flight_is_bounded():
    batches = iter([str(i)] for i in range(1000))
    with closing(executors.LocalExecutor(1)) as executor:
        next(dispatch(executor, deadly.work, batches, str))
    assert len(list(batches)) >= 997


def test_a_scheduler_that_goes_away(collection, tmp_path):
    with loopback_cluster(tmp_path / "dask", n_workers=1) as cluster:
        process = start(collection[0], tmp_path / "out", "--scheduler", cluster.scheduler_address)
        wait_until_under_way(process, tmp_path / "out")
    assert "lost the scheduler" in finish(process, status=1)


def test_a_scheduler_without_workers_is_waited_for_aloud_until_it_is_killed(collection, tmp_path):
    command = [sys.executable, "-m", "distributed.cli.dask_scheduler", "--host", "127.0.0.1"]
    command += ["--port", "0", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as scheduler:
        try:
            address = next(line for line in scheduler.stderr if "Scheduler at:" in line).split()[-1]
            process = start(collection[0], tmp_path / "out", "--scheduler", address)
            assert "no workers" in process.stderr.readline()
            while not list((tmp_path / "out").rglob("*.json")) and process.poll() is None:
                time.sleep(0.01)
        finally:
            scheduler.kill()
    assert "lost the scheduler" in finish(process, status=1)


def test_a_cluster_that_loses_its_last_worker_says_so(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(clusters, "_RECOUNT_SECONDS", -1)
    monkeypatch.setattr(clusters, "_RESTART_SECONDS", -1)
    with (
        loopback_cluster(tmp_path, n_workers=1) as cluster,
        closing(clusters.DaskExecutor(cluster.scheduler_address, tmp_path)) as executor,
    ):
        executor.n_workers()
        assert "no workers" not in caplog.text
        cluster.scale(0)
        deadline = time.monotonic() + 60
        while "no workers" not in caplog.text:
            assert executor.n_workers() == 1 and time.monotonic() < deadline


def test_a_pool_on_windows_stays_within_its_limit(monkeypatch):
    monkeypatch.setattr(executors, "sys", SimpleNamespace(platform="win32"))
    with closing(executors.LocalExecutor(64)) as executor:
        assert executor.n_workers() == 61


def test_a_scheduler_that_does_not_answer(cli, monkeypatch):
    monkeypatch.setattr(clusters, "CONNECT_SECONDS", 0.3)
    save("in/a.txt", "die")
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        result = cli("correct", "in", "-o", "out", "--scheduler", address, status=1)
    assert "cannot reach" in result.stderr
    assert not Path("out").exists()
