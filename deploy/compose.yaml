# The bot with PostgreSQL. Put DISCORD_TOKEN and POSTGRES_PASSWORD in .env, and run this from the repository's root:
#
#     docker compose --env-file .env -f deploy/compose.yaml up -d --build
name: twentynine

services:
  bot:
    build: ..
    restart: unless-stopped
    env_file: ../.env
    environment:
      DATABASE_URL: postgresql://twentynine@database/twentynine
      PGPASSWORD: ${POSTGRES_PASSWORD}  # apart from the URL, so that no character needs escaping
    depends_on:
      database:
        condition: service_healthy
    volumes:
      - bot:/var/lib/twentynine  # for backups, and for a SQLite file that is to be moved

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: twentynine
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    healthcheck:
      # Over TCP, since the first start runs a temporary server that answers on the socket alone.
      test: pg_isready --host 127.0.0.1 --username twentynine
      interval: 5s
      retries: 12
    volumes:
      - database:/var/lib/postgresql/data

volumes:
  bot:
  database:
