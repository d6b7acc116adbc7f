# ZGC's pauses are short, so why do requests wait? In a burst, the heap fills before a cycle ends.
# Try: heapcast run zgc-bursts.yaml -Xms4g -Xmx4g
# The allocation stalls go. The pauses are as short as they were.
version: 1
machine: {cpus: 4, memory: 8g}
jvm:
  jdk: 25
  flags: -XX:+UseZGC -Xms1g -Xmx1g
workload:
  kind: statistical
  threads: 3
  idle: 40%
  noise: 0.1
  populations:  # the rest of what is allocated dies at once
    - {name: requests, lifetime: exponential, mean: 50ms, share: 30%}
    - {name: cache, lifetime: cache, capacity: 500m, share: 4%}
  phases:
    - {name: serving, duration: 5min, allocation_rate: 300m/s, bursts: {every: 30s, duration: 3s, factor: 6}}
