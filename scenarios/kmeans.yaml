# How does G1 cope with a fork/join K-means whose merges copy ever larger lists?
# The program is Renaissance's fj-kmeans. Try a smaller heap: heapcast run kmeans.yaml -Xmx128m
version: 1
seed: 1
machine: {cpus: 2, memory: 24g}  # the default costs were fitted on such a machine
jvm:
  jdk: 25
  flags: -XX:+UseG1GC -Xms384m -Xmx384m
workload: {kind: kmeans, points: 500000, dimensions: 5, clusters: 5, iterations: 50, loops: 4, threads: 2}
heuristics: {survivor_predictor: hotspot, scan_states: lazy}
