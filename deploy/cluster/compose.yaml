# Two nodes, Redis, PostgreSQL and nginx. It needs a .env file and tls/; see docs/deploy.md.
#
# The project's name is part of its volumes' names. It has no default, because another name would
# start an empty hall.
name: "${HALL_PROJECT:?add HALL_PROJECT=wyrmhall to .env to keep a hall that release 0.1.0 deployed, or HALL_PROJECT=wyrmhall-cluster for a new one}"

x-service: &service
  restart: unless-stopped
  logging: {driver: local}

x-files: &files
  nofile: {soft: 131072, hard: 131072}

x-node: &node
  <<: *service
  build: {context: ../.., dockerfile: deploy/Dockerfile}
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits: *files
  stop_grace_period: 20s
  # Any other WYRMHALL_* setting can go in .env too. For a closed group, add
  # WYRMHALL_PASS_CODE and WYRMHALL_CLOSED_API=true.
  env_file: [.env]
  environment:
    WYRMHALL_DATABASE: postgresql://wyrmhall:${POSTGRES_PASSWORD:?set it in .env}@postgres/wyrmhall
    WYRMHALL_REDIS: redis://redis
    WYRMHALL_ADMIN_TOKEN: ${WYRMHALL_ADMIN_TOKEN:?set it in .env}
    WYRMHALL_TRUSTED_PROXIES: 172.30.77.10
    WYRMHALL_JSON_LOGS: "true"
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}

services:
  # The addresses are fixed because nginx looks the nodes up only when it starts.
  node1:
    <<: *node
    networks:
      front: {ipv4_address: 172.30.77.11}
      back: {}
  node2:
    <<: *node
    networks:
      front: {ipv4_address: 172.30.77.12}
      back: {}

  nginx:
    <<: *service
    image: nginx:stable
    ports: ["80:80", "443:443"]
    ulimits: *files
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
      - ./tls:/etc/nginx/tls:ro
    networks:
      clients: {}
      front: {ipv4_address: 172.30.77.10}
    depends_on:
      node1: {condition: service_healthy}
      node2: {condition: service_healthy}

  redis:
    <<: *service
    image: redis:7
    # Persistence is off: the nodes restore whatever Redis loses.
    command: [redis-server, --save, "", --appendonly, "no"]
    networks: [back]
    healthcheck: {test: [CMD, redis-cli, ping], interval: 5s}

  postgres:
    <<: *service
    image: postgres:15
    environment:
      POSTGRES_USER: wyrmhall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["store:/var/lib/postgresql/data"]
    networks: [back]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, wyrmhall]
      interval: 5s
      start_period: 60s

networks:
  # Without IPv6 here, Docker would relay IPv6 players to the proxy from one address of its own.
  clients:
    enable_ipv6: true
    ipam:
      config: [{subnet: "fd7c:91e4:5b0a:2::/64"}]
  front:
    ipam:
      config: [{subnet: 172.30.77.0/24, ip_range: 172.30.77.128/25}]
  back:
    internal: true

volumes:
  store:
