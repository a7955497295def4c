"""Says the noun again before each number of a list: "vials 1 and 2" is two noun phrases."""

from agent_planner.language.noun_phrases import label_at, noun_phrases
from agent_planner.language.sentence import Sentence
from agent_planner.language.tokens import Token

_LONGEST_PHRASE = 6


def with_nouns_repeated(sentence: Sentence) -> Sentence:
    tokens: list[Token] = []
    noun: list[Token] = []
    copied = last_number = 0
    for at in range(1, len(sentence)):
        if sentence.at(at, "link") and at >= copied and (item := _next_number(sentence, at)):
            noun = noun if at == last_number else _numbered_noun(sentence, at)
            place = sentence.tokens[item[0]].start
            tokens += sentence.tokens[copied : item[0]]
            tokens += [Token(token.word, place, place) for token in noun]
            copied, last_number = item
    tokens += sentence.tokens[copied:]
    return sentence.reworded(tokens) if len(tokens) > len(sentence) else sentence


def _next_number(sentence: Sentence, at: int) -> tuple[int, int] | None:
    """Where the "2" of "and 2" starts and ends. In "and 2 cubes", it is a count."""
    start = at + (sentence.word(at) == ",")
    start += (start + 1, "and") in sentence.at(start, "link")
    label = label_at(sentence, start) if start > at else None
    if label is None or any(phrase.end > label.end for phrase in noun_phrases(sentence, start)):
        return None
    return start, label.end


def _numbered_noun(sentence: Sentence, end: int) -> list[Token]:
    """The "red cubes" of a "red cubes 1" that ends there."""
    for start in range(max(end - _LONGEST_PHRASE, 0), end):
        for phrase in noun_phrases(sentence, start):
            if phrase.end == end and phrase.head and phrase.head.is_noun and not phrase.count:
                labels = ((at, label_at(sentence, at)) for at in range(phrase.head.start + 1, end))
                number = next((at for at, label in labels if label and label.end == end), start)
                # In "put vial 1 in rack 1 and 2 in rack 2", the noun may be the earlier one.
                rival = not phrase.plural and any(label_at(sentence, at) for at in range(start))
                return [] if rival else list(sentence.tokens[start:number])
    return []
