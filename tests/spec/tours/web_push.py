from contextlib import contextmanager

from tests.support.push_service import PushService

_running = []


@contextmanager
def services():
    with PushService() as service:
        _running.append(service)
        try:
            yield {"push_hosts": service.origin}
        finally:
            _running.pop()


def use(server, dial):
    ada, device = dial(), _running[-1].device()
    ada.ask("hello")
    key = ada.ask("push_key")["key"]
    ada.ask("push_subscribe", **device.subscription, skip=["game_over"])
    assert ada.ask("push_test", endpoint=device.endpoint)["outcome"] == "sent"
    assert device.pushes[0].key == key
    ada.ask("push_seen", item="gone")
    ada.ask("push_unsubscribe", endpoint=device.endpoint)


async def use_the_sdk(connect):
    ada, device = await connect(), _running[-1].device()
    await ada.alerts.subscribe(device.endpoint, **device.keys, skip=["game_over"])
    assert await ada.alerts.test(device.endpoint) == "sent"
    assert await ada.alerts.key() == device.pushes[0].key
    await ada.alerts.seen("gone")
    await ada.alerts.unsubscribe(device.endpoint)


async def repeat(twice, dial):
    ada, device = await dial(), _running[-1].device()
    await twice.same(ada, "push_key")
    await twice.same(ada, "push_subscribe", **device.subscription)
    await twice.same(ada, "push_seen", item="gone")
    await twice.same(ada, "push_unsubscribe", endpoint=device.endpoint)
