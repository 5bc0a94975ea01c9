"""A simulated Discord on loopback sockets, for the tests and benchmarks. It is not in the wheel.

It follows Discord's documentation, and knows nothing of the bot's code. It has never been compared with the real one.
"""

from standin.api.limits import Limits
from standin.members import Member
from standin.party import Party
from standin.payloads import TOKEN
from standin.process import BotProcess
from standin.service import SimulatedDiscord
from standin.waiting import until

__all__ = ["TOKEN", "BotProcess", "Limits", "Member", "Party", "SimulatedDiscord", "until"]
