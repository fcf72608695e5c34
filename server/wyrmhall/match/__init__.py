"""A match and its rules of order. All of it is pure: no I/O, no clock and no asyncio."""
