"""Clients of the in-process hall who come from an address of the test's choosing."""

from ipaddress import ip_address


async def dial_from(hall, address, node=None, *, hello=True, **fields):
    wire = await hall.dial(node, hello=False)
    wire.socket._server._session.address = ip_address(address)
    return await wire.hello(**fields) if hello else wire
