"""Reads the words that name a thing: "the big red cup", "les deux cubes", "it"."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from agent_planner.language.catalogue import ADJECTIVES
from agent_planner.language.quantities import whole_number
from agent_planner.language.sentence import NOUNS, Sentence
from agent_planner.language.tokens import is_number

_TERMS = (*NOUNS, *ADJECTIVES, "ordinal")
_MOST_TERMS = 8
_MOST_UNKNOWN = 2
# These stand without their noun ("the nearest"); "the back" and "the top" are something else.
_STANDALONE = ("big", "small", "medium", "tall", "long", "short", "nearest", "farthest", "other")
_GRAMMATICAL = (
    "filler", "pronoun", "clitic", "subject", "determiner", "link", "preposition", "direction",
)  # fmt: skip
_IDLE = {"other", "unable", "first_name"}
"""Known words that mean nothing in a noun phrase."""
_COUNTS = {"one": 1, "both": 2}
_UNCOUNTED = ("food", "drink", "fruit", "vegetable", "household")


class Term(NamedTuple):
    """A word, or a set phrase, with all that it can mean in a noun phrase."""

    start: int
    end: int
    senses: dict[str, list[Any]]
    """Empty for a word that is not known."""

    @property
    def is_noun(self) -> bool:
        return any(kind in self.senses for kind in NOUNS)

    @property
    def is_label(self) -> bool:
        return "label" in self.senses

    @property
    def is_adjective(self) -> bool:
        return any(kind in self.senses for kind in (*ADJECTIVES, "ordinal"))

    @property
    def plural(self) -> bool:
        if nouns := self.senses.get("noun"):
            return all(noun.plural for noun in nouns)
        if names := self.senses.get("name"):
            return all(plural for _, plural in names)
        return self.senses.get("generic", [""])[0] in ("ones", "things", "everything")


@dataclass(frozen=True)
class Phrase:
    start: int
    end: int
    determiner: str = "the"
    count: int | None = None
    head: Term | None = None
    """None when the noun is left out: "the red", "la plus proche"."""
    terms: tuple[Term, ...] = ()
    """The other words."""
    pronoun: str | None = None
    region: str | None = None
    """The part of the thing that was named: "the end of the table"."""

    @property
    def is_nameless(self) -> bool:
        """As "the red" and "the left one" are."""
        return not self.pronoun and (self.head is None or "generic" in self.head.senses)

    @property
    def lacks_noun(self) -> bool:
        """Whether it leans on one that is said nearby: "the red one", but not "the red thing"."""
        return self.is_nameless and (not self.head or self.head.senses["generic"] == ["one"])

    @property
    def plural(self) -> bool:
        if self.count is not None:
            return self.count > 1
        return self.determiner in ("all", "these") or bool(self.head and self.head.plural)


def noun_phrases(sentence: Sentence, start: int, elliptical: bool = False) -> list[Phrase]:
    """Every noun phrase that starts there, longest first. `elliptical` lets "red" be one."""
    found: list[Phrase] = []
    for end, region in sentence.at(start, "region")[:1]:
        inner = noun_phrases(sentence, end) if not sentence.at(end, "region") else []
        found += [replace(phrase, start=start, region=region) for phrase in inner]
    contracted = sentence.word(start - 1) in sentence.lexicon.grammar["contractions"]
    for at, determiner in (*sentence.at(start, "determiner"), (start, "")):
        counts: list[tuple[int, int | None]] = [(at, _COUNTS.get(determiner))]
        if counted := _count(sentence, at):
            counts.insert(0, (sentence.skip(counted[0], "count_of"), counted[1]))
        for first, count in counts:
            article = "any" if determiner == "one" else determiner or ("any" if count else "the")
            introduced = first > start or contracted or elliptical
            for head, terms, end in _runs(
                sentence, first, introduced, bool(determiner), elliptical
            ):
                if _suits(determiner, head, terms):
                    found.append(Phrase(start, end, article, count, head, terms))
    pronouns = [Phrase(start, end, pronoun=value) for end, value in sentence.at(start, "pronoun")]
    return sorted(pronouns + found, key=lambda phrase: -phrase.end)


def _count(sentence: Sentence, at: int) -> tuple[int, int] | None:
    word = sentence.word(at)
    counted = (
        (at + 1, int(word)) if word.isdecimal() and len(word) < 5 else whole_number(sentence, at)
    )
    return counted if counted and counted[1] else None


def _suits(determiner: str, head: Term | None, terms: tuple[Term, ...]) -> bool:
    if determiner == "some":  # otherwise, "du" and "de la" mean "of the"
        nouns = head.senses.get("noun", ()) if head else ()
        return any(noun.plural or noun.concept.kind in _UNCOUNTED for noun in nouns)
    if determiner == "both" and head and "noun" in head.senses:  # "both the cup and the bowl"
        return any(noun.plural for noun in head.senses["noun"])
    if determiner == "any" and head is None:  # "un rouge" is a thing, but "a little" is not
        return any("colour" in term.senses for term in terms)
    return True


def _term(sentence: Sentence, at: int, after_article: bool) -> Term | None:
    kinds = sentence.kinds(at)
    usable = [kind for kind in _TERMS if kind in kinds]
    end = max((kinds[kind][0][0] for kind in usable), default=at + 1)
    if not usable:
        idle = _IDLE | {"verb", "gerund", "participle"} if after_article else _IDLE
        lone_word = at in sentence.unknown or (kinds and kinds.keys() <= idle)
        return Term(at, end, {}) if lone_word and sentence.words[at].isalpha() else None
    if "preposition" in kinds and kinds["preposition"][0][0] > end:
        return None
    senses = {kind: [value for stop, value in kinds[kind] if stop == end] for kind in usable}
    senses = {kind: values for kind, values in senses.items() if values}
    if senses.keys() - {"foreign"}:
        senses.pop("foreign", None)
    speaker = (end, "me") in (*kinds.get("pronoun", ()), *kinds.get("clitic", ()))  # "donne-le-moi"
    if senses.keys() <= {"name", "foreign"} and (
        speaker or not (after_article or sentence.is_letter(at))
    ):
        # An object may be called "robot" or "me", but not every such word names it.
        grammatical = (sentence.at(at, kind) for kind in _GRAMMATICAL)
        if any(stop == end for found in grammatical for stop, _ in found):
            return None
    return Term(at, end, senses)


def label_at(sentence: Sentence, at: int) -> Term | None:
    """The number in "cup 2" and "table number two"."""
    counted = _count(sentence, sentence.skip(at, "numbered"))
    if not counted or sentence.at(counted[0], "unit") or sentence.at(counted[0], "and_half"):
        return None
    return Term(at, counted[0], {"label": [str(counted[1])]})


def _runs(
    sentence: Sentence, start: int, introduced: bool, after_article: bool, elliptical: bool
) -> list[tuple[Term | None, tuple[Term, ...], int]]:
    """The head, the other terms and the end of each well-formed run of terms."""
    runs = []
    terms: list[Term] = []
    at = start
    while len(terms) < _MOST_TERMS:
        named = any(term.is_noun for term in terms)
        term = _term(sentence, at, after_article and not terms)
        # In "the orange one" and "the M6 one", "one" is no number.
        described = terms and (terms[-1].is_adjective or is_number(sentence.word(at - 1)))
        if (
            named
            and not (described and sentence.at(at, "generic"))
            and (label := label_at(sentence, at))
        ):
            term = label
        elif named and (joint := sentence.first(at, "compound")):
            term = _complement(sentence, joint[0]) or term
        elif named and (joint := sentence.first(at, "predicate")):
            term = _predicate(sentence, joint[0]) or term
        elif terms and (joint := sentence.first(at, "joint")):
            term = _term(sentence, joint[0], False)
        elif terms and sentence.word(at) == "," and not (terms[-1].is_noun or terms[-1].is_label):
            term = _term(sentence, at + 1, False)
            if term and "colour" in term.senses.keys() & terms[-1].senses.keys():
                break  # "the red, green and blue cubes" is a list
        if term is None:
            break
        terms.append(term)
        at = term.end
        if arranged := _arranged(sentence, terms, introduced, elliptical):
            runs.append((*arranged, at))
    return runs


def _complement(sentence: Sentence, at: int) -> Term | None:
    """The "thé" of "boîte à thé". A person there is a recipient."""
    term = _term(sentence, at, False)
    if term is None or any(
        n.concept.kind in ("person", "room") for n in term.senses.get("noun", ())
    ):
        return None
    fits = term.senses.keys() & {"noun", "quality"}
    return Term(at, term.end, {**term.senses, "complement": []}) if fits else None


def _predicate(sentence: Sentence, at: int) -> Term | None:
    """The "red" of "the cup that is red"."""
    term = _term(sentence, at, False)
    if term is None or not (_stands_alone(term) or _may_follow(term)):
        return None
    senses = {kind: values for kind, values in term.senses.items() if kind not in NOUNS}
    return Term(at, term.end, {**senses, "complement": []})


def _arranged(
    sentence: Sentence, terms: list[Term], introduced: bool, elliptical: bool
) -> tuple[Term | None, tuple[Term, ...]] | None:
    unknown = [term for term in terms if not term.senses]
    nouns = [term for term in terms if term.is_noun and "complement" not in term.senses]
    if len(unknown) > _MOST_UNKNOWN:
        return None
    if not nouns:
        if unknown:  # it can only be refused by name, or doubted as a landmark
            head = unknown[0 if sentence.lexicon.head_first else -1]
            return (head, tuple(t for t in terms if t is not head)) if introduced else None
        return (
            (None, tuple(terms))
            if elliptical or (introduced and any(map(_stands_alone, terms)))
            else None
        )
    if sentence.lexicon.head_first:
        head = next((noun for noun in nouns if not noun.is_adjective), nouns[0])
        fits = not unknown and all(
            term is head
            or term.is_adjective
            or term.senses.keys() & {"complement", "label", "name"}
            for term in terms
        )
    else:
        head = nouns[-1]
        fits = all(map(_may_follow, terms[terms.index(head) + 1 :]))
    if "everything" in head.senses.get("generic", ()) and len(terms) > 1:
        return None
    return (head, tuple(term for term in terms if term is not head)) if fits else None


def _stands_alone(term: Term) -> bool:
    selectors = term.senses.get("selector", ())
    return bool(term.senses.keys() & {"colour", "ordinal"}) or any(
        s in _STANDALONE for s in selectors
    )


def _may_follow(term: Term) -> bool:
    """In English, only a number, a colour or a phrase such as "in the middle" follows a noun."""
    return bool(term.senses.keys() & {"label", "complement", "colour"}) or (
        "selector" in term.senses and term.end - term.start > 1
    )
