# What does a service pay for a pod with one CPU, in which the JVM picks Serial and a small heap?
# Try: heapcast run small-pod.yaml -XX:MaxRAMPercentage=60 -XX:InitialRAMPercentage=60
# Most of the Full GCs disappear. Do not go much higher: at 70%, the process no longer fits into the pod.
version: 1
machine: {cpus: 1, memory: 1g}
jvm:
  jdk: 21
workload:
  kind: statistical
  threads: 1
  idle: 70%
  noise: 0.15
  populations:  # the rest of what is allocated dies at once
    - {name: requests, lifetime: exponential, mean: 100ms, share: 30%}
    - {name: sessions, lifetime: lognormal, mean: 30s, share: 3%}
    - {name: framework, lifetime: immortal}
  phases:
    - {name: start-up, duration: 20s, allocation_rate: 20m/s, shares: {framework: 15%}, metaspace_loaded: 80m}
    - {name: serving, duration: 10min, allocation_rate: 50m/s, bursts: {every: 1min, duration: 5s, factor: 2}}
