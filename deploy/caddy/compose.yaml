# One node with SQLite, behind Caddy. It needs a .env file; see docs/deploy.md.
#
# The project's name is part of its volumes' names. It has no default, because another name would
# start an empty hall.
name: "${HALL_PROJECT:?add HALL_PROJECT=wyrmhall to .env to keep a hall that release 0.1.0 deployed, or HALL_PROJECT=wyrmhall-caddy for a new one}"

services:
  node:
    build: {context: ../.., dockerfile: deploy/Dockerfile}
    restart: unless-stopped
    logging: {driver: local}
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits: &files
      nofile: {soft: 131072, hard: 131072}
    stop_grace_period: 20s
    # Any other WYRMHALL_* setting can go in .env too. For a closed group, add
    # WYRMHALL_PASS_CODE and WYRMHALL_CLOSED_API=true.
    env_file: [.env]
    environment:
      WYRMHALL_PUBLIC_URL: https://${HALL_DOMAIN:?set it in .env}
      WYRMHALL_TRUSTED_PROXIES: 172.30.77.10
    volumes: ["store:/data"]

  caddy:
    image: caddy:2
    restart: unless-stopped
    logging: {driver: local}
    ports: ["80:80", "443:443"]
    ulimits: *files
    environment:
      HALL_DOMAIN: ${HALL_DOMAIN:?set it in .env}
      HALL_NODE: node:8000
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    networks:
      clients: {}
      default: {ipv4_address: 172.30.77.10}

networks:
  # Without IPv6 here, Docker would relay IPv6 players to the proxy from one address of its own.
  clients:
    enable_ipv6: true
    ipam:
      config: [{subnet: "fd7c:91e4:5b0a:1::/64"}]
  default:
    ipam:
      config: [{subnet: 172.30.77.0/24, ip_range: 172.30.77.128/25}]

volumes:
  store:
  certificates:
