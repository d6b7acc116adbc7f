# Nothing changes: requests die young, and a tenth of what is allocated lives for about a second.
version: 1
machine: {cpus: 2, memory: 16g}
jvm: {jdk: 25, flags: -Xms1g -Xmx1g -XX:+AlwaysPreTouch}
workload:
  kind: statistical
  populations:
    - {name: requests, lifetime: exponential, mean: 4m, share: 30%}
    - {name: batches, lifetime: exponential, mean: 1s, share: 10%}
  phases: [{duration: 2min, allocation_rate: 300m/s}]
