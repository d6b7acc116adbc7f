# The allocation rate and the machine's speed both scatter widely.
version: 1
machine: {cpus: 2, memory: 16g, costs: {noise: 0.3}}
jvm: {jdk: 25, flags: -Xms1g -Xmx1g -XX:+AlwaysPreTouch}
workload:
  kind: statistical
  noise: 0.5
  populations:
    - {name: requests, lifetime: exponential, mean: 20ms, share: 25%}
    - {name: sessions, lifetime: lognormal, mean: 3s, share: 6%}
  phases: [{duration: 2min, allocation_rate: 300m/s}]
