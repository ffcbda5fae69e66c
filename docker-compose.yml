# flipside at http://localhost:8080: Caddy in front of two nodes, with every room in Redis and finished games on a volume.
#
#   docker compose up                              the stack
#   docker compose up --scale node=5               more nodes
#   DOMAIN=play.example.org docker compose up      HTTPS, on ports 80 and 443
name: flipside

services:
  caddy:
    image: caddy:2.10.2-alpine
    restart: unless-stopped
    ports:
      - "8080:8080"
      # Without a domain these get spare ports of the host, and nothing listens behind them.
      - "${DOMAIN:+80:}80"
      - "${DOMAIN:+443:}443"
    environment:
      SITE: "${DOMAIN:-:8080}"
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [front]
    depends_on:
      node:
        condition: service_healthy
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2019/config/"]
      interval: 10s

  node:
    build:
      context: .
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    deploy:
      replicas: 2
    environment:
      FLIPSIDE_REDIS: redis://redis:6379
      FLIPSIDE_FILES: /files
      # Only Caddy can reach a node, from an address that Docker picks in one of these.
      FLIPSIDE_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
      FLIPSIDE_PUBLIC_URL: "${DOMAIN:+https://$DOMAIN}"
    volumes:
      - files:/files
    read_only: true
    cap_drop: [ALL]
    networks: [front, back]
    depends_on:
      redis:
        condition: service_healthy
    healthcheck:
      test: [CMD, /flipside, health]
      interval: 5s

  redis:
    image: redis:7.4.6-alpine
    restart: unless-stopped
    command: [redis-server, /deploy/redis.conf]
    environment:
      FILES: /files
      FILES_OWNER: "65532:65532"
    volumes:
      - ./deploy:/deploy:ro
      - redis:/data
      # For deploy/backup and deploy/restore. With nocopy, the volume gets its owner from the node's image.
      - files:/files:nocopy
    networks: [back]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 2s
      retries: 60

networks:
  front:
  back:
    internal: true

volumes:
  certificates:
  files:
  redis:
