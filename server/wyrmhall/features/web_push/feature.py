"""Declares Web Push, and answers its requests."""

from wyrmhall.clock import HOUR_MS, Clock
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.features.web_push.alerts import trial_alert
from wyrmhall.features.web_push.courier import Courier
from wyrmhall.features.web_push.deliveries import TIMER, Deliveries
from wyrmhall.features.web_push.services import PushServices
from wyrmhall.features.web_push.subscriptions import Subscription, Subscriptions
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.socket.session import Session
from wyrmhall.ids import hashed
from wyrmhall.settings import Settings
from wyrmhall.store.events import EventHandler
from wyrmhall.store.timers import Timer
from wyrmhall.users.events import UserBanned
from wyrmhall.users.inbox import ItemAdded
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics import web_push as topic

TESTS_PER_HOUR = 20


class WebPushFeature:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        cluster: Cluster,
        services: PushServices,
        subscriptions: Subscriptions,
        courier: Courier,
        deliveries: Deliveries,
    ) -> None:
        self._clock = clock
        self._services = services
        self._subscriptions = subscriptions
        self._courier = courier
        self._deliveries = deliveries
        unit = "test alerts an hour"
        self._tests = RateLimit(cluster, settings, "push_tests", TESTS_PER_HOUR, HOUR_MS, unit)

    def declare(self) -> Feature:
        return Feature(
            requests={
                topic.PushKey: self._key,
                topic.PushSubscribe: self._subscribe,
                topic.PushUnsubscribe: self._unsubscribe,
                topic.PushTest: self._test,
                topic.PushSeen: self._seen,
            },
            events=[
                EventHandler("web_push.plan", ItemAdded, self._deliveries.plan),
                EventHandler("web_push.ban", UserBanned, self._subscriptions.drop_banned),
            ],
            timers=[Timer(TIMER, self._deliveries.attempt)],
        )

    async def _key(self, session: Session, request: topic.PushKey) -> topic.HallKey:
        return {"key": (await self._courier.wire()).public_key}

    async def _subscribe(self, session: Session, request: topic.PushSubscribe) -> None:
        endpoint, keys = request.endpoint, request.keys
        if self._services.destination(endpoint) is None:
            raise Refusal(
                "forbidden", "`endpoint` is at no known push service, nor one in --push-hosts"
            )
        if not (await self._courier.wire()).can_encrypt_for(keys):
            raise Refusal(
                "bad_request", "`keys` must be a P-256 point and a 16-byte secret, in Base64url"
            )
        skip = " ".join(sorted(set(request.skip)))
        user, token_hash = session.me["id"], session.token_hash
        await self._subscriptions.keep(
            Subscription(user, token_hash, endpoint, keys.p256dh, keys.auth, skip)
        )

    async def _unsubscribe(self, session: Session, request: topic.PushUnsubscribe) -> None:
        await self._subscriptions.drop(request.endpoint)

    async def _test(self, session: Session, request: topic.PushTest) -> topic.PushTested:
        own = await self._subscriptions.of(session.me["id"])
        if (to := own.get(hashed(request.endpoint))) is None:
            raise Refusal("not_found", "you have no subscription with that `endpoint`")
        await self._tests.spend(session.me["id"])
        receipt = await self._deliveries.send_now(to, trial_alert(self._clock.now()))
        return {"outcome": receipt.outcome}

    async def _seen(self, session: Session, request: topic.PushSeen) -> None:
        await self._deliveries.note_seen(session.me["id"], request.item)
