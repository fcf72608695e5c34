"""Stopping one's slow clocks for some days."""

from typing import Annotated, Literal, NotRequired, TypedDict

from msgspec import Meta

from wyrmhall_protocol.messages import Request


class Holiday(TypedDict):
    """Your budget is `days_a_year`, of which you have `days_left`. You are away `until` then."""

    days_a_year: int
    days_left: int
    until: NotRequired[int]


class GetHoliday(Request, tag="get_holiday"):
    """Ask whether you are on holiday, and how many days you have left."""

    reply = Holiday
    resend = "safe"


class StartHoliday(Request, tag="start_holiday"):
    """Stop your clocks from now, in every game over days that allows it."""

    days: Annotated[int, Meta(ge=1, le=365)]
    reply = Holiday
    resend = "safe"


class EndHoliday(Request, tag="end_holiday"):
    """Come back early. You keep the days that had not begun."""

    reply = Holiday
    resend = "safe"


class HolidayChanged(Holiday):
    """You have started a holiday or come back early, on this socket or another."""

    type: Literal["holiday"]
