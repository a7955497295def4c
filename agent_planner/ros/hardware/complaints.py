"""What goes wrong with a robot, in both languages."""

from collections.abc import Sequence

from agent_planner.control.reasons import Reason
from agent_planner.errors import BadInput


def _halt(message: str, french: str) -> Reason:
    return Reason("halted", message, french)


def rejected(action: str) -> Reason:
    return _halt(
        f"{action} rejected the goal; activate the controller, or start the robot's program",
        f"{action} a rejeté le but ; activez le contrôleur, ou lancez le programme du robot",
    )


def interrupted(action: str, why: str) -> Reason:
    cause = f" ({why[:200]})" if why else ""
    return _halt(f"{action} ended the motion{cause}", f"{action} a mis fin au mouvement{cause}")


def unanswered(name: str) -> Reason:
    return _halt(f"{name} did not answer in time", f"{name} n'a pas répondu à temps")


def out_of_step(action: str) -> Reason:
    return _halt(
        f"{action} fell behind the other controllers",
        f"{action} a pris du retard sur les autres contrôleurs",
    )


def paused_too_long(seconds: float) -> Reason:
    return _halt(
        f"the robot was paused for over {seconds:g} s",
        f"le robot est resté en pause plus de {seconds:g} s",
    )


def conflict(joint: str, one: float, other: float) -> Reason:
    return _halt(
        f"{joint} leaps between {one:.3g} and {other:.3g}, as if two publishers reported it",
        f"{joint} saute entre {one:.3g} et {other:.3g}, comme si deux sources le publiaient",
    )


def fingers_short(part: str, gap: float, wanted: float) -> Reason:
    return _halt(
        f"the {part} stopped {gap * 1e3:.0f} mm wide instead of {wanted * 1e3:.0f} mm",
        f"la pince ({part}) s'est arrêtée à {gap * 1e3:.0f} mm au lieu de {wanted * 1e3:.0f} mm",
    )


NOT_AT_REST = _halt("the robot has not come to rest", "le robot ne s'est pas immobilisé")


def undriven(joints: Sequence[str]) -> BadInput:
    names = ", ".join(joints)
    return BadInput(
        f"no controller drives {names}; see agent-planner check --hardware",
        french=f"aucun contrôleur ne commande {names} ; voir agent-planner check --hardware",
    )


def unheard(topic: str) -> BadInput:
    return BadInput(
        f"nothing listens on {topic}; start the base's controller",
        french=f"rien n'écoute {topic} ; lancez le contrôleur de la base",
    )


def sideways() -> BadInput:
    return BadInput(
        "the base would have to slide sideways; if it can, set holonomic in the profile",
        french="la base devrait glisser de côté ; si elle le peut, mettez holonomic dans le profil",
    )


def already_moving(joint: str) -> BadInput:
    return BadInput(
        f"{joint} is already moving, so something else is driving the robot",
        french=f"{joint} bouge déjà : autre chose commande le robot",
    )
