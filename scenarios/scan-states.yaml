# What does it cost to build every GC worker's scan state serially, before a pause begins?
# When eager, the "Other" time in gc.log grows with workers times young regions. When lazy, only the flush is left.
#   heapcast run scan-states.yaml --set heuristics.scan_states=lazy
#   heapcast run scan-states.yaml -XX:ParallelGCThreads=256 -Xmn4g
version: 1
machine: {cpus: 256, memory: 512g}
jvm:
  jdk: 25
  flags: >-
    -XX:+UseG1GC -Xms8g -Xmx8g -Xmn1g -XX:G1HeapRegionSize=1m -XX:+AlwaysPreTouch
    -XX:ParallelGCThreads=128 -XX:-UseDynamicNumberOfGCThreads
workload: {kind: kmeans, loops: 8, threads: 16}
heuristics: {scan_states: eager}
