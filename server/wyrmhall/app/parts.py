"""What the features are built from."""

from dataclasses import dataclass

from wyrmhall.core import Core
from wyrmhall.features.accounts.feature import AccountsFeature
from wyrmhall.features.moderation.feature import ModerationFeature
from wyrmhall.features.ratings.feature import RatingsFeature
from wyrmhall.gateway.viewers.casts import Casts
from wyrmhall.tables.listings import Listings
from wyrmhall.tables.opener import TableOpener
from wyrmhall.tables.quota import TableQuota
from wyrmhall.users.directory import UserDirectory
from wyrmhall.users.inbox import Inbox


@dataclass(frozen=True, slots=True)
class Parts:
    core: Core
    users: UserDirectory
    listings: Listings
    opener: TableOpener
    quota: TableQuota
    inbox: Inbox
    accounts: AccountsFeature
    ratings: RatingsFeature
    moderation: ModerationFeature
    casts: Casts
