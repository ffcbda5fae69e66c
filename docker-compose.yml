# flipside at http://localhost:8080: Caddy in front of two nodes, with every room in Redis and finished games on a volume.
# Settings go in .env: copy .env.example, which has them all.
name: flipside

x-service: &service
  restart: unless-stopped
  logging:
    driver: local
    options: {max-size: 10m, max-file: "3"}

services:
  caddy:
    <<: *service
    image: caddy:2.11.2-alpine
    extends:
      file: deploy/ports.yml
      service: "http${DOMAIN:+s}"
    environment:
      SITE: "${DOMAIN:-:8080}"
    # To Caddy, a slash at the end of DOMAIN would be a path.
    command: [sh, -c, 'SITE=$${SITE%/} exec caddy run --config /etc/caddy/Caddyfile']
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [front]
    depends_on:
      node:
        condition: service_healthy
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2020/"]
      interval: 10s

  node:
    <<: *service
    build:
      context: .
      dockerfile: deploy/Dockerfile
    deploy:
      replicas: ${NODES:-2}
    env_file:
      - {path: .env, required: false}
    environment:
      FLIPSIDE_REDIS: redis://redis:6379
      FLIPSIDE_FILES: /files
      # Only Caddy can reach a node, from an address that Docker picks in one of these.
      FLIPSIDE_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
      FLIPSIDE_PUBLIC_URL: "${FLIPSIDE_PUBLIC_URL:-${DOMAIN:+https://}${DOMAIN:-}}"
      FLIPSIDE_METRICS_LISTEN: ":9090"
      FLIPSIDE_FORBIDDEN_WORDS: /forbidden-words.txt
    volumes:
      - files:/files
      - type: bind
        source: ${FORBIDDEN_WORDS:-./deploy/forbidden-words.txt}
        target: /forbidden-words.txt
        read_only: true
        bind: {create_host_path: false} # or a mistyped name would become a folder, and no node would start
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
    <<: *service
    image: redis:7.4.6-alpine
    command: "redis-server /deploy/redis.conf ${REDIS_MEMORY:+--maxmemory} ${REDIS_MEMORY:-}"
    environment:
      FILES: /files
      FILES_OWNER: "65532:65532"
      REDIS_HOST: redis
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

  prometheus:
    <<: *service
    image: prom/prometheus:v3.5.0
    profiles: [metrics]
    ports: ["127.0.0.1:${METRICS_PORT:-9090}:9090"]
    volumes:
      - ./deploy/prometheus:/etc/prometheus:ro
      - metrics:/prometheus
    networks: [front]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9090/-/healthy"]
      interval: 10s

networks:
  front:
    enable_ipv6: true # or all who come by IPv6 would seem to have one address, and share its limits
    ipam:
      config:
        - subnet: "${IPV6_SUBNET:-fd5f:11b5:1de0::/64}" # Docker picks none by itself before version 27
  back:
    internal: true

volumes:
  certificates:
  files:
  metrics:
  redis:
