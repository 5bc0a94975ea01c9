"""What a server and a player choose."""
