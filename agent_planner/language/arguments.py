"""The chunks of a clause, from which its verb takes what it can use. None may be left over."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple, cast

from agent_planner.language.chunks import Chunk
from agent_planner.language.clauses import Clause
from agent_planner.language.grounding import Role, resolved, target_of
from agent_planner.language.reading import Misfit, Reading
from agent_planner.messages import Relation, Target, Vec3

Side = Literal["left", "right", "both"] | None
VECTORS: dict[str, Vec3] = {
    "forward": (1, 0, 0), "back": (-1, 0, 0), "left": (0, 1, 0), "right": (0, -1, 0),
    "up": (0, 0, 1), "down": (0, 0, -1),
}  # fmt: skip
TOWARDS = ("to", "into", "onto")
RELATIONS = {
    None: "to", "to": "to", "at": "to", "of": "to", "for": "to", "into": "in", "onto": "on",
    **{same: same for same in ("on", "in", "above", "next_to", "left_of", "right_of", "in_front_of", "behind")},
}  # fmt: skip
"""The prepositions that can lead to a destination."""
_LIMITS = {"length": 100, "steps": 100, "degrees": 3600, "seconds": 86400, "times": 1000}
_UNITS = {"length": " m", "steps": " m", "degrees": "°", "seconds": " s", "times": ""}
_NEVER_DESCRIBE = (None, "and", "via", "away", "for", "to", "into", "onto")
MAX_COORDINATE = 200.0


class Group(NamedTuple):
    """A thing or a point, and what is said of where it is."""

    head: Chunk
    modifiers: list[Chunk]


class Arguments:
    def __init__(self, reading: Reading, clause: Clause) -> None:
        self.reading, self.clause = reading, clause
        self.verb, _, self.implied = clause.verb.partition(" ")
        self.chunks = list(clause.chunks)

    def has(self, kind: str) -> bool:
        return any(chunk.kind == kind for chunk in self.chunks)

    def take(self, kind: str, values: Collection[Any] | None = None) -> Chunk | None:
        for chunk in self.chunks:
            if chunk.kind == kind and (values is None or chunk.value in values):
                self.chunks.remove(chunk)
                return chunk
        return None

    def discard(self, kind: str, values: Collection[Any] | None = None) -> None:
        while self.take(kind, values):
            pass

    def amount(self, *dimensions: str, signed: bool = False) -> float | None:
        for chunk in self.chunks:
            if chunk.kind == "amount" and (dimension := chunk.value.dimension) in dimensions:
                self.chunks.remove(chunk)
                if (
                    not 0
                    < (abs(chunk.value.value) if signed else chunk.value.value)
                    <= _LIMITS[dimension]
                ):
                    raise self.reading.refusal(
                        "out_of_range", chunk, limit=f"{_LIMITS[dimension]}{_UNITS[dimension]}"
                    )
                if dimension == "times" and chunk.value.value % 1:
                    raise self.misplaced(chunk)
                return float(chunk.value.value)
        return None

    def direction(self) -> str | None:
        """The one that was said, or that the verb holds. Two that differ are refused."""
        way = self.implied or None
        while chunk := self.take("direction"):
            said = chunk.value.partition(" ")[0]
            if way not in (None, said) and (way, self.verb) != ("forward", "move"):
                raise self.misplaced(chunk)
            way = said
        return way

    def part(self, *prepositions: str | None) -> tuple[str | None, Side]:
        """Its name and its side."""
        for chunk in self.chunks:
            if chunk.kind == "part" and chunk.preposition in prepositions:
                self.chunks.remove(chunk)
                return cast(tuple[str, Side], chunk.value)
        return None, None

    def side(self) -> Side:
        """Of "with your left hand"."""
        before = list(self.chunks)
        part, side = self.part("with", "of")
        if part in ("head", "torso"):
            self.chunks = before
        return side

    def groups(self, opening: Collection[str] = ()) -> list[Group]:
        """Takes every thing and point. The `opening` prepositions never describe a thing."""
        groups: list[Group] = []
        rest = []
        for chunk in self.chunks:
            describes = groups and groups[-1].head.kind == "thing" and is_modifier(chunk)
            if describes and (chunk.describing or chunk.preposition not in opening):
                groups[-1].modifiers.append(chunk)
            elif chunk.kind in ("thing", "point") and not chunk.describing:
                groups.append(Group(chunk, []))
            else:
                rest.append(chunk)
        self.chunks = rest
        return groups

    def only(self, groups: Sequence[Group], prepositions: Collection[str | None]) -> Group | None:
        for place, group in enumerate(groups):
            if place or group.head.preposition not in prepositions:
                raise self.misplaced(group.head)
        return groups[0] if groups else None

    def finish(self) -> None:
        if self.chunks:
            raise self.misplaced(self.chunks[0])

    def misplaced(self, chunk: Chunk) -> Misfit:
        return self.reading.misfit("misplaced", chunk, clause=self.text)

    def lacking(self, key: str, **slots: object) -> Misfit:
        return self.reading.misfit(key, clause=self.text, **slots)

    @property
    def text(self) -> str:
        starts = [self.clause.start, *(chunk.start for chunk in self.clause.chunks)]
        return self.reading.sentence.quote(min(starts), self.clause.end)

    def target(
        self, group: Group, role: Role = Role.AIM, exclude: Sequence[int] = (), flat: bool = False
    ) -> Target:
        """`flat` lets a point have no height."""
        reading, head = self.reading, group.head
        relation = cast(Relation, RELATIONS.get(head.preposition, "to"))
        if head.kind == "point":
            if max(map(abs, head.value)) > MAX_COORDINATE:
                raise reading.refusal("too_far", head, limit=f"{MAX_COORDINATE:g} m")
            if len(head.value) == 2 and not flat:
                raise reading.refusal("needs_height", head)
            return Target(
                point=(*head.value, 0.0)[:3], relation="above" if relation == "above" else "to"
            )
        if head.pronoun == "there" or (head.pronoun == "here" and role is Role.PLACE):
            return self._there(head, relation, exclude)
        things = resolved(reading, head.value, group.modifiers, role, exclude)
        if things and set(things) <= set(exclude):
            raise reading.refusal("same_thing", thing=reading.listed(things))
        speaker = head.pronoun in ("me", "here")
        return replace(target_of(reading, things), relation=relation, speaker=speaker)

    def _there(self, head: Chunk, relation: Relation, exclude: Sequence[int]) -> Target:
        """A place that this utterance has named, or else the point that was clicked."""
        reading = self.reading
        places = [
            m
            for m in reading.fresh_mentions
            if m[0] not in exclude and not reading.scene.objects[m[0]].movable
        ]
        if places and (head.pronoun == "here" or reading.context.click is None):
            return replace(target_of(reading, places[0]), relation=relation)
        if reading.context.click is None:
            raise reading.refusal("no_there", head)
        return Target(point=reading.context.click)


def is_modifier(chunk: Chunk) -> bool:
    """Whether it can tell which thing is meant. "On the left" can; a bare "left" is a way to go."""
    if chunk.kind == "direction":
        way = chunk.value.partition(" ")[0]
        placing = chunk.describing or chunk.end - chunk.start > 1
        return placing and way in ("left", "right", "forward", "back")
    return (
        chunk.kind == "thing"
        and chunk.preposition not in _NEVER_DESCRIBE
        and chunk.pronoun not in ("here", "there")
    )


def offset(way: str, length: float) -> Target:
    x, y, z = (length * part + 0.0 for part in VECTORS[way])
    return Target(offset=(x, y, z))
