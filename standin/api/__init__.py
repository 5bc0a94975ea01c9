"""The web API. `pipeline` is what every request passes; `application`, `channels` and `webhooks` hold the routes."""
