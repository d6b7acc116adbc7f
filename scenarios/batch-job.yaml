# Which collector finishes a batch job sooner?
# The job keeps every CPU busy, so concurrent work slows it as much as pauses do.
# Try: heapcast run batch-job.yaml -XX:+UseShenandoahGC
# The pauses all but vanish, and the job takes longer.
version: 1
machine: {cpus: 8, memory: 18g}
jvm:
  jdk: 21
  flags: -XX:+UseG1GC -Xms8g -Xmx8g
workload:
  kind: statistical
  threads: 8
  repeat: 5  # partitions, one after the other
  populations:
    - {name: rows, lifetime: queue, capacity: 1500m, size: 128b}
    - {name: scratch, lifetime: exponential, mean: 16m, share: 30%}
  phases:
    - {name: read, duration: 12s, allocation_rate: 800m/s, shares: {rows: 15%}}
    - {name: compute, duration: 20s, allocation_rate: 1500m/s}
    - {name: write, duration: 5s, allocation_rate: 400m/s, capacities: {rows: 0}}
