# How much does generational Shenandoah cut the pacing stalls of a service with a large, quiet cache?
# Try: heapcast run shenandoah-generations.yaml -XX:ShenandoahGCMode=satb
# Without generations, every cycle marks the whole cache, and the stalls grow from about a second to minutes.
version: 1
machine: {cpus: 4, memory: 8g}
jvm:
  jdk: 25
  flags: -XX:+UseShenandoahGC -XX:ShenandoahGCMode=generational -Xms1g -Xmx1g
workload:
  kind: statistical
  threads: 2
  idle: 30%
  noise: 0.1
  populations:  # the rest of what is allocated dies at once
    - {name: requests, lifetime: exponential, mean: 20ms, share: 30%}
    - {name: sessions, lifetime: queue, capacity: 60m, share: 0.5%}
    - {name: cache, lifetime: immortal}
  phases:
    - {name: loading, duration: 10s, allocation_rate: 100m/s, shares: {cache: 50%}}
    - {name: serving, duration: 2min, allocation_rate: 400m/s}
