#!/usr/bin/env python3
"""Solve the built-in lists afresh, and write their tables to data/solved/. This takes hours.

It resumes from the progress files in the work folder, such as those of `solve --all --out` it.
"""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

from common import ROOT, build

LISTS = ["classic", "nyt", "today"]
# Every other table has every opener.
BEST_FEW = {("today", "hard"): ["100"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, default=ROOT / "target/tables", metavar="DIR")
    parser.add_argument("--lists", nargs="+", choices=LISTS, default=LISTS)
    parser.add_argument("--threads", metavar="N")
    args = parser.parse_args()

    wordlab = build()
    threads = ["--threads", args.threads] if args.threads else []
    for name in args.lists:
        for mode in ("normal", "hard"):
            options = ["--lists", name, "--exact", *BEST_FEW.get((name, mode), []), "--mode", mode]
            options += ["--afresh", "--format", "table", "--out", args.work, *threads]
            run = subprocess.run([wordlab, "rank-openers", *options])
            if run.returncode != 0:
                sys.exit(run.returncode)
            table = ROOT / f"data/solved/{name}-{mode}.txt"
            shutil.copyfile(args.work / f"solved-{mode}.txt", table)
            print(f"Wrote {table.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
