#!/usr/bin/env python3
"""Add the days that a history file lacks, from the New York Times' record of past answers.

The file is only ever appended to, a day at a time, so an error or Ctrl-C loses nothing and the next
run carries on. It is not made until there is a day to put in it. Today's answer is never asked for.
"""

import argparse
import csv
import http.client
import json
import re
import sys
import time
import urllib.error
import urllib.request
from datetime import date, timedelta
from pathlib import Path

SERVICE = "https://www.nytimes.com/svc/wordle/v2"
FIRST_DAY = date(2021, 6, 19)
HEADER = ["date", "word"]
USER_AGENT = "wordlab-history/1 (keeps one player's record of past answers)"
TIMEOUT_SECONDS = 30
# After this many failures in a row the service is down, or does not want us.
MOST_FAILURES = 3
REFUSALS = (401, 403, 429)


def known_days(text: str) -> set[date]:
    """Raises ValueError for a file that rows of a date and a word would not suit."""
    rows = [(n, row) for n, row in enumerate(csv.reader(text.splitlines()), 1) if any(row)]
    if rows and [cell.strip().lower() for cell in rows[0][1]] != HEADER:
        raise ValueError("its header is not date,word")
    days = set()
    for line, row in rows[1:]:
        try:
            day, word = row
            if word.strip():
                days.add(date.fromisoformat(day.strip()))
        except ValueError:
            raise ValueError(f"line {line} is not like {FIRST_DAY},cigar") from None
    return days


def answer_of(day: date, service: str) -> str:
    request = urllib.request.Request(f"{service}/{day}.json", headers={"User-Agent": USER_AGENT})
    with urllib.request.urlopen(request, timeout=TIMEOUT_SECONDS) as response:
        record = json.loads(response.read(1 << 16))
    if not isinstance(record, dict) or record.get("print_date") != str(day):
        raise ValueError("the reply is not that day's record")
    word = record.get("solution")
    if not isinstance(word, str) or not re.fullmatch("[A-Za-z]{5}", word):
        raise ValueError("the reply has no word of five letters")
    return word.lower()


def update(path: Path, since: date, service: str, pause: float) -> int:
    """Returns how many days are still missing."""
    text = path.read_text("utf-8-sig") if path.exists() else ""
    past = (since + timedelta(n) for n in range((date.today() - since).days))
    missing = sorted(set(past) - known_days(text))
    print(f"{path}: asking for {len(missing)} missing days", flush=True)
    added = failures = 0
    start = "\n" if text and not text.endswith("\n") else ""
    if not text.strip():
        start += ",".join(HEADER) + "\n"
    for index, day in enumerate(missing):
        time.sleep(pause * 2**failures if index else 0)
        try:
            word = answer_of(day, service)
        except (OSError, ValueError, http.client.HTTPException) as error:
            print(f"{day}: {error}", file=sys.stderr)
            status = error.code if isinstance(error, urllib.error.HTTPError) else None
            # A gap in the record must not block every later day, run after run.
            failures += status != 404
            if status in REFUSALS or failures == MOST_FAILURES:
                break
        else:
            with path.open("a", encoding="utf-8", newline="\n") as file:
                file.write(f"{start}{day},{word}\n")
            start, added, failures = "", added + 1, 0
    print(f"{path}: added {added}, and {len(missing) - added} are still missing")
    return len(missing) - added


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="a CSV of date,word; it is made if need be")
    parser.add_argument("--since", type=date.fromisoformat, default=FIRST_DAY, metavar="YYYY-MM-DD")
    parser.add_argument("--pause", type=float, default=1.0, help="seconds between requests (1)")
    parser.add_argument("--service", default=SERVICE, help="the address before /YYYY-MM-DD.json")
    args = parser.parse_args()
    try:
        since, service = max(args.since, FIRST_DAY), args.service.rstrip("/")
        return 1 if update(args.file, since, service, args.pause) else 0
    except (OSError, ValueError, csv.Error) as error:
        print(f"error: {args.file}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
