# What Caddy publishes, without a DOMAIN and with one.
services:
  http:
    ports: ["${PORT:-8080}:8080"]
  https:
    ports: ["80:80", "443:443", "443:443/udp"]
