"""Declares mail, or refuses all of it in a hall that has no SMTP server."""

from dataclasses import dataclass
from typing import NoReturn

from wyrmhall.features.mail.digests import Digests
from wyrmhall.features.mail.links import Links
from wyrmhall.features.mail.own_address import OwnAddress
from wyrmhall.features.mail.resets import ResetAsked, Resets
from wyrmhall.gateway.feature import Feature
from wyrmhall.store.events import EventHandler
from wyrmhall.users.inbox import ItemAdded
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics import REQUESTS, mail


@dataclass(frozen=True, slots=True)
class MailFeature:
    own: OwnAddress
    resets: Resets
    links: Links
    digests: Digests

    def declare(self) -> Feature:
        own, resets = self.own, self.resets
        return Feature(
            requests={
                mail.GetEmail: own.get,
                mail.SetEmail: own.set,
                mail.RemoveEmail: own.remove,
                mail.ConfirmEmail: own.confirm,
                mail.SetDigest: own.set_digest,
                mail.Unsubscribe: own.unsubscribe,
                mail.ForgotPassword: resets.ask,
                mail.CheckMailLink: resets.check_link,
                mail.ResetPassword: resets.reset,
            },
            routes={mail.POST_UNSUBSCRIBE: own.unsubscribe_by_post},
            events=[
                EventHandler("mail.reset_asked", ResetAsked, resets.send_links),
                EventHandler("mail.item_added", ItemAdded, self.digests.item_added),
            ],
            timers=[*self.links.timers, *self.digests.timers, own.notices.timer],
            capabilities=["mail"],
        )


def without_mail() -> Feature:
    async def refuse(*_: object) -> NoReturn:
        raise Refusal("forbidden", "this hall sends no e-mail, because it runs without --smtp")

    own = (kind for kind in REQUESTS.values() if kind.__module__ == mail.__name__)
    return Feature(requests=dict.fromkeys(own, refuse), routes={mail.POST_UNSUBSCRIBE: refuse})
