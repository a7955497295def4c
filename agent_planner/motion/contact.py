"""What touches what, and the errors that say so."""

from dataclasses import dataclass

from agent_planner.errors import NoPath


@dataclass(frozen=True)
class Contact:
    """`first` is a link or a held object; `second` is another, or an obstacle."""

    first: str
    second: str


@dataclass(frozen=True)
class Blocked:
    where: float
    """A piece's index plus its parameter. The curve is proven free before this."""
    contact: Contact


class Collides(NoPath):
    """Something asked for would cause this contact."""

    def __init__(self, subject: str, french_subject: str, contact: Contact) -> None:
        super().__init__(
            f"{subject} puts {contact.first} into {contact.second}",
            french=f"{french_subject} met {contact.first} en contact avec {contact.second}",
        )
        self.contact = contact


def hitting(contact: Contact) -> NoPath:
    return Collides("that", "cela", contact)
