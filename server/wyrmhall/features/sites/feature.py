"""Declares what a site uses."""

from wyrmhall.clock import HOUR_MS
from wyrmhall.features.sites.api_keys import ApiKeys
from wyrmhall.features.sites.routes import SiteRoutes
from wyrmhall.features.sites.sign_in import SiteSignIn
from wyrmhall.features.sites.webhooks import TIMER, Webhooks
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.http.admin import AdminRoute
from wyrmhall.store.events import EventHandler
from wyrmhall.store.timers import RepeatingTimer, Timer
from wyrmhall.tables.events import TableClosed
from wyrmhall_protocol.topics import sites
from wyrmhall_protocol.topics.accounts import Hello


def declare(sign_in: SiteSignIn, keys: ApiKeys, routes: SiteRoutes, webhooks: Webhooks) -> Feature:
    return Feature(
        guards=[(Hello, sign_in.guard)],
        routes={
            sites.OPEN_SITE_TABLE: routes.open,
            sites.GET_SITE_TABLE: routes.read,
            sites.CANCEL_SITE_TABLE: routes.cancel,
        },
        admin_routes={
            AdminRoute("GET", "keys"): keys.list_all,
            AdminRoute("POST", "add-key"): keys.add,
            AdminRoute("POST", "revoke-key"): keys.revoke,
            AdminRoute("GET", "webhooks"): webhooks.list_undelivered,
            AdminRoute("POST", "resend-webhook"): webhooks.resend,
        },
        events=[EventHandler("sites.plan_webhooks", TableClosed, webhooks.plan, webhooks.may_want)],
        timers=[
            Timer(TIMER, webhooks.attempt),
            RepeatingTimer("sites.forget_webhooks", HOUR_MS, webhooks.forget_old),
        ],
        capabilities=["jwt"] if sign_in.user_of else [],
    )
