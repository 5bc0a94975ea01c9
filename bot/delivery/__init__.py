"""Keeping Discord's messages equal to screens. It decides nothing about a game, and never fails a move."""

from bot.delivery.delivery import Delivery
from bot.delivery.managed import ManagedMessage
from bot.delivery.places import Places
from bot.delivery.private_message import PrivateMessage
from bot.delivery.reply import Reply
from bot.delivery.sender import Sender

__all__ = ["Delivery", "ManagedMessage", "Places", "PrivateMessage", "Reply", "Sender"]
