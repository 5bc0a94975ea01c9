"""The link to Discord: its limits, its errors and its outages. It knows nothing of tables or screens."""
