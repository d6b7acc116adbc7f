# A day of a large service, for timing the simulator.
version: 1
machine: {cpus: 16, memory: 64g}
jvm: {jdk: 25, flags: -XX:+UseG1GC -Xms31g -Xmx31g}
workload:
  kind: statistical
  threads: 8
  noise: 0.15
  populations:
    - {name: requests, lifetime: exponential, mean: 100ms, share: 30%}
    - {name: sessions, lifetime: lognormal, mean: 1min, share: 2%}
    - {name: cache, lifetime: cache, capacity: 6g, share: 0.5%}
    - {name: framework, lifetime: immortal}
  phases:
    - {name: start-up, duration: 20s, allocation_rate: 500m/s, shares: {framework: 20%}}
    - {name: serving, duration: 24h, allocation_rate: 1g/s}
