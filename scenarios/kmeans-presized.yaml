# What does K-means save if each merge sizes its list up front instead of growing it?
#   heapcast run kmeans.yaml --out before
#   heapcast run kmeans-presized.yaml --out after
#   heapcast diff before after
version: 1
seed: 1
machine: {cpus: 2, memory: 24g}
jvm:
  jdk: 25
  flags: -XX:+UseG1GC -Xms384m -Xmx384m
workload: {kind: kmeans, points: 500000, dimensions: 5, clusters: 5, iterations: 50, loops: 4, threads: 2,
           presized_merge: true}
