FROM golang:1.26.8-alpine AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags="-s -w" -o /out/flipside ./cmd/flipside
RUN mkdir -p /empty/files/games /empty/data/flipside

FROM scratch
# The certificates are for rediss://.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/flipside /flipside
# A new volume takes its owner from the folder that it covers, and would otherwise be root's.
COPY --from=build --chown=65532:65532 /empty/files /files
# Run by itself, with no Redis, a node keeps everything here.
COPY --from=build --chown=65532:65532 /empty/data /data
ENV XDG_DATA_HOME=/data
USER 65532:65532
EXPOSE 8080
HEALTHCHECK --interval=5s --timeout=3s CMD ["/flipside", "health"]
ENTRYPOINT ["/flipside"]
CMD ["serve"]
