"""Scores on the sentences that were tuned on must not fall. The held-out third is left alone."""

from collections import Counter

from benchmarks.orders import alfred, corpora


def shares(results):
    counts = Counter(result.verdict for result in results)
    return Counter({verdict: count / counts.total() for verdict, count in counts.items()})


def test_french():
    assert shares(corpora.french_orders()) == {"exact": 1}
    assert shares(corpora.french_non_orders()) == {"refused": 1}


def test_huric(shared_data):
    scores = shares(corpora.huric(shared_data / "orders", held_out=False))
    assert scores["exact"] >= 0.94 and scores["wrong"] <= 0.04


def test_requests_to_a_phone_assistant(shared_data):
    assert shares(corpora.not_orders(shared_data / "orders", held_out=False))["accepted"] <= 0.005


def test_alfred(shared_data):
    assert shares(alfred.verbs(shared_data / "orders", held_out=False))["found"] >= 0.96
