"""Random blocks worlds, and their problem files for blocks.hddl."""

from pathlib import Path

DOMAIN = Path(__file__).with_name("blocks.hddl")


def towers(count, rng):
    """{block: what it stands on}, in about as many towers as each has blocks."""
    blocks = [f"b{index}" for index in range(count)]
    rng.shuffle(blocks)
    return {
        block: "table" if rng.random() < count**-0.5 else below
        for below, block in zip(["table", *blocks], blocks, strict=False)
    }


def problem_text(start, goal):
    def facts(prefix, places):
        return " ".join(
            f"({prefix}on-table {block})" if below == "table" else f"({prefix}on {block} {below})"
            for block, below in places.items()
        )

    covered = set(start.values())
    clear = " ".join(f"(clear {block})" for block in start if block not in covered)
    return (
        f"(define (problem random) (:domain blocks) (:objects {' '.join(start)} - block)"
        "(:htn :ordered-subtasks (achieve))"
        f"(:init (hand-empty) {clear} {facts('', start)} {facts('goes-', goal)}))"
    )
