# The full image has the C compiler for the search kernel; only the finished environment is kept.
FROM python:3.13 AS build
WORKDIR /source
RUN python -m venv /opt/twentynine
COPY . .
RUN /opt/twentynine/bin/pip install --no-cache-dir --constraint requirements.txt .

FROM python:3.13-slim
RUN useradd --uid 1000 twentynine && install -d -o twentynine /var/lib/twentynine
COPY --from=build /opt/twentynine /opt/twentynine
ENV PATH=/opt/twentynine/bin:$PATH DATABASE_PATH=/var/lib/twentynine/twentynine.db HEALTH_PORT=8029
# By this the bot knows that it must not keep its database outside a volume.
ENV TWENTYNINE_IMAGE=1
USER twentynine
# Mount a volume here, or set DATABASE_URL.
WORKDIR /var/lib/twentynine
# no_proxy keeps the request in the container. An answer of 503 raises, and so fails the check.
HEALTHCHECK --interval=1m --start-period=2m CMD no_proxy='*' python -c \
    "import urllib.request; urllib.request.urlopen('http://127.0.0.1:$HEALTH_PORT/healthz', timeout=5)"
CMD ["twentynine", "run"]
