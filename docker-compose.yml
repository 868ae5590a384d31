name: pathboard

x-settings: &settings
  DATABASE_URL: postgres://pathboard@postgres:5432/pathboard
  # The password is not in the URL, where characters such as / and # would need escaping.
  PGPASSWORD: ${POSTGRES_PASSWORD:-pathboard}
  REDIS_URL: redis://redis:6379

x-pathboard: &pathboard
  build: .
  init: true
  restart: unless-stopped
  healthcheck:
    # The command is the image's own, which asks /readyz.
    interval: 5s
    retries: 6
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy

services:
  api:
    <<: *pathboard
    command: ["api"]
    environment:
      <<: *settings
      API_KEYS: ${API_KEYS:-}
      CORS_ORIGINS: ${CORS_ORIGINS:-}
      # Inside its container the API listens on every address, so it checks Host only if this is set.
      ALLOWED_HOSTS: ${ALLOWED_HOSTS:-api}
    ports:
      - 127.0.0.1:${PORT:-${LISTEN_PORT:-8080}}:8080

  # docker compose up --scale worker=4
  worker:
    <<: *pathboard
    command: ["worker"]
    environment:
      <<: *settings
      METRICS_PORT: "9090"

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: pathboard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-pathboard}
    volumes:
      - boards:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets up a new volume listens only on its socket.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "pathboard"]
      interval: 2s
      retries: 30

  # It needs no volume: a job only wakes a worker.
  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", "", "--maxmemory-policy", "noeviction"]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 2s
      retries: 30

volumes:
  boards:
