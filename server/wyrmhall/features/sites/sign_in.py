"""Answers a `hello` that has a JWT."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from wyrmhall.gateway.socket.session import Session
from wyrmhall.users.site_users import SiteUser
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.accounts import Hello, Welcome


@dataclass(frozen=True, slots=True)
class SiteSignIn:
    user_of: Callable[[str], SiteUser] | None
    """Checks a JWT. It is `None` in a hall that takes none."""
    greet: Callable[[Session, SiteUser], Awaitable[Welcome]]

    @asynccontextmanager
    async def guard(self, session: Session, request: Hello) -> AsyncIterator[Welcome | None]:
        if request.jwt is None or session.user is not None:
            yield None
        elif request.token is not None:
            raise Refusal("bad_request", "give `token` or `jwt`, not both")
        elif self.user_of is None:
            raise Refusal("unauthorized", "the JWT is refused: this hall has no --jwt-key-file")
        else:
            yield await self.greet(session, self.user_of(request.jwt))
