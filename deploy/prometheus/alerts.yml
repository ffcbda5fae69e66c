groups:
  - name: flipside
    rules:
      - alert: NoNodeAnswers
        expr: absent(up{job="flipside"} == 1)
        for: 1m
        annotations: {summary: No node answers.}
      - alert: RedisFails
        expr: sum by (kind) (rate(flipside_redis_errors_total[2m])) > 0
        for: 3m
        annotations: {summary: "Calls to Redis fail: {{ $labels.kind }}. The nodes' log says more."}
      - alert: StoreFull
        expr: sum(increase(flipside_refusals_total{code="store_full"}[10m])) > 0
        annotations: {summary: New players and games are refused. Raise REDIS_MEMORY.}
      - alert: FilesFail
        expr: sum(rate(flipside_file_errors_total[5m])) > 0
        for: 10m
        annotations: {summary: "The files can't be written, so finished games wait in Redis."}
      - alert: Overloaded
        expr: sum(rate(flipside_overloads_total[2m])) > 0
        for: 3m
        annotations: {summary: Nodes turn work away. Raise NODES.}
