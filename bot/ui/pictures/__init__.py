"""Pictures of the game. Each is a pure function of its arguments, holds no translated word, and is safe in a thread."""

from bot.ui.pictures.cards import draw_emoji
from bot.ui.pictures.chart import draw_chart
from bot.ui.pictures.hands import draw_hands, draw_open_trick
from bot.ui.pictures.own_hand import draw_hand
from bot.ui.pictures.podium import Placing, draw_podium
from bot.ui.pictures.result import draw_result
from bot.ui.pictures.scene import Nameplate, Picture, Scene
from bot.ui.pictures.seats import shortest_name
from bot.ui.pictures.table import draw_table

__all__ = [
    "Nameplate",
    "Picture",
    "Placing",
    "Scene",
    "draw_chart",
    "draw_emoji",
    "draw_hand",
    "draw_hands",
    "draw_open_trick",
    "draw_podium",
    "draw_result",
    "draw_table",
    "shortest_name",
]
