global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: flipside
    dns_sd_configs:
      - {names: [node], type: A, port: 9090}
