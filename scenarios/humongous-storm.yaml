# Why do uploads of 1 MiB set off one marking cycle after another?
# An array of half a region or more is humongous: it takes whole regions, and counts as old at once.
# Try: heapcast run humongous-storm.yaml -XX:G1HeapRegionSize=4m
# In larger regions the buffers are ordinary young objects, and the cycles stop.
version: 1
machine: {cpus: 4, memory: 8g}
jvm:
  jdk: 21
  flags: -XX:+UseG1GC -Xms1g -Xmx1g -XX:+AlwaysPreTouch  # regions of 1 MiB
workload:
  kind: statistical
  threads: 2
  idle: 50%
  populations:
    - {name: index, lifetime: immortal}
    - {name: buffers, lifetime: exponential, mean: 100ms, shape: primitive_array, size: 1m, max_size: 1200k}
  phases:
    - {name: start-up, duration: 5s, allocation_rate: 100m/s, shares: {index: 60%}}
    - {name: calm, duration: 30s, allocation_rate: 100m/s}
    - {name: storm, duration: 1min, allocation_rate: 400m/s, shares: {buffers: 70%}}
    - {name: calm again, duration: 30s, allocation_rate: 100m/s}
