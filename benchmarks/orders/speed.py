"""Times `understand`, in CPU time: on ordinary orders, in a large scene, and on long input."""

import random
import statistics
import subprocess
import sys
import time
from collections.abc import Iterable

from agent_planner import Scene
from agent_planner.language import is_stop
from benchmarks.orders import corpora

_NOUNS = ("cup", "cube", "bottle", "bolt", "gear", "book", "vial", "ball", "pen", "sponge")
_COLOURS = ("red", "green", "blue", "yellow", "white")
_CROWDED = (
    "pick up cup 10",
    "put the nearest red cube in the bin",
    "pick up the bottle next to gear 24",
    "bring me a blue bolt from the table",
    "put all the green vials on the tray",
    "prends la tasse la plus proche du plateau",
    "look at the leftmost book, then point at the biggest ball",
    "pick up the cup",
    "pick up the pen left of the sponge",
    "clear the table",
)
_START = """
import time
start = time.process_time()
import agent_planner.language as language
language.is_stop("go to the table")
print(time.process_time() - start)
"""


def crowded_scene(count: int) -> Scene:
    rng = random.Random(0)
    objects = [
        {"name": "table", "shape": "box", "size": [4, 4, 0.04], "position": [2, 0, -0.02]},
        {"name": "tray", "shape": "box", "size": [0.3, 0.3, 0.02], "position": [0.3, 0.5, 0.01]},
        {"name": "bin", "shape": "box", "size": [0.3, 0.3, 0.2], "position": [-0.5, 0, 0.1]},
    ]
    for number in range(count - len(objects)):
        side = rng.uniform(0.02, 0.05)
        thing = {"name": f"{_NOUNS[number % 10]}_{number}", "color": rng.choice(_COLOURS)}
        place = [rng.uniform(0.1, 3.9), rng.uniform(-1.9, 1.9), side / 2]
        shape = {"shape": "box", "size": [side] * 3, "position": place, "movable": True}
        objects.append(thing | shape)
    return Scene.from_dict({"objects": objects})


def report(title: str, cases: Iterable[tuple[str, Scene]]) -> None:
    times = []
    for sentence, scene in cases:
        start = time.thread_time()
        corpora.attempt(sentence, scene)
        times.append(1000 * (time.thread_time() - start))
    print(f"{title}: median {statistics.median(times):.3f} ms, worst {max(times):.2f} ms")


def main() -> None:
    start_up = float(subprocess.check_output([sys.executable, "-c", _START]))
    print(f"import, and loading both languages: {1000 * start_up:.0f} ms")
    is_stop("go to the table")
    flat = corpora.flat()
    french = [result.sentence for result in corpora.french_orders()]
    report("French orders", ((sentence, flat) for sentence in french))
    if corpora.DATA.is_dir():
        rows = corpora.records(corpora.DATA / "huric.jsonl", held_out=False)
        cases = [(row["sentence"], Scene.from_dict({"objects": row["objects"]})) for row in rows]
        report("HuRIC, each in a scene not met before", cases)
        lines = (corpora.DATA / "not_orders.txt").read_text(encoding="utf-8").splitlines()
        report("non-orders", ((line, flat) for line in lines))
    for count in (100, 1000, 10_000):
        scene = crowded_scene(count)
        report(f"{count} objects, first order", [(_CROWDED[0], scene)])
        report(f"{count} objects", ((sentence, scene) for sentence in _CROWDED * 5))
    chain = "go to the table and put the red cup next to the bowl, then " * 24 + "wave"
    report(f"49 clauses, {len(chain)} characters", [(chain, flat)])
    for megabytes in (1, 10):
        report(f"{megabytes} MB, refused", [("go to the table " * 62_500 * megabytes, flat)] * 3)


if __name__ == "__main__":
    main()
