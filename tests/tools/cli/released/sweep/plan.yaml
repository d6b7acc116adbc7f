# Resolved by heapcast sweep. Sweeping this file gives the same results again.
version: 1
name: kmeans
machine:
  cpus: 2
  memory: 24g
  costs:
    pause_fixed: 470us
jvm:
  jdk: 25
  flags: -XX:+UseG1GC -Xms384m -Xmx384m
workload:
  kind: kmeans
  threads: 2
sweep:
  seeds: 2
  vary:
    Xmx: ["16m", "256m", "512m"]
