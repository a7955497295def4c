"""The likeliest texts, and how likely a given text is, to one model or to several together."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from heapq import nlargest

import numpy as np

from agent_planner.speech.audio import Samples
from agent_planner.speech.whisper import Text, Texts

_TOKENS_PER_SECOND = 9  # above the fastest speech; it cuts short a model that repeats itself
_MAX_TOKENS = 220
_WIDTH = 8.0  # how far behind the best a text is still followed

Allows = Callable[[str, bool], bool]
"""Of a text, and of whether it has ended."""


@dataclass(frozen=True)
class Guess:
    text: str
    score: float
    """The logarithm of its probability."""


class Jury:
    """Models that heard one sound. They seldom mishear alike, so their mean errs less."""

    def __init__(self, members: Sequence[Texts]) -> None:
        """Each counts for twice the one before it."""
        self._members = members
        self._weights = [2**rank / (2 ** len(members) - 1) for rank in range(len(members))]
        self._model, self._seconds = members[0].sound.model, members[0].sound.seconds

    def likeliest(self, count: int = 1, allows: Allows | None = None) -> list[Guess]:
        """By beam search, best first; among the texts that it `allows`, if that is given."""
        tokens = self._model.tokens
        growing: dict[Text, float] = {(): 0.0}
        ended: dict[Text, float] = {}
        for _ in range(min(_MAX_TOKENS, 4 + round(_TOKENS_PER_SECOND * self._seconds))):
            longer = self._longer(growing, count, allows)
            # An end that ranks lower would still beat a long text, whose every token costs.
            ended |= {text: longer[text] for text in list(longer)[:count] if text[-1] == tokens.end}
            floor = max(ended.values(), default=-np.inf) - _WIDTH
            if len(ended) >= count:
                floor = max(floor, nlargest(count, ended.values())[-1])
            alive = (text for text in longer if text[-1] != tokens.end and longer[text] > floor)
            if not (growing := {t: longer[t] for t in nlargest(count, alive, longer.__getitem__)}):
                break
        found = growing | ended
        best = nlargest(count, found, found.__getitem__)
        return [Guess(tokens.decode(text), found[text]) for text in best]

    def scores(self, texts: Sequence[str], whole: bool = True) -> list[float]:
        """The log-probability that the speech is each text or, unless `whole`, starts with it."""
        tokens = self._model.tokens
        coded = [(*tokens.encode(text), *[tokens.end] * whole) for text in texts]
        if not coded:
            return []
        steps = [(text[:at], token) for text in coded for at, token in enumerate(text)]
        odds = np.zeros(len(steps))
        for member, weight in zip(self._members, self._weights, strict=True):
            rows = member.following([start for start, _ in steps])
            odds += [weight * row[token] for row, (_, token) in zip(rows, steps, strict=True)]
        return [float(part.sum()) for part in np.split(odds, np.cumsum(list(map(len, coded)))[:-1])]

    def _longer(
        self, growing: dict[Text, float], count: int, allows: Allows | None
    ) -> dict[Text, float]:
        """The best ways to add a token to one of the texts, best first."""
        texts, end = list(growing), self._model.tokens.end
        odds: Samples = np.array(list(growing.values()), np.float32)[:, np.newaxis]
        for member, weight in zip(self._members, self._weights, strict=True):
            odds = odds + weight * np.array(member.following(texts))[:, : end + 1]
        odds[:, self._model.never_said] = -np.inf
        if not texts[0]:
            odds[:, end] = -np.inf
        near = np.flatnonzero(odds > odds.max() - _WIDTH)
        longer: dict[Text, float] = {}
        for at in near[np.argsort(-odds.flat[near])].tolist():
            row, token = divmod(at, end + 1)
            text = (*texts[row], token)
            if allows is None or allows(self._model.tokens.decode(text), token == end):
                longer[text] = float(odds[row, token])
                if len(longer) == 2 * count:
                    break
        return longer
