"""What the bot does, one folder for each feature: its use cases, its queries and its timers.

A use case takes a `Caller` and what they ask for, owns its transaction, and gives a value or raises `Refusal`.
"""
