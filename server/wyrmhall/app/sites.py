"""Builds what a site uses: signing its users in, its API and its webhooks."""

from collections.abc import Callable

from wyrmhall.app.parts import Parts
from wyrmhall.core import Core
from wyrmhall.features.sites import schema as schema
from wyrmhall.features.sites.sign_in import SiteSignIn
from wyrmhall.gateway.feature import Feature
from wyrmhall.users.site_users import SiteUser
from wyrmhall_protocol.topics.accounts import Hello


def build(parts: Parts) -> list[Feature]:
    sign_in = SiteSignIn(_jwt_check(parts.core), parts.accounts.greet_site_user)
    return [Feature(guards=[(Hello, sign_in.guard)])]


def _jwt_check(core: Core) -> Callable[[str], SiteUser] | None:
    if not core.settings.jwt_key_file:
        return None
    # Only a hall that has a site pays for this import.
    from wyrmhall.features.sites.jwts import JwtChecker

    return JwtChecker(core.settings, core.clock).user_of
