# One node with SQLite, behind Caddy. It needs HALL_DOMAIN in a .env file; see docs/deploy.md.
name: wyrmhall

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
    # Any other WYRMHALL_* setting can go in .env too.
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
      default: {ipv4_address: 172.30.77.10}

networks:
  default:
    ipam:
      config: [{subnet: 172.30.77.0/24, ip_range: 172.30.77.128/25}]

volumes:
  store:
  certificates:
