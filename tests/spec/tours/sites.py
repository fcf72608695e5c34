import tempfile
from contextlib import contextmanager
from pathlib import Path

import httpx

from tests.features.sites.kit import AUDIENCE, ISSUER, SECRET, jwt_settings
from tests.spec.documents import check_response, validator
from tests.support.servers import wait_until
from tests.support.webhook_receiver import Receiver
from wyrmhall_client.site import sign_jwt
from wyrmhall_protocol.topics.sites import CANCEL_SITE_TABLE, GET_SITE_TABLE, OPEN_SITE_TABLE

_running = []


@contextmanager
def services():
    with Receiver() as receiver, tempfile.TemporaryDirectory() as folder:
        _running.append(receiver)
        try:
            yield jwt_settings(Path(folder)) | receiver.settings(Path(folder))
        finally:
            _running.pop()


def use(server, dial):
    receiver = _running[-1]
    for name in ("Site Ada", "Site Adeline"):
        jwt = sign_jwt(SECRET, issuer=ISSUER, audience=AUDIENCE, sub="tourist", name=name)
        dial().ask("hello", jwt=jwt)
    with httpx.Client(base_url=server.url, timeout=120, trust_env=False) as http:

        def admin(route, target=None):
            headers = {"Authorization": f"Bearer {server.env['WYRMHALL_ADMIN_TOKEN']}"}
            method, body = ("POST", {"target": target}) if target else ("GET", None)
            response = http.request(method, f"/api/admin/{route}", json=body, headers=headers)
            return response.raise_for_status().json()

        def call(route, status=200, table="", body=None):
            response = http.request(route.method, route.path.format(table=table), json=body)
            assert response.status_code == status
            check_response(route.path, response)
            return response.json()

        http.headers["Authorization"] = f"Bearer {admin('add-key', 'tour')['key']}"
        seats = [{"sub": "tourist"}, {"bot": "easy"}]
        body = {"game": "dragonheart", "seats": seats, "key": "k", "reference": "r"}
        table = call(OPEN_SITE_TABLE, body=body)["id"]
        receiver.status = 500
        call(CANCEL_SITE_TABLE, table=table)
        call(GET_SITE_TABLE, table=table)
        call(GET_SITE_TABLE, 404, "missing")
        data = receiver.wait_for().json["data"]
        validator("openapi.json", "#/components/schemas/SiteTable").validate(data)
        wait_until(lambda: admin("webhooks")["webhooks"][0]["failure"], "the failure")
        receiver.status = 200
        admin("resend-webhook", table)
        receiver.wait_for(2)
        admin("keys")
        admin("revoke-key", "tour")
