# `docker compose up`, then open the link that `web` prints. After an update, add `--build`.
# Every KAVRA_* variable here is optional, and may be set in a .env file beside this one.

x-app-build: &app-build
  context: .
  args:
    PYTHON_IMAGE: ${KAVRA_PYTHON_IMAGE:-python:3.13-slim-trixie}

x-app-environment: &app-environment
  KAVRA_URL:
  KAVRA_SECRET_KEY_FILE: /run/kavra/secret_key
  KAVRA_DATABASE_URL_FILE: /run/kavra/database_url
  KAVRA_BROKER_URL_FILE: /run/kavra/broker_url
  KAVRA_SANDBOX: docker
  KAVRA_SANDBOX_IMAGE: &sandbox-image ${KAVRA_SANDBOX_IMAGE:-kavra-sandbox:2}
  KAVRA_SLOTS:
  KAVRA_LIBRARY_MB:
  KAVRA_GUESTS:
  KAVRA_SIGNUP:
  KAVRA_ACCOUNT_MB:
  KAVRA_UNENROLLED_MB:
  KAVRA_ALL_GUESTS_MB:
  KAVRA_METRICS_TOKEN:
  KAVRA_EMAIL_URL:
  KAVRA_EMAIL_FROM:

x-long-running: &long-running
  restart: unless-stopped
  # Docker's default keeps logs until the disk is full.
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "5" }

services:
  web:
    <<: *long-running
    build: *app-build
    # A shell supplies this default because Compose 1 cannot nest one variable in another.
    command:
      - sh
      - -c
      - >-
        export KAVRA_URL="$${KAVRA_URL:-http://127.0.0.1:${KAVRA_PORT:-8000}}";
        exec kavra serve --host 0.0.0.0 --port 8000
    init: true
    environment:
      <<: *app-environment
      KAVRA_OIDC_ISSUER:
      KAVRA_OIDC_CLIENT_ID:
      KAVRA_OIDC_CLIENT_SECRET:
      KAVRA_OIDC_NAME:
      KAVRA_OIDC_AUTH_METHOD:
    ports:
      - ${KAVRA_ADDRESS:-127.0.0.1}:${KAVRA_PORT:-8000}:8000
    volumes:
      - app-secrets:/run/kavra:ro
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
    healthcheck:
      # http.client, since urllib would send this through a proxy that Docker has configured.
      test:
        - CMD
        - python3
        - -c
        - |
          from http.client import HTTPConnection
          web = HTTPConnection("127.0.0.1", 8000)
          web.request("GET", "/healthz")
          response = web.getresponse()
          print(response.read().decode())
          raise SystemExit(response.status != 200)
      interval: 10s
      timeout: 10s
      start_period: 2m

  # It must not wait for web, which is healthy only once a worker is.
  worker:
    <<: *long-running
    build: *app-build
    # The same default as web's, since the worker puts links into mail too.
    command:
      - sh
      - -c
      - >-
        export KAVRA_URL="$${KAVRA_URL:-http://127.0.0.1:${KAVRA_PORT:-8000}}";
        exec kavra worker
    init: true
    # The socket's group differs from host to host, and whoever holds the socket is root anyway.
    user: root
    # SELinux keeps a confined container from the socket, whatever the socket's own label.
    security_opt: ["label:disable"]
    environment: *app-environment
    volumes:
      - app-secrets:/run/kavra:ro
      - ${KAVRA_DOCKER_SOCKET:-/var/run/docker.sock}:/var/run/docker.sock
    stop_grace_period: 30s
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
      sandbox: { condition: service_completed_successfully }
    healthcheck:
      test: [CMD, kavra, worker, --check]
      interval: 15s
      timeout: 15s
      start_period: 2m

  postgres:
    <<: *long-running
    # From 18 on, the official image keeps its data in another folder.
    image: ${KAVRA_POSTGRES_IMAGE:-postgres:17}
    environment:
      POSTGRES_USER: kavra
      POSTGRES_DB: kavra
      POSTGRES_PASSWORD_FILE: /run/kavra/password
    volumes:
      - postgres-data:/var/lib/postgresql/data
      - postgres-secrets:/run/kavra:ro
    shm_size: 256m
    stop_grace_period: 1m
    depends_on:
      secrets: { condition: service_completed_successfully }
    healthcheck:
      # Over TCP: the Unix socket also answers while the database is still being made.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=kavra]
      interval: 3s
      timeout: 5s
      retries: 10
      start_period: 1m

  redis:
    <<: *long-running
    image: ${KAVRA_REDIS_IMAGE:-redis:8}
    command: [redis-server, /run/kavra/redis.conf]
    volumes:
      - redis-data:/data
      - redis-secrets:/run/kavra:ro
    depends_on:
      secrets: { condition: service_completed_successfully }
    healthcheck:
      test:
        - CMD-SHELL
        - REDISCLI_AUTH=$$(awk '/^requirepass/ {print $$2}' /run/kavra/redis.conf) redis-cli ping | grep PONG
      interval: 3s
      timeout: 5s
      retries: 10

  # Runs once at each start, and exits. It stops the start if a name in .env is misspelt.
  secrets:
    build: *app-build
    command: [python3, /opt/kavra/make_secrets.py, /secrets, /project]
    user: root
    network_mode: none
    # Lets it read this folder under SELinux, without relabelling anybody's files.
    security_opt: ["label:disable"]
    volumes:
      # The folder and not .env itself, which Docker would create as a folder if it is missing.
      - .:/project:ro
      - app-secrets:/secrets/app
      - postgres-secrets:/secrets/postgres
      - redis-secrets:/secrets/redis

  # Only here to get the image built. The worker starts the real sandboxes.
  sandbox:
    image: *sandbox-image
    pull_policy: never
    build:
      context: sandbox
      args:
        PYTHON_IMAGE: ${KAVRA_PYTHON_IMAGE:-python:3.13-slim-trixie}
    command: [python3, -c, "import numpy, pyseccomp"]
    network_mode: none

volumes:
  postgres-data:
  redis-data:
  app-secrets:
  postgres-secrets:
  redis-secrets:
