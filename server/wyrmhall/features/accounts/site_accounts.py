"""The accounts of the site's users. They count as registered, and have no password."""

from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import select

from wyrmhall.clock import HOUR_MS, Clock
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.guesses import SIGN_INS_PER_HOUR
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.features.accounts.greeting import Greeting
from wyrmhall.features.accounts.tokens import Tokens
from wyrmhall.features.accounts.user_rows import UserRows
from wyrmhall.gateway.arrivals import Arrivals, Rank
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.gateway.socket.session import Session
from wyrmhall.ids import hashed
from wyrmhall.settings import Settings
from wyrmhall.store.store import Store
from wyrmhall.users.directory import Account, users
from wyrmhall.users.names import clean_name, shortened
from wyrmhall.users.site_users import SiteUser, site_users
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.limits import MAX_NAME
from wyrmhall_protocol.topics.accounts import Welcome


@dataclass(frozen=True, slots=True)
class SiteAccounts:
    settings: Settings
    clock: Clock
    store: Store
    cluster: Cluster
    online: OnlineUsers
    arrivals: Arrivals
    rows: UserRows
    tokens: Tokens
    greeting: Greeting

    async def greet(self, session: Session, given: SiteUser) -> Welcome:
        """Sign in someone for whom the site has vouched, with a token that nothing can renew."""
        unit = "sign-ins an hour"
        rate = RateLimit(self.cluster, self.settings, "jwts", SIGN_INS_PER_HOUR, HOUR_MS, unit)
        await rate.spend(hashed(given.sub))
        async with self.arrivals.turn(session, Rank.RETURNING):
            user = (await self.account_of(given, rename=True)).user["id"]
            until = self.clock.now() + self.settings.site_session_ms
            if (token := await self.tokens.issue_until(user, until)) is None:
                raise Refusal("forbidden", "the account has just been changed or deleted")
        return await self.greeting.greet_holder(session, token)

    async def account_of(self, given: SiteUser, *, rename: bool = False) -> Account:
        """It is made if it is new. With `rename` it follows a change of name at the site."""
        name = _usable(given.name, self.settings.hall_name)
        query = select(users, site_users.c.asked_name).where(
            site_users.c.sub == given.sub, site_users.c.user_id == users.c.id
        )
        # Again after a write, since the user may have been deleted meanwhile.
        while not (found := await self.store.fetch_rows(query)) or (
            rename and name not in (None, found[0].asked_name)
        ):
            for renamed in await self.rows.put_site_user(given.sub, name):
                self.online.update(renamed)
            rename = False
        return Account.of(found[0])


def _usable(name: str | None, hall_name: str) -> str | None:
    """A name that the hall would refuse must not keep its user out, who cannot change it here."""
    with suppress(Refusal):
        return clean_name(shortened(name or "", MAX_NAME), hall_name)
    return None
