# What does a tighter pause goal cost a web service?
# Try: heapcast run web-service.yaml -XX:MaxGCPauseMillis=20
# The pauses shrink, but there are many more of them, and GC takes more of the CPUs.
version: 1
machine: {cpus: 4, memory: 8g}
jvm:
  jdk: 21
  flags: -XX:+UseG1GC -Xms4g -Xmx4g -XX:+AlwaysPreTouch
workload:
  kind: statistical
  threads: 3
  idle: 40%
  noise: 0.15
  populations:  # the rest of what is allocated dies at once
    - {name: requests, lifetime: exponential, mean: 50ms, share: 30%}
    - {name: sessions, lifetime: lognormal, mean: 20s, share: 2%}
    - {name: framework, lifetime: immortal}
  phases:
    - {name: start-up, duration: 10s, allocation_rate: 100m/s, shares: {framework: 20%}, metaspace_loaded: 80m}
    - {name: serving, duration: 10min, allocation_rate: 400m/s, bursts: {every: 1min, duration: 5s, factor: 2}}
