# docker compose -f deploy/compose.yaml up --build, then open http://127.0.0.1:8080
# Add --profile metrics for Prometheus on http://127.0.0.1:9090.
name: noughts

x-server: &server
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  environment:
    NOUGHTS_REDIS: redis://redis
    NOUGHTS_TRUSTED_PROXIES: 172.29.83.10
    NOUGHTS_PUBLIC_URL: ${NOUGHTS_PUBLIC_URL:-}
    NOUGHTS_LOG_FORMAT: json
  depends_on:
    redis:
      condition: service_healthy

services:
  nginx:
    image: nginx:1.28-alpine
    restart: unless-stopped
    ports: ["${LISTEN:-127.0.0.1:8080}:8080"]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]
    depends_on: [noughts-1, noughts-2]
    networks:
      default:
        ipv4_address: 172.29.83.10

  # Fixed addresses, because nginx looks its upstreams up only when it starts.
  noughts-1:
    <<: *server
    networks:
      default:
        ipv4_address: 172.29.83.11
  noughts-2:
    <<: *server
    networks:
      default:
        ipv4_address: 172.29.83.12

  redis:
    image: redis:8-alpine
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --save, ""]
    volumes: ["games:/data"]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 2s

  prometheus:
    image: prom/prometheus:v3.5.0
    profiles: [metrics]
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./alerts.yml:/etc/prometheus/alerts.yml:ro

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.83.0/24
          ip_range: 172.29.83.128/25

volumes:
  games:
