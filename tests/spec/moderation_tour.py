"""Moderation's part of the tour through every request and push."""

import httpx

from tests.spec.wire import Wire


def use_moderation(server, admin_token, moderator):
    """`moderator` is a guest's socket, and is registered here."""
    table = moderator.ask("create", game="dragonheart", seats=2)["table"]
    with Wire(server) as reported:
        user = reported.ask("hello")["user"]["id"]
        reported.ask("join", table=table)
        reported.ask("chat", table=table, text="You stink")
        moderator.ask("report", user=user, reason="abuse", table=table, text="Rude")
        moderator.ask("resign", table=table)

    own = moderator.ask("register", name="Warden", password="a long passphrase")["user"]["id"]
    headers = {"Authorization": f"Bearer {admin_token}"}
    with httpx.Client(base_url=server.url, headers=headers, trust_env=False, timeout=120) as http:
        http.post("/api/admin/add-moderator", json={"target": own}).raise_for_status()
        http.post("/api/admin/warn", json={"target": own, "reason": "Hm"}).raise_for_status()
    moderator.hear("moderation")
    (warning,) = moderator.ask("mod_user", user=own)["sanctions"]
    moderator.ask("acknowledge", sanction=warning["id"])

    report = moderator.ask("mod_reports")["reports"][0]["id"]
    moderator.ask("mod_report", report=report)
    moderator.ask("mod_act", action="resolve", target=report)
    for action in ("mute", "ban"):
        moderator.ask("mod_act", action=action, target=user, reason="Rude", duration_ms=60_000)
    for action in ("unmute", "unban"):
        moderator.ask("mod_act", action=action, target=user)
    moderator.ask("mod_search", text="name")
    moderator.ask("mod_user", user=user)
    moderator.ask("mod_tables")
    for about in (None, user):
        moderator.ask("mod_log", user=about)
