"""The sockets on this node that follow tournaments."""

from contextlib import suppress

from wyrmhall.features.tournaments.pages.cache import TournamentPages
from wyrmhall.features.tournaments.pages.sheet import Sheet
from wyrmhall.gateway.socket.session import Session
from wyrmhall.gateway.viewers.feed import Feed
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.tournaments import TournamentFeed

MAX_FOLLOWED = 8
"""By one socket."""


class _Followed:
    """One tournament's feed."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.sessions: set[Session] = set()
        self.feed = Feed[TournamentFeed](self._read, self._tailor)

    def show(self, sheet: Sheet) -> None:
        changed = (sheet.version, sheet.whole) != (self.sheet.version, self.sheet.whole)
        self.sheet = sheet
        if changed and "partial" in sheet.pushed:
            # A player's own line may have changed, though the common version has not.
            lines = sheet.whole["standings"]
            self.feed.resend({user["id"] for line in lines for user in line["players"]})

    async def _read(self, sent: TournamentFeed | None) -> TournamentFeed:
        if sent and sent["tournament"] is self.sheet.pushed:
            return sent
        return TournamentFeed(type="tournament", tournament=self.sheet.pushed)

    def _tailor(self, _: TournamentFeed, user: str) -> TournamentFeed | None:
        own = self.sheet.pushed_to(user)
        return own and TournamentFeed(type="tournament", tournament=own)


class Followers:
    def __init__(self, pages: TournamentPages) -> None:
        self._pages = pages
        self._followed: dict[str, _Followed] = {}

    async def follow(self, session: Session, tournament: str) -> None:
        sheet = await self._pages.sheet(tournament)
        own = {key for key, each in self._followed.items() if session in each.sessions}
        if len(own - {tournament}) >= MAX_FOLLOWED:
            raise Refusal("rate_limited", f"a socket can follow {MAX_FOLLOWED} tournaments at most")
        followed = self._followed.setdefault(tournament, _Followed(sheet))
        followed.sessions.add(session)
        await followed.feed.follow(session)

    def unfollow(self, session: Session, tournament: str) -> None:
        if followed := self._followed.get(tournament):
            followed.sessions.discard(session)
            followed.feed.unfollow(session)

    async def tick(self) -> None:
        for tournament, followed in list(self._followed.items()):
            followed.sessions = {each for each in followed.sessions if not each.closed}
            if not followed.sessions:
                del self._followed[tournament]
        for tournament, version in (await self._pages.versions(list(self._followed))).items():
            followed = self._followed[tournament]
            # One that cannot be read now holds up no other, and is tried at the next tick.
            with suppress(Refusal):
                if not self._pages.is_current(followed.sheet, version):
                    followed.show(await self._pages.sheet(tournament))
            await followed.feed.tick()
