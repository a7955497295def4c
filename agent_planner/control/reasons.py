"""Why an execution ends, in both languages."""

from dataclasses import dataclass

from agent_planner.chains.protocol import ResultCode
from agent_planner.errors import AgentPlannerError
from agent_planner.motion.checker import Contact
from agent_planner.motion.timing.rehearsal import Obstruction


@dataclass(frozen=True)
class Reason:
    code: ResultCode
    message: str
    french: str
    names: tuple[str, ...] = ()


DONE = Reason("done", "done", "terminé")
STOPPED = Reason("stopped", "stopped", "arrêté")
OUTDATED = Reason("stopped", "the order is older than a stop", "l'ordre précède un arrêt")
CANCELLED = Reason("cancelled", "cancelled", "annulé")
HALTED = Reason("halted", "a halt was ordered", "un arrêt verrouillé a été demandé")
STALE = Reason("halted", "the joint states are stale", "les états articulaires sont périmés")
LATE = Reason("halted", "the controller ran late", "le contrôleur a pris du retard")
ABANDONED = Reason("abandoned", "the planner went silent", "le planificateur ne répond plus")
NO_STATES = Reason("refused", "there are no fresh joint states", "aucun état articulaire récent")
TOO_MANY = Reason("refused", "too many plans are waiting", "trop de plans sont en attente")
WALKING = Reason(
    "refused",
    "walking is an animation, and does not run on hardware",
    "la marche est une animation, et ne s'exécute pas sur un vrai robot",
)
NO_GEOMETRY = Reason(
    "refused",
    "geometry of the robot is missing (see `check`), so no motion can be proven free for hardware",
    "il manque de la géométrie au robot (voir `check`) : aucun mouvement ne peut être prouvé libre",
)


def refused(error: AgentPlannerError) -> Reason:
    return Reason("refused", str(error), error.in_language("fr"))


def obstructed(obstruction: Obstruction) -> Reason:
    if obstruction.contact:
        return blocked(obstruction.contact)
    return (missed if obstruction.code == "missed" else dropped)(obstruction.thing)


def blocked(contact: Contact) -> Reason:
    a, b = contact.first, contact.second
    return Reason("blocked", f"{a} would hit {b}", f"{a} heurterait {b}", (a, b))


def touched(contact: Contact) -> Reason:
    a, b = contact.first, contact.second
    return Reason("halted", f"{a} touched {b}", f"{a} a touché {b}", (a, b))


def missed(name: str) -> Reason:
    return Reason(
        "missed", f"{name} is not between the fingers", f"{name} n'est pas dans la pince", (name,)
    )


def dropped(name: str) -> Reason:
    return Reason("dropped", f"{name} is not in the hand", f"{name} n'est plus en main", (name,))


def moved(joint: str, amount: float) -> Reason:
    return Reason(
        "moved",
        f"{joint} is {amount:.3g} from where the plan starts",
        f"{joint} est à {amount:.3g} du départ du plan",
    )


def out_of_limits(joint: str, amount: float) -> Reason:
    return Reason(
        "refused",
        f"{joint} is {amount:.3g} beyond its limit; bring it back by hand",
        f"{joint} dépasse sa butée de {amount:.3g} ; ramenez-le à la main",
    )


def off_track(joint: str, amount: float) -> Reason:
    return Reason(
        "halted",
        f"tracking error: {joint} is {amount:.3g} from where it should be",
        f"erreur de suivi : {joint} est à {amount:.3g} de sa consigne",
    )


def driver_fault(message: str) -> Reason:
    return Reason("halted", f"the driver reports: {message}", f"le pilote signale : {message}")
