"""Runs the driver on a real standalone cluster: a master and two workers, on loopback. Start it with .ci/spark."""

import gzip
import ipaddress
import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
import pyspark
import pytest

HERE = Path(__file__).parent
SPARK = Path(pyspark.__file__).parent
REASON = os.environ["REASON_BINARY"]
LOOPBACK = "127.0.0.1"
PATIENCE = 300
# So few places that every task, and every merge, must drop sentences.
BEST = "--best=5"
# Short jobs start sooner without the optimising compiler.
JAVA = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Djava.net.preferIPv4Stack=true"


def kill_tree(root: psutil.Process) -> None:
    """End a process and all below it at once, as the loss of a machine would."""
    with suppress(psutil.NoSuchProcess):
        root.suspend()  # or it could start another child meanwhile
        for process in [root, *root.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                process.kill()


@contextmanager
def started(log: Path, *command: str | Path) -> Iterator[subprocess.Popen[bytes]]:
    settings = {
        "SPARK_HOME": str(SPARK),
        "SPARK_LOCAL_IP": LOOPBACK,
        "SPARK_LOCAL_HOSTNAME": LOOPBACK,
        "SPARK_LOCAL_DIRS": str(log.parent),
        "SPARK_MASTER_OPTS": "-Dspark.master.rest.enabled=false",
        "JAVA_TOOL_OPTIONS": JAVA,
        "PYSPARK_PYTHON": sys.executable,
        "REASON_STORE": str(log.parent / "no-store"),
    }
    with log.open("wb") as out, subprocess.Popen(command, stdout=out, stderr=out, env=os.environ | settings) as child:
        process = psutil.Process(child.pid)
        try:
            yield child
        finally:
            kill_tree(process)


def wait_until(ready: Callable[[], bool], child: subprocess.Popen[bytes], log: Path) -> None:
    deadline = time.monotonic() + PATIENCE
    while not ready():
        assert child.poll() is None and time.monotonic() < deadline, log.read_text()
        time.sleep(0.1)


@dataclass
class Cluster:
    url: str
    folder: Path
    workers: list[subprocess.Popen[bytes]]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Cluster]:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that a stopped test ends its processes too
    folder = tmp_path_factory.mktemp("cluster")
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]
    url, log = f"spark://{LOOPBACK}:{port}", folder / "master.log"
    with ExitStack() as running:

        def daemon(name: str, main: str, *arguments: str) -> subprocess.Popen[bytes]:
            command = (SPARK / "bin/spark-class", f"org.apache.spark.deploy.{main}", "--host", LOOPBACK)
            return running.enter_context(started(folder / f"{name}.log", *command, "--webui-port", "0", *arguments))

        master = daemon("master", "master.Master", "--port", str(port))
        wait_until(lambda: "ALIVE" in log.read_text(), master, log)
        workers = [
            daemon(name, "worker.Worker", "--cores", "1", "--memory", "1g", "--work-dir", str(folder / name), url)
            for name in ("worker-0", "worker-1")
        ]
        wait_until(lambda: log.read_text().count("Registering worker") >= 2, master, log)
        yield Cluster(url, folder, workers)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """Deal sentences of the library out to files of every kind, so that each process is spread over all partitions."""
    topics = sorted((HERE / "../../ingest/knowledge/library/topics").glob("*.txt"))
    marked = [line[2:] for topic in topics for line in topic.read_text().splitlines() if line.startswith("- ")]
    sentences = [re.sub(r"\[\w+: |\]", "", sentence) for sentence in marked[:1500]]
    folder = tmp_path_factory.mktemp("corpus")
    (folder / "more").mkdir()
    for i in range(3):
        text, wrapped, records = (sentences[3 * i + kind :: 9] for kind in range(3))
        (folder / f"café 100% {i}.md").write_text("# Notes\n\n" + "\n\n".join(text))
        (folder / f"more/{'_' * i}{i}.txt.gz").write_bytes(gzip.compress("\r\n\r\n".join(wrapped).encode()))
        lines = [json.dumps({"text": s} | ({"url": f"page-{i}-{n}"} if n % 2 else {})) for n, s in enumerate(records)]
        (folder / f"more/{i}.jsonl").write_text("\n".join([*lines, '{"text": "cut o']))
    return folder


@pytest.fixture(scope="module")
def one_machine(corpus: Path) -> bytes:
    store = f"--store={corpus.parent / 'no-store'}"
    rows = subprocess.check_output([REASON, "mine", corpus, BEST, store])
    file = subprocess.check_output([REASON, "mine", "--merge", "-", BEST, store], input=rows)
    origins = b"\n".join(re.findall(rb"from: .*", file))
    assert all(path.name.encode() in origins for path in corpus.rglob("*.*")) and b"page-" in origins
    return file


@contextmanager
def job(cluster: Cluster, corpus: Path, folder: Path, script: str, attempts: int) -> Iterator[subprocess.Popen[bytes]]:
    """Start the driver. The binary that it ships runs a script after each partition, before the task has its result."""
    binary = folder / "reason"
    binary.write_text(f'#!/bin/sh\n"{REASON}" "$@" || exit\nif [ "$2" = - ]; then {script}; fi\n')
    binary.chmod(0o755)
    settings = {
        "ui.enabled": "false",
        "driver.host": LOOPBACK,
        "driver.bindAddress": LOOPBACK,
        "executor.memory": "512m",
        "cores.max": 2,
        "scheduler.minRegisteredResourcesRatio": 1,
        "scheduler.maxRegisteredResourcesWaitingTime": f"{PATIENCE}s",
        "sql.files.maxPartitionBytes": "48k",
        "task.maxFailures": attempts,
        "eventLog.enabled": "true",
        "eventLog.dir": folder,
        "eventLog.compress": "false",
        "eventLog.rolling.enabled": "false",
    }
    submit = (SPARK / "bin/spark-submit", "--master", cluster.url)
    conf = [word for name, value in settings.items() for word in ("--conf", f"spark.{name}={value}")]
    driver = (HERE / "mine.py", corpus, BEST, "--reason", binary, "--output", folder / "mined.txt")
    with started(folder / "job.log", *submit, *conf, *driver) as child:
        yield child


def test_a_cluster_writes_what_one_machine_does(
    cluster: Cluster, corpus: Path, one_machine: bytes, tmp_path: Path
) -> None:
    with job(cluster, corpus, tmp_path, f'pwd >> "{tmp_path}/tasks"', attempts=1) as driver:
        assert driver.wait(PATIENCE) == 0, (tmp_path / "job.log").read_text()
    assert (tmp_path / "mined.txt").read_bytes() == one_machine
    tasks, log = (tmp_path / "tasks").read_text(), (tmp_path / "job.log").read_text()
    assert tasks.count("\n") >= 4 and "worker-0" in tasks and "worker-1" in tasks
    assert "bad records or files that were skipped: 3\n" in log
    assert re.search(r"skipped .*more/2\.jsonl:\d+: the line is not one whole JSON object", log)
    assert not (cluster.folder / "no-store").exists()


def test_a_failing_binary_fails_the_job(cluster: Cluster, corpus: Path, tmp_path: Path) -> None:
    fail_once = f'if mkdir "{tmp_path}/failed"; then echo "disk on fire" >&2; exit 3; fi'
    with job(cluster, corpus, tmp_path, fail_once, attempts=1) as driver:
        assert driver.wait(PATIENCE) != 0
    assert "exit status 3:" in (log := (tmp_path / "job.log").read_text()) and "disk on fire" in log
    assert not (tmp_path / "mined.txt").exists()


def test_a_killed_worker_changes_nothing(cluster: Cluster, corpus: Path, one_machine: bytes, tmp_path: Path) -> None:
    """This comes last, since the cluster is one worker short afterwards."""
    held, log = tmp_path / "held", tmp_path / "job.log"
    hold_on_first_worker = f'case "$(pwd)" in */worker-0/*) touch "{held}"; exec sleep {PATIENCE};; esac'
    with job(cluster, corpus, tmp_path, hold_on_first_worker, attempts=4) as driver:
        wait_until(held.exists, driver, log)
        assert_on_loopback()
        kill_tree(psutil.Process(cluster.workers[0].pid))
        assert driver.wait(PATIENCE) == 0, log.read_text()
    events = [json.loads(line) for line in next(tmp_path.glob("app-*")).read_text().splitlines()]
    ends = [event["Task End Reason"]["Reason"] for event in events if event["Event"] == "SparkListenerTaskEnd"]
    assert "ExecutorLostFailure" in ends, "the kill hit no running task"
    assert (tmp_path / "mined.txt").read_bytes() == one_machine


def assert_on_loopback() -> None:
    listening = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            listening += [c.laddr[0] for c in process.net_connections("tcp") if c.status == psutil.CONN_LISTEN]
    assert listening and all(ipaddress.ip_address(address).is_loopback for address in listening), listening
