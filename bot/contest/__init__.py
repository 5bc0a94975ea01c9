"""The protocol of the Bhoos Smartbots 2023 contest, both ways: asking a program for its move, and being asked."""
