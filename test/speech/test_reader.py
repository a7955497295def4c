"""Near ties that real sound gives too seldom to be tested on: the real parser, and given odds."""

import pytest
from speech_rig import Ear

from agent_planner.speech.decoding import Guess
from agent_planner.speech.reader import Reader


class Odds(dict):
    def likeliest(self, count=1, allows=None):
        return [Guess(text, self[text]) for text in sorted(self, key=self.get, reverse=True)]

    def scores(self, texts, whole=True):
        return [self.get(text, self.get(f"{text}.", -30)) for text in texts]


def read(prompted, plain=None):
    juries = Odds(prompted), Odds(plain or prompted)
    return Reader(*juries, "en", [], 0.5, Ear(language="en").situated, str).read()


@pytest.mark.parametrize(("score", "verb"), [(-1.5, "stop"), (-3, "face")])
def test_a_stop_wins_a_near_tie_with_an_order(score, verb):
    transcript = read({"Turn left.": -1, "Turn left, stop!": score})
    assert [action.verb for action in transcript.meaning] == [verb]


def test_a_negation_that_the_prompt_hides_is_a_doubt():
    order, negated = "Put the red cup on the tray.", "Don't put the red cup on the tray."
    assert read({order: -0.2, negated: -4}).meaning
    transcript = read({order: -0.2, negated: -4}, plain={order: -3, negated: -0.1})
    assert transcript.meaning is None
    assert transcript.doubt


def test_an_order_that_ends_early_is_passed_over():
    whole = "Go forward five centimeters."
    assert read({"Go forward.": -1, whole: -2}, plain={whole: -1}).text == whole
