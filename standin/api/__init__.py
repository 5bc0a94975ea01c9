"""The web API. `door` is what every request passes; `application`, `channels` and `webhooks` hold the routes."""
