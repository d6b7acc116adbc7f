# Bursts of five times the load. Objects live for a set time, so a burst also raises the share that survives.
version: 1
machine: {cpus: 4, memory: 16g}
jvm: {jdk: 25, flags: -Xms2g -Xmx2g -XX:+AlwaysPreTouch}
workload:
  kind: statistical
  threads: 2
  populations:
    - {name: calls, lifetime: lognormal, mean: 300ms, share: 15%}
    - {name: entries, lifetime: cache, capacity: 300m, share: 2%}
  phases: [{duration: 3min, allocation_rate: 200m/s, bursts: {every: 20s, duration: 3s, factor: 5}}]
