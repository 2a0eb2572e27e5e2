groups:
  - name: noughts
    rules:
      - alert: NoughtsDown
        expr: up{job="noughts"} == 0
        for: 1m
        labels: { severity: page }
        annotations:
          summary: "{{ $labels.instance }} does not answer."

      - alert: NoughtsNotReady
        expr: noughts_ready == 0
        for: 1m
        labels: { severity: page }
        annotations:
          summary: "{{ $labels.instance }} cannot use Redis. Its log says why."

      - alert: NoughtsSlowMoves
        expr: histogram_quantile(0.99, sum by (instance, le) (rate(noughts_move_seconds_bucket[5m]))) > 0.1
        for: 5m
        labels: { severity: warn }
        annotations:
          summary: "Moves on {{ $labels.instance }} take over 100 ms. Look at Redis's disk and at loop lag."

      - alert: NoughtsOverloaded
        expr: histogram_quantile(0.9, sum by (instance, le) (rate(noughts_loop_lag_seconds_bucket[5m]))) > 0.05
        for: 5m
        labels: { severity: warn }
        annotations:
          summary: "{{ $labels.instance }} is short of CPU. Add workers or servers."

      - alert: NoughtsRedisFlapping
        expr: increase(noughts_redis_failures_total[15m]) > 3
        labels: { severity: warn }
        annotations:
          summary: "{{ $labels.instance }} keeps losing its link to Redis."

      - alert: NoughtsEnginesBusy
        expr: histogram_quantile(0.95, sum by (le) (rate(noughts_engine_wait_seconds_bucket[5m]))) > 5
        for: 5m
        labels: { severity: warn }
        annotations:
          summary: "Engines' turns wait over 5 s for a worker. Add servers, or raise NOUGHTS_ENGINE_WORKERS."

      - alert: NoughtsEngineFailing
        expr: sum by (engine) (increase(noughts_engine_failures_total[15m])) > 3
        labels: { severity: warn }
        annotations:
          summary: "The engine {{ $labels.engine }} keeps failing. Its traceback is in the log."
