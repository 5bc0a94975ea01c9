"""What a server can have done by itself: a post each morning, and seasons that turn over."""
