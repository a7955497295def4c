"""The chunks of a clause, from which its verb takes what it can use. None may be left over."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple, cast

from agent_planner.language.chunks import PADDING, Chunk
from agent_planner.language.grounding import resolved, target_of
from agent_planner.language.openings import Clause
from agent_planner.language.reading import Misfit, Reading, Role
from agent_planner.language.sentence import Words
from agent_planner.language.tokens import is_number
from agent_planner.messages import Relation, Target, Vec3

Side = Literal["left", "right", "both"] | None
VECTORS: dict[str, Vec3] = {
    "forward": (1, 0, 0), "back": (-1, 0, 0), "left": (0, 1, 0), "right": (0, -1, 0),
    "up": (0, 0, 1), "down": (0, 0, -1),
}  # fmt: skip
TOWARDS = ("to", "into", "onto")
BESIDE = ("next_to", "left_of", "right_of", "in_front_of", "behind")
DESTINATIONS = (*TOWARDS, *BESIDE, "at", "on", "in", "above")
"""The prepositions that can lead to one."""
MAX_COORDINATE = 200.0
_RELATIONS = {"into": "in", "onto": "on", **{same: same for same in (*BESIDE, "on", "in", "above")}}
_LIMITS = {
    "length": (100, " m"),
    "steps": (100, " m"),
    "degrees": (3600, "°"),
    "seconds": (86400, " s"),
    "times": (1000, ""),
}
_SLIGHTLY = 0.3
"""The share of the usual amount that "a little" is."""


class Group(NamedTuple):
    """A thing or a point, and what is said of where it is."""

    head: Chunk
    modifiers: list[Chunk]

    @property
    def bare(self) -> "Group":
        """Without its preposition: the thing itself is meant."""
        return Group(replace(self.head, preposition=None), self.modifiers)


class Extent(NamedTuple):
    value: float
    vague: bool
    """No amount was said."""

    def along(self, way: str) -> Target:
        x, y, z = (self.value * part + 0.0 for part in VECTORS[way])
        return Target(offset=(x, y, z), vague=self.vague)


def _is_solid(reading: Reading, index: int) -> bool:
    """Whether it is a loose thing that nothing would be put in."""
    thing = reading.scene.objects[index]
    hollow = reading.catalogue.kind(index) in ("container", "labware")
    return thing.movable and not (hollow or hasattr(thing.shape, "triangles"))


class Arguments:
    def __init__(self, reading: Reading, clause: Clause) -> None:
        self.reading, self.clause = reading, clause
        self.verb, _, self.implied = clause.verb.partition(" ")
        self.chunks = list(clause.chunks)

    @property
    def text(self) -> str:
        own = () if self.clause.gapped else self.clause.chunks
        start = min([self.clause.start, *(chunk.start for chunk in own)])
        return self.reading.sentence.quote(start, self.clause.end)

    def says(self, kind: str) -> Words | None:
        """Words of that kind anywhere in the clause, its padding included."""
        sentence = self.reading.sentence
        return sentence.among(self.clause.start, sentence.skip(self.clause.end, *PADDING), kind)

    def whole_way(self) -> None:
        """One cannot go "a little" to a thing."""
        if self.take("slightly"):
            self.reading.doubts.append(self.reading.say("doubt_whole_way"))

    def has(self, kind: str, bare: bool = False) -> bool:
        return any(c.is_bare(kind) if bare else c.kind == kind for c in self.chunks)

    def measures(self, *dimensions: str) -> bool:
        return any(c.kind == "amount" and c.value.dimension in dimensions for c in self.chunks)

    def take(self, kind: str, way: str | None = None) -> Chunk | None:
        for at, chunk in enumerate(self.chunks):
            if chunk.kind == kind and way in (None, chunk.way):
                return self.chunks.pop(at)
        return None

    def discard(self, *kinds: str) -> None:
        self.chunks = [chunk for chunk in self.chunks if chunk.kind not in kinds]

    def discard_speaker(self) -> None:
        """The "me" of "find me a cup" and "show me the door"."""
        if sum(chunk.kind == "thing" for chunk in self.chunks) > 1:
            self.chunks = [c for c in self.chunks if c.preposition or c.pronoun != "me"]

    def amount(self, *dimensions: str, signed: bool = False) -> float | None:
        for at, chunk in enumerate(self.chunks):
            if chunk.kind == "amount" and chunk.value.dimension in dimensions:
                dimension, value = self.chunks.pop(at).value
                limit, unit = _LIMITS[dimension]
                if self._is_level(chunk):
                    raise self.reading.refusal("not_relative", chunk)
                if not 0 < (abs(value) if signed else value) <= limit:
                    raise self.reading.refusal("out_of_range", chunk, limit=f"{limit}{unit}")
                if dimension == "times" and value % 1:
                    raise self.misplaced(chunk)
                return float(value)
        return None

    def _is_level(self, amount: Chunk) -> bool:
        """As in "monte à 30 cm"; not "tourne à 90 degrés", nor "va à 2 m devant toi"."""
        sentence, chunks = self.reading.sentence, self.clause.chunks
        about = sentence.first(amount.start, "about")
        if not (sentence.at(amount.start, "level") and about and about[0] == amount.start + 1):
            return False
        if any((c.way or c.preposition == "above") and c.start == amount.end for c in chunks):
            return False
        return amount.value.dimension in ("length", "seconds") or any(
            chunk.kind == "part" for chunk in chunks
        )

    def extent(self, usual: float, *dimensions: str, signed: bool = False) -> Extent:
        slightly, said = self.take("slightly"), self.amount(*dimensions, signed=signed)
        return Extent(said or round(usual * (_SLIGHTLY if slightly else 1), 3), vague=not said)

    def direction(self) -> str | None:
        """The one that was said, or that the verb holds. Two that differ are refused."""
        advancing = self.clause.verb == "move forward" and self.has("direction")  # in any direction
        way = None if advancing else self.implied or None
        while chunk := self.take("direction"):
            if way not in (None, chunk.way):
                raise self.misplaced(chunk)
            way = chunk.way
        return way

    def part(self, *prepositions: str | None) -> tuple[str | None, Side]:
        """Its name and its side. As an object, it comes before any thing."""
        for at, chunk in enumerate(self.chunks):
            if chunk.kind == "part" and chunk.preposition in prepositions:
                late = any(c.is_bare("thing") for c in self.chunks[:at])
                late |= at > 0 and bool(self.reading.sentence.at(chunk.start, "verb"))  # "head to"
                if late and not chunk.preposition:
                    raise self.misplaced(chunk)
                return cast(tuple[str, Side], self.chunks.pop(at).value)
        return None, None

    def side(self, preposition: str = "with") -> Side:
        """Of "with your left hand"."""
        if any(c.kind == "part" and c.value[0] in ("head", "torso") for c in self.chunks):
            return None
        return self.part(preposition, "of")[1]

    def groups(self, opening: Collection[str] = TOWARDS) -> list[Group]:
        """Takes every thing and point. The `opening` prepositions never describe a thing."""
        groups: list[Group] = []
        rest = []
        for chunk in self.chunks:
            if groups and chunk.pronoun in ("here", "there"):
                continue  # "that box over there"
            describes = groups and groups[-1].head.kind == "thing" and chunk.may_describe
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

    def finish(self, *harmless: str) -> None:
        """Chunks of the `harmless` kinds add nothing to what was taken."""
        self.discard(*harmless)
        if self.chunks:
            raise self.misplaced(self.chunks[0])

    def misplaced(self, chunk: Chunk) -> Misfit:
        return self.reading.misfit("misplaced", chunk, clause=self.text)

    def lacking(self, key: str, ways: str | None = None) -> Misfit:
        return self.reading.misfit(key, clause=self.text, choices=ways and self.reading.say(ways))

    def target(
        self, group: Group, role: Role = Role.AIM, exclude: Sequence[int] = (), flat: bool = False
    ) -> Target:
        """`flat` lets a point have no height."""
        reading, head = self.reading, group.head
        relation = cast(Relation, _RELATIONS.get(head.preposition or "", "to"))
        if head.kind == "point":
            return self._point(head, relation, flat)
        placed_here = head.pronoun == "here" and role is Role.PLACE
        if head.pronoun == "there" or (placed_here and self.verb not in ("bring", "take")):
            return self._there(head, relation, exclude)
        if role is Role.PLACE and relation == "in" and head.pronoun == "it":
            exclude = [*exclude, *(i for m in reading.mentions for i in m if _is_solid(reading, i))]
        things = resolved(reading, head.value, group.modifiers, role, exclude)
        if things and set(things) <= set(exclude):
            raise reading.refusal("same_thing", thing=reading.listed(things))
        speaker = head.pronoun in ("me", "here")
        return replace(target_of(reading, things), relation=relation, speaker=speaker)

    def _point(self, head: Chunk, relation: Relation, flat: bool) -> Target:
        sentence = self.reading.sentence
        after_verb = self.verb == "move" and sentence.at(head.start - 1, "verb")
        figures = is_number(sentence.word(head.start))
        if (after_verb and figures) or (relation == "next_to" and sentence.at(head.start, "about")):
            raise self.reading.refusal("not_relative", head)  # "shift 0.1 0 0", "move by 0.1 0 0"
        if max(map(abs, head.value)) > MAX_COORDINATE:
            raise self.reading.refusal("too_far", head, limit=f"{MAX_COORDINATE:g} m")
        if len(head.value) == 2 and not flat:
            raise self.reading.refusal("needs_height", head)
        x, y, z = [*head.value, 0.0][:3]
        return Target(point=(x, y, z), relation="to" if relation in ("in", "on") else relation)

    def _there(self, head: Chunk, relation: Relation, exclude: Sequence[int]) -> Target:
        """A place that this utterance has named, or the point that was clicked."""
        reading, objects = self.reading, self.reading.scene.objects
        named = [m for m in reading.fresh_mentions if len(m) == 1 and m[0] not in exclude]
        named = [m for m in named if m[0] not in reading.held] or named
        named.sort(key=lambda things: objects[things[0]].movable)
        if named and not reading.context.just_clicked:
            return replace(target_of(reading, named[0]), relation=relation)
        if reading.context.click is None:
            raise reading.refusal("no_there", head)
        return Target(point=reading.context.click)
