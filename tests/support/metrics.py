"""Readings of a server's `/metrics`."""

import itertools
import urllib.request

from prometheus_client.parser import text_string_to_metric_families

from tests.support.servers import wait_until
from tests.support.wire import PATIENCE

_scrapes = itertools.count(1)


def metric(server, name, **labels):
    """The value of the sample `wyrmhall_<name>` with these labels, which must exist."""
    return metrics(server, name, **labels)[0]


def metrics(server, *names, **labels):
    """Several values, from one scrape."""
    # Where 127.0.0.1 is a trusted proxy, a new address keeps the scrape out of a test's limits.
    headers = {"X-Forwarded-For": f"2001:db8:0:{next(_scrapes) % 0x10000:x}::1"}
    request = urllib.request.Request(f"{server.url}/metrics", headers=headers)
    with urllib.request.urlopen(request, timeout=PATIENCE) as response:
        families = text_string_to_metric_families(response.read().decode())
    values = {s.name: s.value for each in families for s in each.samples if s.labels == labels}
    return [values[f"wyrmhall_{name}"] for name in names]


def wait_for_metric(server, name, value):
    wait_until(lambda: metric(server, name) == value, f"{name} to be {value}")
