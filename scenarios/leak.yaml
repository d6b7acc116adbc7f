# What does a leak look like before the OutOfMemoryError, and does a larger heap help?
# The heap after GC climbs, marking cycles follow each other without a gap, and then come Full GCs.
# Try: heapcast run leak.yaml -Xms2g -Xmx2g
# The end is the same, only later.
version: 1
machine: {cpus: 4, memory: 8g}
jvm:
  jdk: 21
  flags: -XX:+UseG1GC -Xms1g -Xmx1g -XX:+AlwaysPreTouch
workload:
  kind: statistical
  threads: 2
  idle: 50%
  populations:
    - {name: requests, lifetime: exponential, mean: 50ms, share: 30%}
    - {name: listeners, lifetime: immortal, share: 2%}  # added with each request, and never removed
  phases:
    - {name: serving, duration: 1h, allocation_rate: 200m/s}
