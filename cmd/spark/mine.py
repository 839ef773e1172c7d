"""Mine a corpus on Apache Spark, and write the process file that one machine would."""

import argparse
import io
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pyspark import SparkConf, SparkFiles
from pyspark.sql import Row, SparkSession

MOST_WARNINGS = 100


class Found(NamedTuple):
    """What some partitions gave. Bad records are counted here, so a task that runs twice counts once."""

    rows: bytes = b""
    bad: int = 0
    warnings: tuple[str, ...] = ()


def mine(binary: str, flags: list[str], names: bytes, files: Iterable[Row]) -> Iterator[Found]:
    """Pipe a partition's files through the binary. A tar stream keeps each file's name and bytes."""
    with tempfile.TemporaryDirectory() as folder:
        names_file, rows, messages = (Path(folder, name) for name in ("names", "rows", "messages"))
        names_file.write_bytes(names)
        command = [SparkFiles.get(binary), "mine", "-", "--only-names", "--names", str(names_file), *flags]
        sent = False
        with (
            rows.open("wb") as stdout,
            messages.open("wb") as stderr,
            suppress(BrokenPipeError),  # the binary has failed, and its own message says why
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=stdout, stderr=stderr) as child,
        ):
            with tarfile.open(fileobj=child.stdin, mode="w|") as archive:
                for file in files:
                    member = tarfile.TarInfo(file.path.removeprefix("file:"))
                    member.size = len(file.content)
                    archive.addfile(member, io.BytesIO(file.content))
            sent = True
        said = messages.read_text(errors="replace")
        if child.wait() != 0 or not sent:
            raise RuntimeError(f"reason mine failed with exit status {child.returncode}:\n{said[-2000:]}")
        bad = re.findall(r"^warning: bad records .*: (\d+)$", said, re.MULTILINE)
        warnings = re.findall(r"^warning: skipped .*", said, re.MULTILINE)
        yield Found(rows.read_bytes(), sum(map(int, bad)), tuple(warnings))


def passed_over(paths: list[str]) -> Iterator[str]:
    """List the files that Spark's own listing takes for metadata, such as _index.md, if this machine sees them."""
    for root in map(Path, paths):
        for file in root.rglob("*") if root.is_dir() else [root]:
            initials = {name[0] for name in file.relative_to(root).parts or [file.name]}
            if "_" in initials and "." not in initials and file.is_file():
                yield os.path.abspath(file)


def read(path: str) -> Row:
    return Row(path=path, content=Path(path).read_bytes())


def run(binary: str, *arguments: str, stdin: bytes = b"") -> bytes:
    return subprocess.run([binary, "mine", *arguments], input=stdin, stdout=subprocess.PIPE, check=True).stdout


def merge(binary: str, flags: list[str], a: Found, b: Found) -> Found:
    rows = a.rows + b.rows
    if a.rows and b.rows:
        rows = run(SparkFiles.get(binary), "--merge", "-", "--format", "jsonl", *flags, stdin=rows)
    return Found(rows, a.bad + b.bad, (a.warnings + b.warnings)[:MOST_WARNINGS])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", help="files and folders, on any file system that Spark reads")
    parser.add_argument("--output", required=True, type=Path, help="the file to write, on this machine")
    parser.add_argument("--reason", default="reason", help="the binary, which is sent to the workers")
    for name in ("names", "store", "best", "text-field", "origin-field", "format"):
        parser.add_argument(f"--{name}", action="append", default=[], help="as for reason mine")
    parser.add_argument("--only-names", action="store_true", help="as for reason mine")
    args = parser.parse_args()

    def flags(*names: str) -> list[str]:
        return [f"--{name}={value}" for name in names for value in getattr(args, name.replace("-", "_"))]

    binary = shutil.which(args.reason) or parser.error(f"there is no program {args.reason}: give it with --reason")
    if not args.output.parent.is_dir():
        parser.error(f"there is no folder {args.output.parent}")
    names = run(binary, "--list-names", f"--only-names={args.only_names}", *flags("names", "store"))

    # Each task ends by parsing its best sentences, so small files should share a task.
    settings = SparkConf().setIfMissing("spark.sql.files.openCostInBytes", "16k")
    with SparkSession.builder.appName("reason mine").config(conf=settings).getOrCreate() as spark:
        spark.sparkContext.addFile(str(Path(binary).absolute()))
        shipped = Path(binary).name
        files = spark.read.load(args.paths, "binaryFile", recursiveFileLookup=True).select("path", "content").rdd
        if others := list(passed_over(args.paths)):
            files += spark.sparkContext.parallelize(others, 1 + len(others) // 1000).map(read)
        parts = files.mapPartitions(partial(mine, shipped, flags("best", "text-field", "origin-field"), names))
        join = partial(merge, shipped, flags("best"))
        found = parts.treeAggregate(Found(), join, join, depth=3)
    args.output.write_bytes(run(binary, "--merge", "-", *flags("best", "format"), stdin=found.rows))
    print(*found.warnings, f"bad records or files that were skipped: {found.bad}", sep="\n", file=sys.stderr)


if __name__ == "__main__":
    main()
