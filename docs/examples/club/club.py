"""A club's own site, whose members play in a hall without leaving it. See docs/embedding.md.

It keeps everything in memory, and a member logs in with a click. A real site has its own accounts.
"""

import argparse
import secrets
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from wyrmhall_client import WyrmhallError
from wyrmhall_client.site import BadWebhook, Site, sign_jwt, verify_webhook

GAME = "dragonheart"
MEMBERS = {"ada": "Ada", "bo": "Bo"}


class Club:
    def __init__(self, hall: str, keys: Path) -> None:
        self.hall = hall.rstrip("/")
        self.jwt_key = (keys / "jwt.key").read_text()
        self.webhook_key = (keys / "webhook.key").read_text()
        self.site = Site(hall, (keys / "api.key").read_text())
        self.sessions: dict[str, str] = {}
        self.table: str | None = None
        self.results: dict[str, str] = {}
        """By table, so that a webhook which arrives twice counts once."""
        self.next_key = secrets.token_hex()

    def member(self, request: Request) -> str | None:
        return self.sessions.get(request.cookies.get("club", ""))

    async def page(self, request: Request) -> Response:
        return FileResponse(Path(__file__).with_name("club.html"))

    async def state(self, request: Request) -> Response:
        state = {
            "hall": self.hall,
            "members": MEMBERS,
            "member": self.member(request),
            "table": self.table,
            "playing": self.table is not None and self.table not in self.results,
            "results": list(self.results.values()),
        }
        return JSONResponse(state)

    async def log_in(self, request: Request) -> Response:
        if (member := request.path_params["member"]) not in MEMBERS:
            raise HTTPException(404, "There is no such member.")
        session = secrets.token_urlsafe()
        self.sessions[session] = member
        response = Response(status_code=204)
        response.set_cookie("club", session, httponly=True, samesite="strict")
        return response

    async def log_out(self, request: Request) -> Response:
        self.sessions.pop(request.cookies.get("club", ""), None)
        return Response(status_code=204)

    async def jwt(self, request: Request) -> Response:
        """Tell the hall who is logged in here. Null makes the visitor a spectator."""
        jwt = None
        if member := self.member(request):
            name = MEMBERS[member]
            jwt = sign_jwt(self.jwt_key, issuer="club", audience="hall", sub=member, name=name)
        return JSONResponse({"jwt": jwt})

    async def open_table(self, request: Request) -> Response:
        if self.member(request) is None:
            raise HTTPException(401, "Log in first.")
        seats = [{"sub": member, "name": name} for member, name in MEMBERS.items()]
        try:
            # With one key, two members who ask at once get the same table.
            self.table = (await self.site.open_table(GAME, seats, key=self.next_key))["id"]
        except WyrmhallError as error:
            raise HTTPException(502, f"The hall opened no table: {error}") from None
        return Response(status_code=204)

    async def webhook(self, request: Request) -> Response:
        """Only this is proof of a result. A browser can say what it likes."""
        try:
            table = verify_webhook(self.webhook_key, request.headers, await request.body())["data"]
        except BadWebhook as error:
            raise HTTPException(400, str(error)) from None
        winners = [table["seats"][seat]["name"] for seat in table["result"]["winners"]]
        outcome = f"{winners[0]} won." if len(winners) == 1 else "It was a draw."
        self.results[table["id"]] = outcome if table["status"] == "finished" else "Called off."
        if table["id"] == self.table:
            self.next_key = f"after {self.table}"
        return Response(status_code=204)

    def app(self) -> Starlette:
        return Starlette(
            routes=[
                Route("/", self.page),
                Route("/state", self.state),
                Route("/login/{member}", self.log_in, methods=["POST"]),
                Route("/logout", self.log_out, methods=["POST"]),
                Route("/jwt", self.jwt, methods=["POST"]),
                Route("/table", self.open_table, methods=["POST"]),
                Route("/webhook", self.webhook, methods=["POST"]),
            ]
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Run the club's site on this computer.")
    parser.add_argument("--hall", default="http://127.0.0.1:8000", help="the hall's origin")
    parser.add_argument("--port", type=int, default=9000)
    parser.add_argument("--keys", type=Path, default=Path(), help="the folder of the three keys")
    given = parser.parse_args()
    uvicorn.run(Club(given.hall, given.keys).app(), port=given.port, access_log=False)
