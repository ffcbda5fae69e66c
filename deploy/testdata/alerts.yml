rule_files: [../prometheus/alerts.yml]
tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="flipside",instance="a"}', values: 1x10 0x20}
      - {series: 'up{job="flipside",instance="b"}', values: 1x20 0x10}
      - {series: 'flipside_redis_errors_total{kind="unreachable"}', values: 0x10 1+5x20}
      - {series: 'flipside_refusals_total{code="store_full"}', values: 0x20 1x10}
    alert_rule_test:
      - {eval_time: 18m, alertname: NoNodeAnswers, exp_alerts: []}
      - {eval_time: 25m, alertname: NoNodeAnswers, exp_alerts: [{exp_annotations: {summary: No node answers.}}]}
      - {eval_time: 9m, alertname: RedisFails, exp_alerts: []}
      - eval_time: 18m
        alertname: RedisFails
        exp_alerts: [{exp_labels: {kind: unreachable}, exp_annotations: {summary: "Calls to Redis fail: unreachable. The nodes' log says more."}}]
      - {eval_time: 18m, alertname: StoreFull, exp_alerts: []}
      - {eval_time: 25m, alertname: StoreFull, exp_alerts: [{exp_annotations: {summary: New players and games are refused. Raise REDIS_MEMORY.}}]}
