"""What each request does."""

from collections.abc import Awaitable, Callable, Mapping
from typing import TYPE_CHECKING, Any

from wyrmhall.gateway.handlers import accounts, hall, tables
from wyrmhall_protocol import requests

if TYPE_CHECKING:
    from wyrmhall.gateway.session import Session

Handler = Callable[["Session", Any], Awaitable[Mapping[str, Any] | None]]

OPEN_TO_STRANGERS = (requests.Hello, requests.Login, requests.Redeem)

HANDLERS: dict[type, Handler] = {
    requests.Hello: accounts.hello,
    requests.Rename: accounts.rename,
    requests.Register: accounts.register,
    requests.Login: accounts.login,
    requests.Logout: accounts.logout,
    requests.ChangePassword: accounts.change_password,
    requests.DeleteAccount: accounts.delete_account,
    requests.TransferCode: accounts.transfer_code,
    requests.Redeem: accounts.redeem,
    requests.BotToken: accounts.bot_token,
    requests.RevokeBot: accounts.revoke_bot,
    requests.ListBots: accounts.list_bots,
    requests.Create: tables.create,
    requests.Join: tables.join,
    requests.Rematch: tables.rematch,
    requests.Watch: tables.watch,
    requests.Unwatch: tables.unwatch,
    requests.Move: tables.act,
    requests.Undo: tables.act,
    requests.Ready: tables.act,
    requests.AddBot: tables.act,
    requests.Kick: tables.act,
    requests.Pause: tables.act,
    requests.Reclaim: tables.act,
    requests.Resign: tables.act,
    requests.Hint: tables.hint,
    requests.HandOver: tables.hand_over,
    requests.Chat: hall.chat,
    requests.Mute: hall.mute,
    requests.Queue: hall.queue,
    requests.Unqueue: hall.unqueue,
    requests.Online: hall.online,
    requests.Lobby: hall.lobby,
    requests.Tv: hall.tv,
}
