# The share that survives climbs in steps, and then falls back at once.
version: 1
machine: {cpus: 4, memory: 16g}
jvm: {jdk: 25, flags: -Xms1500m -Xmx1500m -XX:+AlwaysPreTouch}
workload:
  kind: statistical
  threads: 2
  repeat: 2
  populations:
    - {name: messages, lifetime: queue, capacity: 200m, share: 2%, size: 96b}
  phases:
    - {duration: 20s, allocation_rate: 400m/s}
    - {duration: 15s, allocation_rate: 400m/s, shares: {messages: 4%}}
    - {duration: 15s, allocation_rate: 400m/s, shares: {messages: 8%}}
    - {duration: 10s, allocation_rate: 400m/s, shares: {messages: 16%}}
