# Why do requests wait in a burst, although ZGC's pauses take microseconds?
# Try: heapcast run zgc-bursts.yaml -Xms2g -Xmx2g -XX:ZAllocationSpikeTolerance=6
# The allocation stalls go, because cycles now start while there is room for a burst.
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
  layout: {reference: 8b}  # the sizes are those under ZGC, without compressed references
  populations:  # the rest of what is allocated dies at once
    - {name: requests, lifetime: exponential, mean: 50ms, share: 30%}
    - {name: cache, lifetime: cache, capacity: 500m, share: 4%}
  phases:
    - {name: serving, duration: 5min, allocation_rate: 300m/s, bursts: {every: 30s, duration: 3s, factor: 6}}
