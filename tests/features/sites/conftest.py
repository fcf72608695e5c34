import pytest

from tests.features.sites.kit import ADMIN_TOKEN, configure, jwt_settings


@pytest.fixture
def hall(hall, tmp_path):
    configure(hall, admin_token=ADMIN_TOKEN, **jwt_settings(tmp_path))
    return hall
