"""Running a program under a cap on its memory, and finding the least budget that it accepts."""

import hashlib
import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from support import ROOT, run

MIB = 1 << 20
UNITS = {"B": 1, "KiB": 1 << 10, "MiB": MIB, "GiB": 1 << 30}
REFUSAL = re.compile(r"^deepgraphlet[a-z-]*: (.*) needs ([\d.]+) (\w+), but ", re.MULTILINE)


def compile_c(name, output, *flags):
    strict = ["-std=c99", "-O1", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]
    run(os.environ.get("CC", "cc"), *strict, ROOT / "tests" / "c" / name, "-o", output, *flags)
    return output


@dataclass
class Outcome:
    status: int
    peak: int
    message: str
    # A digest of each file that it left, and of its standard output unless that is empty.
    results: dict

    def refusal(self):
        """The task that the budget was too small for, and the bytes that it needs."""
        found = REFUSAL.search(self.message)
        assert self.status == 1 and found, self
        return found[1], int(float(found[2]) * UNITS[found[3]])


class Launcher:
    def __init__(self, folder):
        self.program = compile_c("capped.c", folder / "capped")
        self.resident_code = compile_c("resident_code.c", folder / "code.so", "-shared", "-fPIC")
        self.folder = folder / "run"
        self.runs = 0

    def run(self, words, address_space=0, **options):
        """In an empty folder."""
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir()
        self.runs += 1
        done = run(self.program, int(address_space), *words, cwd=self.folder, **options)
        status, peak = map(int, done.stdout.split())
        results = {path.name: digest(path) for path in self.folder.rglob("*")}
        if (self.folder / "standard-output").stat().st_size == 0:
            del results["standard-output"]
        return Outcome(status, peak, done.stderr, results)

    def run_within(self, words, budget):
        """With `--memory`, and with all of the code in memory, which is the worst case."""
        environment = {**os.environ, "LD_PRELOAD": str(self.resident_code)}
        return self.run([*words, "--memory", budget], env=environment)

    def follow_refusals(self, words, budget):
        """Each budget with its outcome, where each is what the one before asked for."""
        tasks = []
        while True:
            outcome = self.run_within(words, budget)
            yield budget, outcome
            if outcome.status == 0:
                return
            task, needed = outcome.refusal()
            assert needed > budget
            # A reader learns its need as it goes, and asks only for its next step.
            budget = max(needed, budget + budget // 8) if task in tasks else needed
            tasks.append(task)


def digest(path: Path):
    if path.is_dir():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha1").hexdigest()
