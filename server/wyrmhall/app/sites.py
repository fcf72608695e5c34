"""Builds what a site uses. Only a hall that has one pays for importing PyJWT and httpx."""

from collections.abc import Callable

from wyrmhall.app.parts import Parts
from wyrmhall.core import Core
from wyrmhall.features.sites.api_keys import ApiKeys
from wyrmhall.features.sites.feature import declare
from wyrmhall.features.sites.opening import Opening
from wyrmhall.features.sites.routes import SiteRoutes
from wyrmhall.features.sites.sign_in import SiteSignIn
from wyrmhall.features.sites.webhooks import Receivers, Webhooks
from wyrmhall.gateway.feature import Feature
from wyrmhall.users.site_users import SiteUser


def build(parts: Parts) -> list[Feature]:
    core = parts.core
    sign_in = SiteSignIn(_jwt_check(core), parts.accounts.greet_site_user)
    keys = ApiKeys(core.settings, core.clock, core.store, core.cluster)
    opening = Opening(core.store, parts.opener, parts.quota, parts.accounts.site_account)
    routes = SiteRoutes(core.store, core.router, keys, opening)
    webhooks = Webhooks(core.clock, core.background, core.store, core.timers, _receivers(core))
    return [declare(sign_in, keys, routes, webhooks)]


def _jwt_check(core: Core) -> Callable[[str], SiteUser] | None:
    if not core.settings.jwt_key_file:
        return None
    from wyrmhall.features.sites.jwts import JwtChecker

    return JwtChecker(core.settings, core.clock).user_of


def _receivers(core: Core) -> Receivers | None:
    if not core.settings.webhook_urls:
        return None
    from wyrmhall.features.sites.receivers import HttpReceivers

    return HttpReceivers(core.settings, core.clock)
