import dataclasses

import pytest

from tests.support.push_service import PushService


@pytest.fixture
def service(hall):
    with PushService() as service:
        hall.settings = dataclasses.replace(hall.settings, push_hosts=service.origin)
        yield service
