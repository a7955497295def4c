"""Seeded interleavings of orders, stops, continues, scene edits and late or reordered messages."""

import argparse
import sys
import time
from collections import Counter

from interleavings import check


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=10_000)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    args = parser.parse_args()
    codes, broken = Counter(), 0
    for done, seed in enumerate(range(args.first, args.first + args.runs), 1):
        try:
            codes += check(seed)
        except AssertionError as error:
            broken += 1
            print(f"seed {seed}: {error}", flush=True)
        if done % 500 == 0:
            print(f"{done} runs, {broken} broken", file=sys.stderr, flush=True)
    print(f"{args.runs} runs, {broken} broke a promise, {time.process_time():.0f} s of CPU")
    print(f"{codes.total()} outcomes: {dict(codes.most_common())}")
    return bool(broken)


if __name__ == "__main__":
    sys.exit(main())
