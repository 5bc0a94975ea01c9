"""The web API's refusals."""

from enum import Enum


class Code(Enum):
    """An HTTP status, and the code in the body."""

    UNAUTHORIZED = 401, 0
    NOT_FOUND = 404, 0
    SERVICE_UNAVAILABLE = 503, 0
    UNKNOWN_CHANNEL = 404, 10003
    UNKNOWN_GUILD = 404, 10004
    UNKNOWN_MEMBER = 404, 10007
    UNKNOWN_MESSAGE = 404, 10008
    UNKNOWN_EMOJI = 404, 10014
    UNKNOWN_WEBHOOK = 404, 10015
    UNKNOWN_INTERACTION = 404, 10062
    ALREADY_ACKNOWLEDGED = 400, 40060
    TOO_MANY_FOLLOW_UPS = 400, 40094
    MISSING_ACCESS = 403, 50001
    CANNOT_MESSAGE_USER = 403, 50007
    MISSING_PERMISSIONS = 403, 50013
    WRONG_CHANNEL_TYPE = 400, 50024
    INVALID_WEBHOOK_TOKEN = 401, 50027
    INVALID_FORM_BODY = 400, 50035
    THREAD_IS_ARCHIVED = 400, 50083
    ENTRY_POINT_LEFT_OUT = 400, 50240
    THREAD_IS_LOCKED = 403, 160005
    UPLOADS_LIMITED = 403, 400001


class Refused(Exception):
    """Raised by a route, and sent as Discord's JSON error."""

    def __init__(self, code: Code, detail: str = "") -> None:
        super().__init__(detail or code.name.replace("_", " ").title())
        self.status, self.code = code.value
