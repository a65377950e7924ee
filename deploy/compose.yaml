# Two web processes, the workers, PostgreSQL, Redis and nginx. See docs/deploying.md.
name: cmas

x-cmas: &cmas
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    CMAS_URL: ${CMAS_URL:?Set CMAS_URL in deploy/.env, like https://vote.example.org}
    CMAS_EMAIL_URL: ${CMAS_EMAIL_URL:-}
    CMAS_METRICS_TOKEN: ${CMAS_METRICS_TOKEN:-}
    CMAS_TRUSTED_PROXIES: 172.30.80.10
    DATABASE_URL: postgresql://cmas:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in deploy/.env}@postgresql/cmas
    REDIS_URL: redis://redis
  volumes:
    - data:/var/lib/cmas
    - cache:/var/cache/cmas
    - /tmp # Uploads wait here, and may be too large for memory.
  depends_on:
    postgresql:
      condition: service_healthy
    redis:
      condition: service_started
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  init: true
  restart: unless-stopped
  stop_grace_period: 30s

x-web: &web
  <<: *cmas
  command: [serve, --host, 0.0.0.0, --no-workers]

services:
  # The addresses are fixed because nginx looks a name up only as it starts.
  web-1:
    <<: *web
    networks:
      default:
        ipv4_address: 172.30.80.11
  web-2:
    <<: *web
    networks:
      default:
        ipv4_address: 172.30.80.12

  workers:
    <<: *cmas
    command: [work]
    healthcheck:
      disable: true

  nginx:
    image: nginx:stable
    ports: ["80:80", "443:443"]
    volumes:
      - ./nginx/cmas.conf:/etc/nginx/conf.d/default.conf:ro
      - ./nginx/servers-compose.conf:/etc/nginx/cmas-servers.conf:ro
      - ./tls:/etc/nginx/tls:ro
    networks:
      default:
        ipv4_address: 172.30.80.10
    restart: unless-stopped

  postgresql:
    image: postgres:17
    # By default it logs a failed statement and the row concerned, which may be a ballot.
    command: [postgres, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: cmas
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgresql:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=cmas]
      interval: 5s
      retries: 12
    shm_size: 256m
    restart: unless-stopped
    stop_grace_period: 1m

  redis:
    image: redis:8
    command: [redis-server, --save, ""]
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        - subnet: 172.30.80.0/24
          ip_range: 172.30.80.128/25

volumes:
  cache:
  data:
  postgresql:
