# How fast does G1 notice that survival has changed?
# A service alternates between requests, whose objects die young, and reports, of which far more survives.
# Compare the predictors: heapcast survival phase-change.yaml
version: 1
machine: {cpus: 2, memory: 16g}
jvm:
  jdk: 25
  flags: -XX:+UseG1GC -Xms1g -Xmx1g -XX:+AlwaysPreTouch -XX:MaxGCPauseMillis=10
workload:
  kind: statistical
  threads: 2
  repeat: 3
  populations:
    - {name: requests, lifetime: exponential, mean: 8m, share: 0.3, site: "shop.Server.handle;shop.Request.parse"}
    - {name: rows, lifetime: exponential, mean: 200m, share: 0.02, site: "shop.Report.run;java.util.ArrayList.grow"}
  phases:
    - {name: serving, duration: 30s, allocation_rate: 400m/s}
    - {name: reports, duration: 10s, allocation_rate: 400m/s, shares: {rows: 0.15}}
