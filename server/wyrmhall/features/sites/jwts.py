"""Checks a JWT that the site has signed."""

from typing import Any

import jwt
import msgspec

from wyrmhall.clock import Clock
from wyrmhall.features.sites.key_files import jwt_keys
from wyrmhall.settings import Settings
from wyrmhall.users.site_users import SiteUser, checked_sub
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.sites import Sub

SKEW_MS = 60_000
"""How far the site's clock may be ahead of the hall's."""


class _Claims(msgspec.Struct):
    sub: Sub
    exp: float
    nbf: float = 0
    name: str | None = None


class JwtChecker:
    def __init__(self, settings: Settings, clock: Clock) -> None:
        self._settings = settings
        self._clock = clock
        self._keys = jwt_keys(settings.jwt_key_file)

    def user_of(self, token: str) -> SiteUser:
        try:
            claims = msgspec.convert(self._verified(token.strip()), _Claims)
            sub = checked_sub(claims.sub)
        except (jwt.InvalidTokenError, msgspec.ValidationError, UnicodeError) as error:
            raise _refused(ascii(str(error))[1:-1]) from None
        except Refusal as refusal:
            raise _refused(refusal.message) from None
        now, life_ms = self._clock.now(), self._settings.jwt_life_ms
        # Each says what must hold, so that NaN fails it.
        if not claims.exp * 1000 > now:
            raise _refused("it has expired")
        if not claims.exp * 1000 <= now + life_ms + SKEW_MS:
            raise _refused(f"its `exp` must be in seconds, and at most {life_ms // 1000} s ahead")
        if not claims.nbf * 1000 <= now + SKEW_MS:
            raise _refused("its `nbf` has not come yet")
        return SiteUser(sub, claims.name)

    def _verified(self, token: str) -> dict[str, Any]:
        for algorithm, key in self._keys:
            try:
                return jwt.decode(
                    token,
                    key,
                    algorithms=[algorithm],
                    issuer=self._settings.jwt_issuer,
                    audience=self._settings.jwt_audience,
                    # PyJWT would read the system's time, and not the hall's clock.
                    options={"verify_exp": False, "verify_nbf": False, "verify_iat": False},
                )
            except (jwt.InvalidSignatureError, jwt.InvalidAlgorithmError):
                continue
        algorithms = " or ".join(sorted({key.algorithm for key in self._keys}))
        raise _refused(f"it is not signed with the hall's key, by {algorithms}")


def _refused(why: str) -> Refusal:
    return Refusal("unauthorized", f"the JWT is refused: {why}")
