"""The expert: a policy learned by self-play, sharpened by search over deals that fit its view. See docs/expert.md."""

from bot.ai.expert.player import chances, choose

__all__ = ["chances", "choose"]
