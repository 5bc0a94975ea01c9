"""Making Discord show the present state. It can always be run again, and never fails a move."""

from bot.ui.delivery.display import Display
from bot.ui.delivery.front_door import Delivery

__all__ = ["Delivery", "Display"]
