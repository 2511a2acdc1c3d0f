# Set POSTGRES_PASSWORD in .env, then: docker compose up --build
# For a GPU worker, also set SAYSO_WORKER_TOKEN and SAYSO_GUARD_URL=http://worker:3100, and add --profile gpu.
services:
  sayso:
    build: { context: ., target: server }
    restart: unless-stopped
    stop_grace_period: 20s
    ports: ["127.0.0.1:3000:3000"]
    environment:
      DATABASE_URL: postgresql://sayso@postgres/sayso
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
      SAYSO_PUBLIC_URL: ${SAYSO_PUBLIC_URL:-http://127.0.0.1:3000}
      SAYSO_GUARD_URL: ${SAYSO_GUARD_URL:-}
      SAYSO_WORKER_TOKEN: ${SAYSO_WORKER_TOKEN:-}
      SAYSO_ENCRYPTION_KEY: ${SAYSO_ENCRYPTION_KEY:-}
    volumes: ["models:/models"]
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: sayso
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "sayso"]
      interval: 2s
      retries: 30

  worker:
    profiles: [gpu]
    build: { context: ., target: gpu-worker }
    restart: unless-stopped
    environment:
      SAYSO_WORKER_TOKEN: ${SAYSO_WORKER_TOKEN:-}
    volumes: ["worker-models:/models"]
    deploy:
      resources:
        reservations:
          devices: [{ driver: nvidia, count: 1, capabilities: [gpu] }]

volumes:
  models:
  postgres:
  worker-models:
