# Prometheus alert rules, for a scrape job named `wyrmhall` with every `wyrmhall serve` as a target.
groups:
  - name: wyrmhall
    rules:
      - alert: WyrmhallNodeDown
        expr: up{job="wyrmhall"} == 0 or absent(up{job="wyrmhall"})
        for: 1m
        labels: {severity: page}
        annotations:
          summary: "{{ $labels.instance }} does not answer"

      - alert: WyrmhallProcessMissing
        expr: wyrmhall_processes_running < wyrmhall_processes
        for: 2m
        labels: {severity: warn}
        annotations:
          summary: "{{ $labels.instance }} is short of a process; its log says why"

      - alert: WyrmhallNodeNotReady
        expr: wyrmhall_ready == 0
        for: 1m
        labels: {severity: page}
        annotations:
          summary: "{{ $labels.instance }} cannot use its database or Redis; /readyz says which"

      - alert: WyrmhallRefusingRequests
        expr: rate(wyrmhall_refusals_total{code="unavailable"}[2m]) > 0.1
        for: 5m
        labels: {severity: page}
        annotations:
          summary: "{{ $labels.instance }} keeps answering `unavailable`; its log says why"

      - alert: WyrmhallSlowMoves
        expr: histogram_quantile(0.99, rate(wyrmhall_move_seconds_bucket[5m])) > 0.25
        for: 10m
        labels: {severity: warn}
        annotations:
          summary: "One move in a hundred on {{ $labels.instance }} takes over 250 ms"

      - alert: WyrmhallSlowCommits
        expr: histogram_quantile(0.99, rate(wyrmhall_commit_seconds_bucket[5m])) > 0.1
        for: 10m
        labels: {severity: warn}
        annotations:
          summary: "The database is slow for {{ $labels.instance }}"

      - alert: WyrmhallNodeOverloaded
        expr: histogram_quantile(0.9, rate(wyrmhall_loop_lag_seconds_bucket[5m])) > 0.05
        for: 10m
        labels: {severity: warn}
        annotations:
          summary: "{{ $labels.instance }} is short of CPU; add a node"

      - alert: WyrmhallFewDescriptorsLeft
        expr: process_open_fds{job="wyrmhall"} / process_max_fds > 0.8
        for: 5m
        labels: {severity: warn}
        annotations:
          summary: "{{ $labels.instance }} is near its limit of open files"

      - alert: WyrmhallNodeRestarting
        expr: >-
          changes(process_start_time_seconds{job="wyrmhall"}[30m]) > 3
          or increase(wyrmhall_process_restarts_total[30m]) > 3
        labels: {severity: warn}
        annotations:
          summary: "{{ $labels.instance }} keeps restarting"

      - alert: WyrmhallRulesRaised
        expr: increase(wyrmhall_rule_errors_total[1h]) > 0
        labels: {severity: warn}
        annotations:
          summary: "A game's rules or bot raised on {{ $labels.instance }}; see its log"

      - alert: WyrmhallTableAborted
        expr: increase(wyrmhall_broken_tables_total[1h]) > 0
        labels: {severity: warn}
        annotations:
          summary: "A table on {{ $labels.instance }} could not go on; see its log"

      - alert: WyrmhallStoredWorkFailing
        expr: increase(wyrmhall_handler_failures_total[1h]) > 2
        labels: {severity: warn}
        annotations:
          summary: "{{ $labels.handler }} keeps failing on {{ $labels.instance }}; see its log"

      - alert: WyrmhallWebhooksFailing
        expr: increase(wyrmhall_webhooks_total{outcome!="delivered"}[1h]) > 3
        labels: {severity: warn}
        annotations:
          summary: "The site is not taking results from {{ $labels.instance }}; see wyrmhall admin webhooks"

      - alert: WyrmhallMatchSuspended
        expr: increase(wyrmhall_suspended_tables_total[10m]) > 0
        for: 15m
        labels: {severity: warn}
        annotations:
          summary: "{{ $labels.instance }} has a match that its code cannot run; see its log"

      - alert: WyrmhallMovesMissing
        expr: increase(wyrmhall_missing_entries_total[1h]) > 2
        labels: {severity: page}
        annotations:
          summary: "Players on {{ $labels.instance }} have seen moves that the store lacks"
