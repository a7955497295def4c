import pytest

from agent_planner import Action3D, NotUnderstood, Outcome
from agent_planner.language import Interpreter, Remember, Repertoire, Stop, TeachPose, summary
from agent_planner.messages import Epoch, Order

FIRST, SECOND, THIRD = (Epoch("boot", count) for count in range(3))


def started(**repertoire):
    interpreter = Interpreter(Repertoire(**repertoire))
    interpreter.observe(FIRST, 0.0)
    return interpreter


@pytest.fixture
def talk(flat):
    """Says each text in turn, and gives the last one's actions or reply."""
    interpreter = started(gestures=("wave",))

    def talk(*texts, now=0.0):
        for text in texts:
            (output,) = interpreter.hear(text, flat, now)
        if isinstance(output, Order):
            assert not any(action.doubt for action in output.actions)
            return "; ".join(map(summary, output.actions))
        return output.message if isinstance(output, Outcome) else "stop"

    talk.interpreter = interpreter
    return talk


@pytest.mark.parametrize(
    "answer",
    [
        "the blue one", "blue", "Blue, please.", "the blue cup", "I mean the blue", "the second",
        "the one on the right", "right", "the one next to the bottle", "the farthest", "la bleue",
        "celle de droite", "blue_cup", "the last one",
    ],
)  # fmt: skip
def test_an_answer_completes_the_order(talk, answer):
    assert talk("put the cup on the tray, then wave") == "Which cup: the red or the blue?"
    assert talk(answer) == "place blue_cup on tray; gesture wave"


def test_two_ties_are_asked_in_turn(talk):
    assert talk("mets la tasse dans la boîte", "la rouge").startswith("Quelle boîte")
    assert talk("la petite") == "place red_cup in small_box"


def test_a_wrong_answer_asks_again_and_a_new_order_moves_on(talk):
    assert talk("pick up the cup", "the green one").endswith("Which cup: the red or the blue?")
    assert talk("red") == "pick red_cup"
    assert talk("pick up the cup", "go to the door") == "go door"
    assert "does not start an order" in talk("red")


def test_a_doubt_is_asked_before_anything_moves(talk):
    assert "Do you mean the bottle?" in talk("wave, then pick up the bottle on the desk")
    assert talk("yes") == "gesture wave; pick bottle"
    assert "no question" in talk("yes")


@pytest.mark.parametrize("between", ["no", "stop", "juggle", "what do you see"])
def test_a_yes_counts_only_straight_after_its_question(talk, between):
    talk("pick up the bottle on the desk", between)
    assert "no question" in talk("yes", now=1.0)


def test_a_question_is_forgotten_after_a_minute_or_a_stop(talk):
    talk("pick up the bottle on the desk")
    assert "no question" in talk("yes", now=61.0)
    talk("pick up the cup", now=61.0)
    talk.interpreter.observe(SECOND, 61.0)
    assert "does not start an order" in talk("red", now=62.0)


def test_pronouns_reach_back_to_earlier_orders(talk):
    assert talk("go to the desk", "look at the red cup", "pick it up") == "pick red_cup"
    assert talk("prends l'autre") == "pick blue_cup"
    talk.interpreter.click((1.0, 2.0, 0.5))
    assert talk("pose-la là") == "place blue_cup (1 2 0.5)"


def test_it_is_never_something_that_the_talk_has_moved_on_from(talk):
    assert talk("look at the apple", "where is the pen?", "pick it up") == "pick pen"
    assert "refers to" in talk("look at the apple", "look at the unicorn", "pick it up")
    assert "Do you mean the apple?" in talk("look at the apple", "look at the door", "pick it up")


@pytest.mark.parametrize(
    "cry",
    [
        "No!", "oh no", "nope", "no, the window", "not that door", "wrong door", "my foot!",
        "non", "mais non !", "pas la porte", "doucement", "tu te trompes", "the cable!",
        "le chat !",
    ],
)  # fmt: skip
def test_an_objection_stops_an_agent_that_has_had_an_order(talk, cry):
    assert talk(cry) != "stop"
    assert talk("go to the door", cry) == "stop"


def test_a_no_stops_what_a_program_has_ordered(talk):
    assert talk([Action3D("gesture", name="wave")], "no") == "stop"


def test_a_no_answers_a_question_and_an_order_is_no_objection(talk):
    assert talk("go to the door", "pick up the bottle on the desk", "no").startswith("Then I will")
    assert talk("pick up the bottle on the desk", "no, pick up the pen") == "pick pen"
    assert talk("pick up the cup", "no, the red one") == "pick red_cup"
    assert '"no"' in talk("pick up the bottle on the desk", "no pick up the pen")
    assert "unicorn" in talk("Fetch the unicorn!")
    assert talk("slowly wave") == "gesture wave speed 0.5"


@pytest.mark.parametrize(
    ("text", "read_back", "meant"),
    [
        ("pick up the red cup, no, the blue one", "pick up the blue one", "pick blue_cup"),
        ("go to the kitchen no the bedroom", "go to the bedroom", "go bedroom"),
        ("put the pen, sorry, the book, in the bin", "put the book, in", "place book in bin"),
        ("turn left, I mean right.", "turn right", "face by -90°"),
        ("recule de 2 m, non, de 1 m", "recule de 1 m", "go by (-1 0 0)"),
        ("pose le stylo dans le bol, enfin sur la table", "le stylo sur la", "place pen on table"),
    ],
)  # fmt: skip
def test_a_correction_is_read_back_before_anything_moves(talk, text, read_back, meant):
    question = talk(text)
    assert read_back in question and question.endswith("?")
    assert talk("exactly") == meant


def test_questions_are_answered_in_their_language(talk):
    assert "the red cup" in talk("What do you see?")
    assert "la tasse rouge" in talk("Qu'est-ce que tu vois ?")
    assert talk("What's on the sofa?") == "I see the phone and the remote control."
    assert talk("Do you see the apple?") == talk("Where is the apple?")
    assert "wave" in talk("What can you do?")
    assert talk("où est la pomme ?").endswith("1,25 0,6 0,76.")


def test_a_preview_changes_nothing(talk, flat):
    preview = talk.interpreter.preview
    assert preview("pick up the cup", flat, 0.0) == ()
    with pytest.raises(NotUnderstood):
        preview("red", flat, 0.0)
    talk("pick up the cup")
    assert [summary(action) for action in preview("red", flat, 0.0)] == ["pick red_cup"]
    assert talk("blue") == "pick blue_cup"


def test_remembering_names_where_a_mobile_agent_stands(flat):
    interpreter = started(mobile=True)
    place, done = interpreter.hear("Remember this as the Loading Bay", flat, 0.0, (2.0, 1.0, 0.3))
    assert (place.thing.name, place.thing.position, done.code) == ("loading_bay", (2, 1, 0), "done")
    (order,) = interpreter.hear("go to the loading bay", flat.with_object(place.thing), 0.0)
    assert summary(order.actions[0]) == "go loading_bay"
    for text in ("remember this as the table", "remember this as left", "remember this as"):
        assert [output.code for output in interpreter.hear(text, flat, 0.0)] == ["refused"]


def test_remembering_names_an_arms_pose_and_the_place_of_its_hand(flat):
    interpreter = started(mobile=False)
    place, pose, _ = interpreter.hear("remember this as the chute", flat, 0.0, hand=(0.3, 0.1, 0.2))
    assert isinstance(place, Remember) and place.thing.position == (0.3, 0.1, 0.2)
    assert pose == TeachPose("chute")
    text = "go to the chute, then put the apple in the chute"
    (order,) = interpreter.hear(text, flat.with_object(place.thing), 0.0)
    assert [summary(action) for action in order.actions] == ["move chute", "place apple in chute"]


def test_text_with_no_epoch_is_refused_just_after_a_stop(flat):
    interpreter = started()
    interpreter.observe(SECOND, 1.0)
    assert [output.code for output in interpreter.hear("wave", flat, 1.19)] == ["refused"]
    assert interpreter.hear("wave", flat, 1.19, epoch=SECOND)[0].epoch == SECOND
    assert interpreter.hear("wave", flat, 1.21)[0].epoch == SECOND
    assert isinstance(interpreter.hear("stop", flat, 1.1)[0], Stop)


def test_an_order_keeps_the_epoch_at_which_it_began(flat):
    interpreter = started()
    began = interpreter.utterance_epoch
    interpreter.hear([Action3D("stop")], flat, 1.0)
    assert interpreter.hear("wave", flat, 2.0, epoch=began)[0].epoch == FIRST


def test_an_order_after_a_stop_waits_for_the_new_epoch(flat):
    interpreter = started()
    interpreter.hear("stop", flat, 1.0)
    assert interpreter.hear("wave", flat, 1.5, order_id="late") == []
    assert interpreter.observe(FIRST, 1.6) == []
    (order,) = interpreter.observe(SECOND, 1.7)
    assert (order.id, order.epoch) == ("late", SECOND)


@pytest.mark.parametrize(
    ("event", "code"),
    [
        (lambda interpreter, scene: interpreter.hear("stop", scene, 1.6)[1:], "stopped"),
        (lambda interpreter, scene: interpreter.observe(THIRD, 1.6), "stopped"),
        (lambda interpreter, scene: interpreter.observe(Epoch("again", 1), 1.6), "stopped"),
        (lambda interpreter, scene: interpreter.tick(3.1), "failed"),
    ],
)
def test_a_waiting_order_ends_on_a_stop_a_restart_or_silence(flat, event, code):
    interpreter = started()
    interpreter.hear("stop", flat, 1.0)
    interpreter.hear("wave", flat, 1.5, order_id="late")
    assert [(one.order_id, one.code) for one in event(interpreter, flat)] == [("late", code)]
    assert interpreter.observe(THIRD, 4.0) == []


def test_with_no_controller_only_a_stop_is_passed_on(flat):
    assert [output.code for output in Interpreter().hear("wave", flat, 0.0)] == ["failed"]
    assert Interpreter().hear("arrête", flat, 0.0, order_id="one") == [Stop("one", "fr")]
