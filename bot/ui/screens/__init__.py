"""What each message shows. Every screen is a pure function, in the language being spoken."""
