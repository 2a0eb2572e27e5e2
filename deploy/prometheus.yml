global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: noughts
    static_configs:
      - targets: ["noughts-1:8000", "noughts-2:8000"]
