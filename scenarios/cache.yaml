# How much heap does a cache of 1 GiB need?
# Evicted entries die in the old generation, where only marking and mixed collections find them.
# Try: heapcast run cache.yaml -Xmx1200m
# With too little room to finish marking in, G1 falls back on Full GCs.
version: 1
machine: {cpus: 4, memory: 8g}
jvm:
  jdk: 21
  flags: -XX:+UseG1GC -Xms2g -Xmx2g -XX:MaxGCPauseMillis=50 -XX:+AlwaysPreTouch
workload:
  kind: statistical
  threads: 2
  dirty_cards_per_mib: 40  # each new entry is stored into an old table
  populations:
    - {name: lookups, lifetime: exponential, mean: 10ms, share: 20%}
    - {name: entries, lifetime: cache, capacity: 1g, share: 1%, size: 256b}
  phases:
    - {name: filling, duration: 10s, allocation_rate: 300m/s, shares: {entries: 40%}}
    - {name: steady, duration: 5min, allocation_rate: 300m/s}
