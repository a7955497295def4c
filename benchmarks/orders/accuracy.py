"""Scores `understand` on HuRIC, CLINC150, ALFRED and the French set."""

import argparse
from collections import Counter
from pathlib import Path

from benchmarks.orders import alfred, corpora

_FINE = ("exact", "found", "understood")


def main() -> None:
    public = {
        "huric": corpora.huric,
        "not_orders": corpora.not_orders,
        "alfred_verbs": alfred.verbs,
        "alfred_steps": alfred.whole_steps,
    }
    own = {"french": corpora.french_orders, "french_not_orders": corpora.french_non_orders}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=[*public, *own], default=[*public, *own])
    parser.add_argument("--data", type=Path, default=corpora.DATA, help="the public sets' folder")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--held-out", action="store_true", help="score the third not tuned on")
    choice.add_argument("--show", action="store_true", help="print the misses")
    args = parser.parse_args()
    for name in args.only:
        results = list(public[name](args.data, args.held_out) if name in public else own[name]())
        shares = [
            f"{verdict} {count} ({count / len(results):.1%}, "
            f"{sum(r.asks for r in results if r.verdict == verdict)} with a question)"
            for verdict, count in Counter(result.verdict for result in results).most_common()
        ]
        print(f"{name}, {len(results)} sentences: {'; '.join(shares)}")
        fine = ("refused", "stop") if name.endswith("not_orders") else _FINE
        for result in results if args.show else ():
            if result.verdict not in fine:
                print(f"  {result.verdict}: {result.sentence} => {result.got:.110}")


if __name__ == "__main__":
    main()
