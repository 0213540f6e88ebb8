#!/usr/bin/env python3
"""Check `wordlab solve` against a table of exact totals, on a random sample of openers.

The table is a CSV with the columns word and total_guesses; an empty total means that no strategy
always wins. Options after the table's name go to `wordlab solve`:

    scripts/check_reference.py totals.csv --guesses guesses.txt --answers answers.txt --hard
"""

import argparse
import csv
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from common import build


def read_totals(path: Path) -> dict[str, str]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["word"]: row["total_guesses"] for row in csv.DictReader(file)}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter, allow_abbrev=False
    )
    parser.add_argument("table", type=Path)
    parser.add_argument("--sample", type=int, default=100, help="openers drawn at random")
    parser.add_argument("--worst", type=int, default=3, help="of the highest totals, to add")
    parser.add_argument("--seed", type=int, default=1)
    args, solve_options = parser.parse_known_args()

    expected = read_totals(args.table)
    words = set(random.Random(args.seed).sample(sorted(expected), min(args.sample, len(expected))))
    words.update(sorted(expected, key=lambda word: -int(expected[word] or 0))[: args.worst])

    wordlab = build()
    with tempfile.TemporaryDirectory() as folder:
        openers = Path(folder, "openers.txt")
        openers.write_text("".join(f"{word}\n" for word in sorted(words)), encoding="utf-8")
        solve = [str(wordlab), "solve", "--all", "--openers", str(openers), "--column", "openers=1"]
        start = time.perf_counter()
        command = [*solve, "--out", folder, *solve_options]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        seconds = time.perf_counter() - start
        found = read_totals(Path(folder, "optimal.csv"))

    wrong = [word for word in sorted(words) if found.get(word) != expected[word]]
    for word in wrong:
        print(f"{word}: expected {expected[word]!r}, found {found.get(word)!r}")
    losers = sum(not expected[word] for word in words)
    print(f"{len(words)} openers, {losers} with no strategy, {seconds:.1f} s: {len(wrong)} wrong")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
