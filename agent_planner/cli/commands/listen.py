"""Carry out spoken orders in simulation, from the microphone or an audio file.

"Stop" needs no wake word. At the microphone, any key also stops, and Ctrl-C leaves. A file is
played in virtual time, so that it always gives the same result.
"""

from argparse import ArgumentParser, Namespace

from agent_planner.cli import session


def add_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("speech")
    source = group.add_mutually_exclusive_group()
    source.add_argument("--audio", metavar="FILE", help="WAV, FLAC, MP3, Ogg, M4A... at any rate")
    source.add_argument(
        "--microphone", default="", metavar="DEVICE", help="its number, or part of its name"
    )
    group.add_argument(
        "--language",
        type=str.lower,
        choices=("en", "fr"),
        help="the only language to expect (default: either)",
    )
    group.add_argument(
        "--wake-word", default="", metavar="WORD", help="take only orders that start with it"
    )
    group.add_argument(
        "--push-to-talk", action="store_true", help="take only the order that follows Enter"
    )
    group.add_argument(
        "--speech-model",
        default="",
        metavar="NAME|DIR",
        help="the Whisper model for orders (default: openai/whisper-base and -small)",
    )
    group.add_argument(
        "--stop-model",
        default="",
        metavar="NAME|DIR",
        help="the Whisper model that listens for stops (default: openai/whisper-base)",
    )
    session.add_arguments(parser)


def run(args: Namespace) -> int:
    from agent_planner.hearing import needing_speech

    with needing_speech():
        from agent_planner.cli.listening import listen

        return listen(args)
