"""From words to Action3D. There is one parser; each language is a file in `data/`."""

from agent_planner.language.interpreter import Interpreter, Remember, Stop, TeachPose
from agent_planner.language.lexicon import known_words
from agent_planner.language.naming import called, vocabulary
from agent_planner.language.reading import Context
from agent_planner.language.repertoire import Repertoire
from agent_planner.language.stops import is_stop
from agent_planner.language.summary import summary
from agent_planner.language.tokens import fold
from agent_planner.language.understanding import understand

__all__ = [
    "Context",
    "Interpreter",
    "Remember",
    "Repertoire",
    "Stop",
    "TeachPose",
    "called",
    "fold",
    "is_stop",
    "known_words",
    "summary",
    "understand",
    "vocabulary",
]
