"""A visitor's connection, which a test can cut and mend."""

from playwright.async_api import expect


class Line:
    def __init__(self, page):
        self._page = page
        self._ends = ()
        self._is_cut = False

    @classmethod
    async def to(cls, visitor):
        """Call it before the visitor opens a page."""
        line = cls(visitor.page)
        await visitor.page.route_web_socket("**/ws", line._carry)
        return line

    async def cut(self):
        self._is_cut = True
        for end in self._ends:
            await end.close(code=3000)
        await expect(self._page.get_by_text("The connection is lost")).to_be_visible()

    async def mend(self):
        self._is_cut = False
        await self._page.evaluate("dispatchEvent(new Event('online'))")

    async def _carry(self, socket):
        if self._is_cut:
            await socket.close(code=3000)
        else:
            self._ends = (socket, socket.connect_to_server())
