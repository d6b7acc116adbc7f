# Fitted by heapcast calibrate to a log of 6.12 s. The log has 57 collections and 1.89 s of pauses; this
# scenario gives 56 and 1.93 s. It describes the program, so it holds under other flags.
version: 1
machine:
  cpus: 2
  memory: 24102m
  costs:
    pause_fixed: 423us
    roots: 625us
    per_region: 4.36us
    copy_per_mib: 381us
    copy_per_million_objects: 33.8ms
    update_per_million_references: 4.9ms
    scan_per_thousand_cards: 265us
    merge_per_thousand_cards: 21.1us
    mark_per_mib: 107us
    mark_per_million_objects: 19.5ms
    rebuild_share: 0.886
    remark: 1.02ms
    cleanup: 256us
    noise: 0.12
    shenandoah:
      pause: 30.2us
      per_thousand_regions: 96.8us
      clear_marks_per_gib: 1.33ms
      class_unloading: 1.69ms
jvm:  # How the logged JVM was run.
  jdk: 21
  flags: -XX:+UseG1GC -Xmx512m -Xms512m -XX:+AlwaysPreTouch
workload:
  kind: statistical
  threads: 1.4  # busy; a log cannot show this
  dirty_cards_per_mib: 0
  metaspace: 0
  # What outlives its allocation. Exponential lifetimes come from the survivors. Permanent data is what
  # start-up keeps. A queue or cache holds what marking and Full GCs found alive. Large ones were humongous;
  # their sizes are guesses.
  populations:
    - {name: in-flight, lifetime: exponential, mean: 10300k}
    - {name: permanent, lifetime: immortal}
    - {name: tenured, lifetime: queue, capacity: 0}
    - {name: scattered, lifetime: cache, capacity: 0}
    - {name: large-permanent, lifetime: immortal, shape: primitive_array, size: 1030k, max_size: 2040k}
  # The log's course, without its pauses. Shares are of the bytes allocated. An object size stands for the
  # cost of copying.
  phases:
    - {duration: 106ms, allocation_rate: 248m/s, object_size: 49b, shares: {in-flight: 0.26, large-permanent: 0.0573, permanent: 0.193}, metaspace_loaded: 285k}
    - {duration: 45.8ms, allocation_rate: 908m/s, object_size: 53b, shares: {in-flight: 0.274, permanent: 0.243}, metaspace_loaded: 7k}
    - {duration: 55.9ms, allocation_rate: 1450m/s, object_size: 45b, dirty_cards_per_mib: 8.8, shares: {in-flight: 0.27, permanent: 0.169, scattered: 0.00308, tenured: 0.0355}, capacities: {scattered: 256k, tenured: 2950k}}
    - {duration: 134ms, allocation_rate: 1230m/s, object_size: 42b, dirty_cards_per_mib: 150, shares: {in-flight: 0.257, scattered: 0.0155, tenured: 0.179}, capacities: {scattered: 2870k, tenured: 33000k}}
    - {duration: 253ms, allocation_rate: 1940m/s, object_size: 43b, dirty_cards_per_mib: 660, shares: {in-flight: 0.204, scattered: 0.0123, tenured: 0.142}, capacities: {scattered: 9070k, tenured: 76000k}}
    - {duration: 130ms, allocation_rate: 1650m/s, object_size: 43b, dirty_cards_per_mib: 1100, shares: {in-flight: 0.353, scattered: 0.0102, tenured: 0.118}, capacities: {scattered: 11300k, tenured: 73700k}}
    - {duration: 90.6ms, allocation_rate: 2370m/s, object_size: 47b, dirty_cards_per_mib: 2200, shares: {in-flight: 0.0582, scattered: 0.0126, tenured: 0.145}, capacities: {scattered: 14100k, tenured: 71000k}}
    - {duration: 243ms, allocation_rate: 2310m/s, object_size: 45b, dirty_cards_per_mib: 2500, shares: {in-flight: 0.0501, scattered: 0.0112, tenured: 0.129}, capacities: {scattered: 17000k, tenured: 68000k}}
    - {duration: 77.2ms, allocation_rate: 2000m/s, object_size: 45b, dirty_cards_per_mib: 2800, shares: {in-flight: 0.0433, scattered: 0.0113, tenured: 0.13}, capacities: {scattered: 17300k, tenured: 69100k}}
    - {duration: 247ms, allocation_rate: 2340m/s, dirty_cards_per_mib: 4100, shares: {in-flight: 0.246, scattered: 0.0103, tenured: 0.118}, capacities: {scattered: 17500k, tenured: 70100k}}
    - {duration: 235ms, allocation_rate: 2250m/s, object_size: 49b, dirty_cards_per_mib: 5500, shares: {in-flight: 0.0496, scattered: 0.0112, tenured: 0.129}, capacities: {scattered: 18200k, tenured: 73000k}}
    - {duration: 401ms, allocation_rate: 1970m/s, object_size: 49b, dirty_cards_per_mib: 5200, shares: {in-flight: 0.192, scattered: 0.0103, tenured: 0.118}, capacities: {scattered: 17800k, tenured: 71100k}}
    - {duration: 219ms, allocation_rate: 2170m/s, dirty_cards_per_mib: 8100, shares: {in-flight: 0.0431, scattered: 0.0112, tenured: 0.128}, capacities: {scattered: 18100k, tenured: 72400k}}
    - {duration: 284ms, allocation_rate: 1870m/s, dirty_cards_per_mib: 11000, shares: {in-flight: 0.234, scattered: 0.00978, tenured: 0.112}, capacities: {scattered: 17500k, tenured: 70200k}}
    - {duration: 205ms, allocation_rate: 1700m/s, object_size: 53b, dirty_cards_per_mib: 17000, shares: {in-flight: 0.0432, scattered: 0.0113, tenured: 0.129}, capacities: {scattered: 17800k, tenured: 71300k}}
    - {duration: 300ms, allocation_rate: 1860m/s, object_size: 49b, dirty_cards_per_mib: 17000, shares: {in-flight: 0.188, scattered: 0.0104, tenured: 0.12}, capacities: {scattered: 17900k, tenured: 71700k}}
    - {duration: 322ms, allocation_rate: 2150m/s, object_size: 49b, dirty_cards_per_mib: 2100, shares: {in-flight: 0.0981, scattered: 0.011, tenured: 0.126}, capacities: {scattered: 18700k, tenured: 74700k}}
    - {duration: 146ms, allocation_rate: 1870m/s, object_size: 45b, dirty_cards_per_mib: 2100, shares: {in-flight: 0.237, scattered: 0.00992, tenured: 0.114}, capacities: {scattered: 18.75m, tenured: 76700k}}
    - {duration: 151ms, allocation_rate: 2140m/s, dirty_cards_per_mib: 3900, shares: {in-flight: 0.239, scattered: 0.01, tenured: 0.115}, capacities: {scattered: 19800k, tenured: 79100k}}
    - {duration: 113ms, allocation_rate: 1660m/s, object_size: 44b, dirty_cards_per_mib: 3900, shares: {in-flight: 0.0374, scattered: 0.0113, tenured: 0.13}, capacities: {scattered: 20100k, tenured: 80600k}}
    - {duration: 307ms, allocation_rate: 2090m/s, object_size: 46b, dirty_cards_per_mib: 4500, shares: {in-flight: 0.14, scattered: 0.0108, tenured: 0.124}, capacities: {scattered: 21400k, tenured: 85600k}}
fit:  # How unsure the fit is, as log-normal sigmas. The ranges of whatif come from these.
  survival: 0.15
  live: 0.08
  cost: 0.12
  concurrent_cost: 0.2
  allocation_rate: 0.06
  notes:
    - The logged flags were not given, so every flag that the log does not show has its default.
    - "Taken from the log: -Xmx512m -Xms512m -XX:+AlwaysPreTouch."
    - The CPUs that the program keeps busy are taken to be 1.4; --busy-cpus sets that.
