"""Declares the making, entering and organising of tournaments."""

from sqlalchemy import Connection

from wyrmhall.cluster.guesses import Guesses
from wyrmhall.features.tournaments.organising.challenging import Challenging
from wyrmhall.features.tournaments.organising.controls import Controls, cancel, resume
from wyrmhall.features.tournaments.organising.corrections import Corrections
from wyrmhall.features.tournaments.organising.creation import Creation
from wyrmhall.features.tournaments.organising.editing import Editing
from wyrmhall.features.tournaments.organising.entries import Entries
from wyrmhall.features.tournaments.organising.founding import EXPIRE
from wyrmhall.features.tournaments.organising.meeting import REMIND, Meeting
from wyrmhall.features.tournaments.organising.news import MessageDue, News
from wyrmhall.features.tournaments.organising.office import Office
from wyrmhall.features.tournaments.organising.selection import Selection
from wyrmhall.features.tournaments.organising.user_changes import TournamentDisturbed, UserChanges
from wyrmhall.gateway.feature import Feature
from wyrmhall.settings import Settings
from wyrmhall.store.events import EventHandler, Events
from wyrmhall.store.scheduler import Effect
from wyrmhall.store.timers import Timer
from wyrmhall.users.clans import ClanClosed, ClanLeft
from wyrmhall.users.directory import UserDirectory
from wyrmhall.users.events import GuestCarried, UserBanned
from wyrmhall_protocol.topics import organising, tournaments


class OrganisingFeature:
    def __init__(
        self,
        settings: Settings,
        events: Events,
        users: UserDirectory,
        guesses: Guesses,
        office: Office,
        news: News,
    ) -> None:
        self._office, self._news = office, news
        self._creation = Creation(settings, office, users, news)
        self._entries = Entries(office, news, guesses)
        self._controls = Controls(office, news)
        self._editing = Editing(office, news)
        self._selection = Selection(office, users, news)
        self._corrections = Corrections(office, news)
        self._challenging = Challenging(office, news)
        self._meeting = Meeting(office, news)
        self._users = UserChanges(office, self._entries, events)

    def declare(self) -> Feature:
        return Feature(
            requests={
                tournaments.TournamentJoin: self._entries.join,
                tournaments.TournamentWithdraw: self._entries.withdraw,
                tournaments.TournamentSuggest: self._meeting.suggest,
                organising.TournamentCreate: self._creation.create,
                organising.TournamentEdit: self._editing.edit,
                organising.TournamentStart: self._controls.start,
                organising.TournamentPause: self._controls.pause,
                organising.TournamentCancel: self._controls.cancel,
                organising.TournamentAnnounce: self._controls.announce,
                organising.TournamentRemove: self._selection.remove,
                organising.TournamentReplace: self._selection.replace,
                organising.TournamentLineup: self._selection.line_up,
                organising.TournamentAnswer: self._challenging.answer,
                organising.TournamentCorrect: self._corrections.correct,
            },
            events=[
                EventHandler("tournaments.message", MessageDue, self._news.pass_on),
                EventHandler("tournaments.banned", UserBanned, self._users.banned),
                EventHandler("tournaments.carried", GuestCarried, self._users.carried),
                EventHandler("tournaments.left_clan", ClanLeft, self._users.left_clan),
                EventHandler("tournaments.clan_closed", ClanClosed, self._users.clan_closed),
                EventHandler("tournaments.restore", TournamentDisturbed, self._users.disturbed),
            ],
            timers=[Timer(EXPIRE, self._expire), Timer(REMIND, self._meeting.remind)],
        )

    async def _expire(self, tournament: str) -> Effect:
        def expire(connection: Connection) -> None:
            roster = self._office.open(connection, tournament)
            if not roster.started and roster.head.starts_at is None:
                cancel(roster)
            # Each pause sets the timer anew, so one that is on has lasted its longest.
            resume(roster)

        return expire
