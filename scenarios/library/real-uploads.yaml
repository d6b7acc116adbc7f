# An idle service with bursts of large buffers (+4%, +15%)
# Fitted by heapcast calibrate to a log of 5.66 s. The log has 49 collections and 462 ms of pauses; this
# scenario gives 51 and 529 ms. It describes the program, so it holds under other flags.
version: 1
machine:
  cpus: 2
  memory: 24102m
  costs:
    pause_fixed: 812us
    roots: 946us
    per_region: 4.56us
    copy_per_mib: 360us
    copy_per_million_objects: 26.8ms
    update_per_million_references: 5.25ms
    scan_per_thousand_cards: 295us
    merge_per_thousand_cards: 36.2us
    cards_per_old_mib: 0
    live_data_per_visit: 26.172k
    recopy_factor: 0.487
    serial_share: 0.123
    worker_start: 14.5us
    steal: 1.81us
    scan_state: 7.23us
    scan_state_per_thousand_regions: 14.5us
    mark_per_mib: 334us
    mark_per_million_objects: 24.8ms
    rebuild_share: 0.452
    remark: 2.14ms
    cleanup: 246us
    full_gc_factor: 1.78
    first_touch_per_mib: 563us
    noise: 0.19
    per_collected_gib: 2.34ms
    full_gc_fixed: 1.95ms
    full_gc_per_class_mib: 568us
    full_gc_per_used_gib: 13.8ms
    full_gc_per_committed_gib: 3.49ms
    fixed_noise_factor: 2.44
    cycle_marking_factor: 0.521
    shenandoah:
      evacuation_factor: 0.637
      pause: 36.1us
      per_thousand_regions: 115us
      clear_marks_per_gib: 1.91ms
      class_unloading: 1.21ms
      barrier_slowdown: 1.14
      cycle_slowdown: 1.23
      roots: 153us
    serial:
      fixed_factor: 0.238
      roots_factor: 0.428
      card_table_per_gib: 2.47ms
      full_gc_walk_per_gib: 142ms
    parallel:
      card_table_per_gib: 2.47ms
      full_gc_walk_per_gib: 9.87ms
    zgc:
      marking_fixed: 4.93ms
      relocation_factor: 1.11
      unloading_factor: 0.496
      selection: 2.86ms
      pause: 19.4us
      cycle_slowdown: 1.22
jvm:  # How the logged JVM was run.
  jdk: 21
  version: "21.0.10"
  flags: -XX:+UseG1GC -Xms224m -Xmx224m -XX:+AlwaysPreTouch
workload:
  kind: statistical
  threads: 1  # busy threads; a GC log does not show this
  idle: 0.15
  dirty_cards_per_mib: 0
  metaspace: 0
  layout:  # The object layout for which the sizes are given. Under flags that change it, they are converted.
    header: 12b
    reference: 4b
    alignment: 8b
    reference_share: 0.3
    mean_object: 56b
  # The kinds of object that do not die at once. Exponential lifetimes are estimated from the survivors of
  # young pauses. Permanent data is what start-up keeps. A queue or cache holds the live set that marking and
  # Full GCs found. Large objects were humongous, and their sizes are guesses. Stragglers are the few objects
  # that keep a region from being all garbage.
  populations:
    - {name: permanent, lifetime: immortal, clump: 79.395k}
    - {name: tenured, lifetime: queue, capacity: 0, clump: 79.395k}
    - {name: scattered, lifetime: cache, capacity: 0}
    - {name: large-buffers, lifetime: queue, capacity: 0, shape: primitive_array, size: 522k, max_size: 8150k}
    - {name: large-arrays, lifetime: queue, capacity: 0, shape: primitive_array, size: 522k, max_size: 8150k, old_referrers: true}
    - {name: stragglers, lifetime: exponential, mean: 102000m, share: 1.05e-07, size: 64b, clump: 64b}
  # The logged run over time, without its pauses. Shares are of the bytes allocated. An object size is chosen
  # to give the logged cost of copying.
  phases:
    - {duration: 51.2ms, allocation_rate: 213m/s, object_size: 36b, shares: {permanent: 0.0153, scattered: 0.00523, tenured: 0.0204}, capacities: {scattered: 67.773k, tenured: 246k}, metaspace_loaded: 134k}
    - {duration: 457ms, allocation_rate: 465m/s, object_size: 41b, shares: {scattered: 0.0135, tenured: 0.0306}, capacities: {scattered: 3470k, tenured: 7020k}, metaspace_loaded: 58k}
    - {duration: 255ms, allocation_rate: 456m/s, object_size: 40b, shares: {large-arrays: 0.0289, large-buffers: 0.0174, scattered: 0.0236, tenured: 0.0518}, capacities: {large-arrays: 3810k, large-buffers: 2290k, scattered: 6730k, tenured: 13300k}, metaspace_loaded: 67k}
    - {duration: 163ms, allocation_rate: 914m/s, object_size: 27b, shares: {large-arrays: 0.248, large-buffers: 0.149, scattered: 0.0411, tenured: 0.087}, capacities: {large-arrays: 41900k, large-buffers: 25200k, scattered: 14000k, tenured: 25800k}, metaspace_loaded: 1k}
    - {duration: 90.9ms, allocation_rate: 481m/s, object_size: 37b, shares: {scattered: 0.0143, tenured: 0.0288}, capacities: {large-arrays: 20300k, large-buffers: 12200k, scattered: 14700k, tenured: 25100k}}
    - {duration: 186ms, allocation_rate: 488m/s, object_size: 66b, shares: {scattered: 0.0118, tenured: 0.0263}, capacities: {scattered: 15.625m, tenured: 24900k}}
    - {duration: 247ms, allocation_rate: 473m/s, shares: {scattered: 0.0121, tenured: 0.0259}, capacities: {scattered: 17700k, tenured: 24500k}}
    - {duration: 170ms, allocation_rate: 703m/s, shares: {large-arrays: 0.15, large-buffers: 0.0902, scattered: 0.0238, tenured: 0.0478}, capacities: {large-arrays: 20300k, large-buffers: 12200k, scattered: 21100k, tenured: 26000k}}
    - {duration: 15.2ms, allocation_rate: 1000m/s, shares: {large-arrays: 0.279, large-buffers: 0.168}, capacities: {large-arrays: 22300k, large-buffers: 13400k, scattered: 21100k, tenured: 26000k}}
    - {duration: 55.9ms, allocation_rate: 1010m/s, shares: {large-arrays: 0.279, large-buffers: 0.168, scattered: 0.0494, tenured: 0.0949}, capacities: {large-arrays: 29500k, large-buffers: 17800k, scattered: 24400k, tenured: 26100k}}
    - {duration: 36.2ms, allocation_rate: 1010m/s, shares: {large-arrays: 0.279, large-buffers: 0.168}, capacities: {large-arrays: 34200k, large-buffers: 20600k, scattered: 24400k, tenured: 26100k}}
    - {duration: 67.5ms, allocation_rate: 441m/s, object_size: 50b, shares: {scattered: 0.0115, tenured: 0.0266}, capacities: {large-arrays: 28500k, large-buffers: 17200k, scattered: 24800k, tenured: 25300k}}
    - {duration: 39.5ms, allocation_rate: 453m/s, object_size: 60b, dirty_cards_per_mib: 30, shares: {scattered: 0.0115, tenured: 0.0264}, capacities: {large-arrays: 20800k, large-buffers: 12500k, scattered: 24800k, tenured: 24800k}}
    - {duration: 194ms, allocation_rate: 396m/s, object_size: 35b, dirty_cards_per_mib: 30, shares: {scattered: 0.012, tenured: 0.0269}, capacities: {scattered: 23600k, tenured: 23600k}}
    - {duration: 432ms, allocation_rate: 439m/s, object_size: 32b, dirty_cards_per_mib: 30, shares: {scattered: 0.0131, tenured: 0.0278}, capacities: {scattered: 20900k, tenured: 20900k}}
    - {duration: 35.3ms, allocation_rate: 1110m/s, dirty_cards_per_mib: 16, shares: {large-arrays: 0.279, large-buffers: 0.168}, capacities: {large-arrays: 10200k, large-buffers: 6150k, scattered: 20900k, tenured: 20900k}}
    - {duration: 73.9ms, allocation_rate: 1110m/s, dirty_cards_per_mib: 16, shares: {large-arrays: 0.279, large-buffers: 0.168, scattered: 0.0495, tenured: 0.0948}, capacities: {large-arrays: 31600k, large-buffers: 19100k, scattered: 23000k, tenured: 23000k}}
    - {duration: 41.8ms, allocation_rate: 1110m/s, dirty_cards_per_mib: 16, shares: {large-arrays: 0.279, large-buffers: 0.168}, capacities: {large-arrays: 43800k, large-buffers: 26400k, scattered: 23000k, tenured: 23000k}}
    - {duration: 23.9ms, allocation_rate: 457m/s, dirty_cards_per_mib: 59, shares: {scattered: 0.011, tenured: 0.0256}, capacities: {large-arrays: 30800k, large-buffers: 18600k, scattered: 22900k, tenured: 22900k}}
    - {duration: 23.5ms, allocation_rate: 465m/s, dirty_cards_per_mib: 59, shares: {scattered: 0.0111, tenured: 0.0258}, capacities: {large-arrays: 30400k, large-buffers: 18300k, scattered: 22800k, tenured: 22800k}}
    - {duration: 139ms, allocation_rate: 457m/s, object_size: 44b, dirty_cards_per_mib: 69, shares: {scattered: 0.0118, tenured: 0.027}, capacities: {large-arrays: 3220k, large-buffers: 1940k, scattered: 23400k, tenured: 23400k}}
    - {duration: 102ms, allocation_rate: 467m/s, object_size: 30b, shares: {scattered: 0.0127, tenured: 0.0286}, capacities: {scattered: 23800k, tenured: 23800k}}
    - {duration: 343ms, allocation_rate: 471m/s, object_size: 20b, shares: {scattered: 0.0123, tenured: 0.0266}, capacities: {scattered: 25200k, tenured: 25200k}}
    - {duration: 41.6ms, allocation_rate: 430m/s, object_size: 36b, shares: {scattered: 0.0196, tenured: 0.0425}, capacities: {scattered: 25500k, tenured: 25500k}}
    - {duration: 18.1ms, allocation_rate: 1100m/s, shares: {large-arrays: 0.28, large-buffers: 0.169}, capacities: {large-arrays: 6020k, large-buffers: 3620k, scattered: 25500k, tenured: 25500k}}
    - {duration: 92.4ms, allocation_rate: 1110m/s, shares: {large-arrays: 0.28, large-buffers: 0.169, scattered: 0.0474, tenured: 0.0966}, capacities: {large-arrays: 36800k, large-buffers: 22100k, scattered: 31200k, tenured: 31200k}}
    - {duration: 28.6ms, allocation_rate: 1110m/s, shares: {large-arrays: 0.28, large-buffers: 0.169}, capacities: {large-arrays: 46300k, large-buffers: 27900k, scattered: 31200k, tenured: 31200k}}
    - {duration: 187ms, allocation_rate: 475m/s, object_size: 53b, shares: {scattered: 0.0108, tenured: 0.0244}, capacities: {scattered: 18900k, tenured: 18900k}, metaspace_unloaded: 4k}
    - {duration: 166ms, allocation_rate: 487m/s, object_size: 65b, shares: {scattered: 0.012, tenured: 0.0264}, capacities: {scattered: 20000k, tenured: 20000k}}
    - {duration: 325ms, allocation_rate: 473m/s, object_size: 39b, shares: {scattered: 0.0132, tenured: 0.028}, capacities: {scattered: 22300k, tenured: 22300k}}
    - {duration: 26.5ms, allocation_rate: 1100m/s, shares: {large-arrays: 0.269, large-buffers: 0.162}, capacities: {large-arrays: 7190k, large-buffers: 4330k, scattered: 20900k, tenured: 20900k}}
    - {duration: 85.9ms, allocation_rate: 1100m/s, shares: {large-arrays: 0.269, large-buffers: 0.162, scattered: 0.0516, tenured: 0.0972}, capacities: {large-arrays: 30500k, large-buffers: 18400k, scattered: 16400k, tenured: 16400k}}
    - {duration: 39.5ms, allocation_rate: 1100m/s, shares: {large-arrays: 0.269, large-buffers: 0.162}, capacities: {large-arrays: 41200k, large-buffers: 24800k, scattered: 14300k, tenured: 14300k}}
    - {duration: 23ms, allocation_rate: 475m/s, object_size: 49b, shares: {scattered: 0.0111, tenured: 0.0258}, capacities: {large-arrays: 28300k, large-buffers: 17000k, scattered: 13500k, tenured: 13500k}}
    - {duration: 23.3ms, allocation_rate: 469m/s, object_size: 49b, shares: {scattered: 0.0115, tenured: 0.0265}, capacities: {large-arrays: 27900k, large-buffers: 16800k, scattered: 12600k, tenured: 12600k}}
    - {duration: 130ms, allocation_rate: 489m/s, object_size: 57b, shares: {scattered: 0.0168, tenured: 0.0379}, capacities: {large-arrays: 10300k, large-buffers: 6200k, scattered: 13900k, tenured: 15500k}}
    - {duration: 99.5ms, allocation_rate: 469m/s, shares: {scattered: 0.0238, tenured: 0.0529}, capacities: {scattered: 15200k, tenured: 18300k}}
    - {duration: 322ms, allocation_rate: 480m/s, shares: {scattered: 0.0246, tenured: 0.0531}, capacities: {scattered: 19700k, tenured: 27700k}}
    - {duration: 135ms, allocation_rate: 955m/s, shares: {large-arrays: 0.243, large-buffers: 0.146, scattered: 0.0152, tenured: 0.0327}, capacities: {large-arrays: 35500k, large-buffers: 21400k, scattered: 22100k, tenured: 32600k}}
    - {duration: 3.29ms, allocation_rate: 1450m/s, object_size: 46b, dirty_cards_per_mib: 0.75, shares: {large-arrays: 0.234, large-buffers: 0.141, scattered: 0.0731, tenured: 0.17}, capacities: {large-arrays: 36800k, large-buffers: 22200k, scattered: 22500k, tenured: 33500k}}
    - {duration: 9.14ms, allocation_rate: 677m/s, object_size: 27b, dirty_cards_per_mib: 2.9, shares: {large-arrays: 0.131, large-buffers: 0.079}, capacities: {large-arrays: 36900k, large-buffers: 22200k, scattered: 22500k, tenured: 33500k}}
    - {duration: 62.8ms, allocation_rate: 677m/s, object_size: 27b, dirty_cards_per_mib: 2.9, shares: {large-arrays: 0.131, large-buffers: 0.079, scattered: 0.0644, tenured: 0.142}, capacities: {large-arrays: 37500k, large-buffers: 22600k, scattered: 25700k, tenured: 33700k}}
    - {duration: 60.3ms, allocation_rate: 677m/s, object_size: 27b, dirty_cards_per_mib: 2.9, shares: {large-arrays: 0.131, large-buffers: 0.079}, capacities: {large-arrays: 38100k, large-buffers: 23000k, scattered: 25700k, tenured: 33700k}}
    - {duration: 11.9ms, allocation_rate: 516m/s, dirty_cards_per_mib: 68, shares: {scattered: 0.0116, tenured: 0.027}, capacities: {large-arrays: 38100k, large-buffers: 23000k, scattered: 25800k, tenured: 33700k}}
profile:
  sites: []  # Where the recorded program allocated. These change only the names in profiles.
# The uncertainty of the fit. The ranges of whatif come from the ensemble of plausible fits, and the
# log-normal sigmas summarize it.
fit:
  survival: 0.29
  live: 0.075
  cost: 0.14
  concurrent_cost: 0.2
  allocation_rate: 0.018
  ensemble:
    allocation: [1, 0.9996, 1.038, 0.9637, 1.013, 0.9869, 1.029, 0.9721, 0.9294, 1.076, 0.9705, 1.03, 0.9661, 1.035, 1.001, 0.9994, 0.9872, 1.013, 1.011, 0.9889, 0.9634, 1.038, 1.002, 0.998, 1.034, 0.9672, 0.9975, 1.003, 0.978, 1.023, 0.9415, 1.062]
    busy_cpus: [0.5921, 1.689, 0.7029, 1.423, 1.514, 0.6605, 1.24, 0.8066, 1.463, 0.6833, 0.9079, 1.101, 1.148, 0.8713, 0.8637, 1.158, 0.7074, 1.414, 1.119, 0.8937, 1.729, 0.5782, 1.648, 0.6069, 0.6699, 1.493, 1.179, 0.8482, 0.8521, 1.174, 0.6973, 1.434]
    cards: [0.7714, 1.296, 0.9244, 1.082, 0.5079, 1.969, 1.033, 0.9677, 0.5079, 1.969, 1.531, 0.6532, 1.632, 0.6128, 1.445, 0.6921, 0.9754, 1.025, 1.693, 0.5908, 0.444, 2.252, 0.7531, 1.328, 1.363, 0.7338, 0.6101, 1.639, 0.9181, 1.089, 0.7704, 1.298]
    clumps: [0.8427, 1.187, 1.282, 0.7803, 1.545, 0.6472, 1.128, 0.8864, 0.7797, 1.283, 1.673, 0.5978, 0.7812, 1.28, 0.4286, 2.333, 0.8096, 1.235, 0.6238, 1.603, 1.014, 0.9866, 0.9724, 1.028, 1.32, 0.7576, 0.4273, 2.34, 0.9227, 1.084, 1.743, 0.5738]
    copying: [1.005, 0.995, 0.9503, 1.052, 0.7842, 1.275, 0.9708, 1.03, 0.9518, 1.051, 1.207, 0.8286, 0.9385, 1.066, 0.9993, 1.001, 1.199, 0.8343, 0.8137, 1.229, 0.8102, 1.234, 0.9636, 1.038, 0.9436, 1.06, 0.8841, 1.131, 0.862, 1.16, 1.074, 0.931]
    cycle_marking: [0.869, 1.151, 1.018, 0.9819, 1.313, 0.7619, 0.9368, 1.068, 1.094, 0.9139, 0.7802, 1.282, 1.114, 0.8976, 0.7038, 1.421, 0.6354, 1.574, 0.7092, 1.41, 0.9111, 1.098, 1.28, 0.7811, 0.7863, 1.272, 1.119, 0.894, 1.415, 0.7066, 0.8875, 1.127]
    data_per_visit: [1.33, 0.752, 0.9134, 1.095, 0.8721, 1.147, 1.024, 0.9765, 0.9744, 1.026, 0.8489, 1.178, 0.833, 1.201, 1.202, 0.8321, 1.259, 0.7942, 1.242, 0.8053, 0.6998, 1.429, 1.447, 0.6911, 1.23, 0.8128, 1.118, 0.8944, 0.9221, 1.084, 1.272, 0.7862]
    first_touch: [0.9553, 1.047, 4.317, 0.2316, 0.486, 2.058, 3.613, 0.2768, 0.7726, 1.294, 0.6584, 1.519, 1.134, 0.8821, 1.146, 0.8728, 0.3631, 2.754, 0.515, 1.942, 1.592, 0.6283, 0.9526, 1.05, 0.4637, 2.157, 1.368, 0.731, 1.061, 0.9422, 1.078, 0.928]
    full_gc_committed: [1.034, 0.9667, 1.168, 0.856, 1.033, 0.9678, 1.204, 0.8303, 1.029, 0.9719, 0.8343, 1.199, 0.8061, 1.241, 1.308, 0.7647, 1.125, 0.8889, 0.5921, 1.689, 1.257, 0.7956, 0.8695, 1.15, 0.7184, 1.392, 0.946, 1.057, 1.313, 0.7618, 1.018, 0.982]
    full_gc_fixed: [0.7593, 1.317, 0.8732, 1.145, 0.9588, 1.043, 0.8118, 1.232, 1.105, 0.9046, 0.7764, 1.288, 1.013, 0.987, 1.416, 0.7061, 1.137, 0.8792, 0.9546, 1.048, 0.9303, 1.075, 1.001, 0.999, 0.915, 1.093, 0.9019, 1.109, 0.7749, 1.291, 0.8396, 1.191]
    full_gc_live: [0.9035, 1.107, 1.062, 0.9419, 1.186, 0.8429, 0.962, 1.039, 1.041, 0.9606, 0.9916, 1.009, 1.017, 0.9828, 0.8639, 1.158, 0.9006, 1.11, 0.6819, 1.466, 0.8382, 1.193, 1.14, 0.8776, 0.9139, 1.094, 0.894, 1.119, 1.245, 0.8035, 1.28, 0.7814]
    full_gc_used: [0.8664, 1.154, 1.057, 0.9465, 1.399, 0.7149, 1.322, 0.7564, 0.9721, 1.029, 1.346, 0.743, 1.418, 0.705, 1.407, 0.7107, 0.7673, 1.303, 0.5796, 1.725, 0.915, 1.093, 1.002, 0.9978, 0.8819, 1.134, 1.123, 0.8907, 1.384, 0.7223, 0.875, 1.143]
    iteration_data: [0.6739, 1.484, 0.6221, 1.608, 0.9709, 1.03, 0.5422, 1.844, 0.5948, 1.681, 3.118, 0.3207, 1.156, 0.865, 0.662, 1.51, 0.8303, 1.204, 0.5882, 1.7, 3.001, 0.3333, 0.6759, 1.479, 1.012, 0.9879, 1.259, 0.7942, 1.623, 0.616, 1.341, 0.746]
    large_sizes: [0.4144, 2.413, 1.099, 0.9103, 1.786, 0.5598, 1.359, 0.7361, 1.141, 0.8762, 1.065, 0.9392, 3.58, 0.2793, 1.088, 0.9189, 4.803, 0.2082, 0.4902, 2.04, 0.3563, 2.807, 0.4813, 2.078, 1.615, 0.6194, 0.705, 1.418, 0.57, 1.754, 2.57, 0.3891]
    lifetimes: [2.359, 0.4239, 0.6241, 1.602, 1.309, 0.7639, 0.9483, 1.055, 2.173, 0.4602, 1.811, 0.5522, 1.335, 0.7488, 0.5001, 2, 1.01, 0.99, 0.386, 2.591, 1.2, 0.8333, 1.072, 0.9328, 0.5089, 1.965, 0.9644, 1.037, 0.736, 1.359, 1.283, 0.7792]
    live_set: [1.067, 0.9371, 0.9486, 1.054, 1.124, 0.8894, 1.173, 0.8528, 0.9762, 1.024, 1.123, 0.8908, 1.147, 0.8717, 1.059, 0.9444, 0.8314, 1.203, 1.106, 0.9043, 1.113, 0.8987, 1.149, 0.8702, 0.9009, 1.11, 1.115, 0.8967, 1.175, 0.8512, 0.9461, 1.057]
    machine: [1.055, 0.9482, 1.026, 0.9747, 0.9221, 1.085, 0.866, 1.155, 1.023, 0.9776, 0.905, 1.105, 1.146, 0.8724, 1.209, 0.8273, 1.122, 0.8913, 1.145, 0.8734, 1.127, 0.8871, 0.9446, 1.059, 1.049, 0.9529, 1.17, 0.8545, 0.8846, 1.13, 0.9632, 1.038]
    marking_slowdown: [2.329, 0.4294, 0.6086, 1.643, 0.5977, 1.673, 0.9097, 1.099, 0.6922, 1.445, 0.5745, 1.741, 2.513, 0.398, 3.432, 0.2914, 0.9024, 1.108, 1.068, 0.9364, 0.5008, 1.997, 0.6411, 1.56, 2.214, 0.4517, 1.673, 0.5978, 0.7954, 1.257, 1.245, 0.803]
    mean_object: [0.7144, 1.4, 0.6793, 1.472, 1.154, 0.8663, 1.431, 0.699, 2.413, 0.4144, 1.584, 0.6311, 0.6561, 1.524, 0.8295, 1.205, 1.738, 0.5754, 0.8172, 1.224, 1.175, 0.851, 1.215, 0.8229, 1.81, 0.5524, 0.7045, 1.419, 0.7836, 1.276, 1.059, 0.9446]
    old_cards: [1.094, 0.914, 1.532, 0.6527, 0.4984, 2.006, 0.6172, 1.62, 3.101, 0.3225, 0.3562, 2.808, 1.393, 0.7177, 1.457, 0.6865, 0.5718, 1.749, 1.133, 0.8825, 0.4292, 2.33, 0.2538, 3.94, 1.685, 0.5936, 2.755, 0.363, 0.8182, 1.222, 0.7651, 1.307]
    parallel_cards: [1.669, 0.5992, 1.795, 0.557, 1.34, 0.746, 1.135, 0.8814, 0.8108, 1.233, 2.509, 0.3986, 1.17, 0.8544, 0.5821, 1.718, 1.665, 0.6007, 0.3082, 3.245, 0.9617, 1.04, 1.011, 0.9891, 0.7571, 1.321, 1.174, 0.8516, 1.684, 0.5937, 0.2416, 4.138]
    parallel_copying: [1.246, 0.8026, 0.7083, 1.412, 1.585, 0.6308, 1.108, 0.9029, 0.5148, 1.943, 1.376, 0.7267, 1.125, 0.8888, 1.445, 0.6922, 0.7728, 1.294, 0.7666, 1.305, 0.7281, 1.374, 1.136, 0.8805, 1.314, 0.7609, 0.86, 1.163, 1.023, 0.9776, 0.9251, 1.081]
    parallel_fixed: [0.7735, 1.293, 1.53, 0.6534, 2.348, 0.4259, 0.3254, 3.073, 1.023, 0.9777, 1.039, 0.9623, 2.155, 0.4641, 0.8235, 1.214, 2.02, 0.4951, 1.848, 0.5411, 0.7201, 1.389, 1.029, 0.9718, 0.6698, 1.493, 0.8175, 1.223, 0.8115, 1.232, 1.889, 0.5295]
    parallel_full_gc_fixed: [1.167, 0.8568, 1.067, 0.9374, 1.279, 0.7817, 1.096, 0.9124, 1.229, 0.8139, 1.366, 0.7322, 1.123, 0.8901, 0.8345, 1.198, 1.17, 0.8545, 1.342, 0.7454, 0.9907, 1.009, 0.956, 1.046, 1.058, 0.9453, 0.9322, 1.073, 0.8007, 1.249, 1.098, 0.9105]
    parallel_full_gc_live: [1.677, 0.5963, 0.9321, 1.073, 1.222, 0.8184, 0.6745, 1.483, 1.251, 0.7996, 0.9626, 1.039, 0.6496, 1.539, 0.7466, 1.339, 0.7175, 1.394, 1.098, 0.9104, 1.212, 0.8252, 0.573, 1.745, 0.6743, 1.483, 0.8127, 1.23, 0.5334, 1.875, 1.004, 0.9959]
    pause_fixed: [1.098, 0.9111, 0.8553, 1.169, 0.8192, 1.221, 1.009, 0.9913, 1.082, 0.9239, 1.143, 0.8751, 0.7237, 1.382, 1.131, 0.884, 0.7957, 1.257, 1.226, 0.8156, 0.9291, 1.076, 0.9335, 1.071, 0.9407, 1.063, 0.916, 1.092, 1.073, 0.9318, 1.165, 0.8585]
    per_region: [0.6731, 1.486, 1.092, 0.9158, 1.355, 0.7379, 1.014, 0.9862, 0.6219, 1.608, 0.8646, 1.157, 0.8967, 1.115, 0.7574, 1.32, 0.6689, 1.495, 1.052, 0.9504, 0.5267, 1.899, 0.8003, 1.249, 1.282, 0.7798, 1.492, 0.6703, 1.251, 0.7996, 0.8003, 1.25]
    rebuilding: [0.9622, 1.039, 1.022, 0.9787, 1.003, 0.9974, 0.7947, 1.258, 0.95, 1.053, 0.8245, 1.213, 0.6222, 1.607, 0.6363, 1.571, 1.42, 0.7043, 0.8731, 1.145, 0.5256, 1.903, 0.7985, 1.252, 1.286, 0.7775, 0.5672, 1.763, 0.8847, 1.13, 1.466, 0.6823]
    recopying: [1.133, 0.8824, 1.157, 0.8646, 1.38, 0.7247, 1.433, 0.698, 0.8081, 1.238, 0.6907, 1.448, 0.9169, 1.091, 1.044, 0.9579, 0.8647, 1.156, 0.9514, 1.051, 1.028, 0.9725, 0.7729, 1.294, 1.164, 0.8588, 1.158, 0.8634, 1.277, 0.783, 0.7131, 1.402]
    reference_arrays: [0.3292, 3.038, 0.8831, 1.132, 1.6, 0.6249, 0.7805, 1.281, 0.2981, 3.354, 0.2195, 4.555, 3.057, 0.3271, 0.2805, 3.566, 8.876, 0.1127, 1.848, 0.5411, 0.9445, 1.059, 0.9978, 1.002, 1.322, 0.7563, 1.026, 0.9748, 0.6758, 1.48, 0.9647, 1.037]
    reference_share: [0.8045, 1.243, 0.7745, 1.291, 1.002, 0.9984, 1.261, 0.793, 0.976, 1.025, 1.632, 0.6126, 0.6075, 1.646, 0.7809, 1.281, 0.7696, 1.299, 0.3797, 2.634, 0.5993, 1.669, 0.9756, 1.025, 1.121, 0.892, 0.7102, 1.408, 0.5173, 1.933, 1.102, 0.9074]
    remark: [0.9794, 1.021, 0.9292, 1.076, 0.9407, 1.063, 0.9646, 1.037, 0.8567, 1.167, 0.8893, 1.125, 0.8295, 1.206, 1.041, 0.961, 0.7424, 1.347, 0.906, 1.104, 0.8967, 1.115, 1.226, 0.8157, 1.038, 0.9633, 0.8899, 1.124, 1.196, 0.836, 0.8466, 1.181]
    roots: [0.9841, 1.016, 1.37, 0.7299, 1.378, 0.7259, 1.119, 0.8938, 1.064, 0.94, 0.9768, 1.024, 0.8165, 1.225, 0.9564, 1.046, 1.09, 0.9171, 0.9073, 1.102, 0.9494, 1.053, 0.8868, 1.128, 1.165, 0.8581, 1.075, 0.9301, 1.045, 0.9572, 0.9895, 1.011]
    serial_cards: [0.3994, 2.504, 1.147, 0.8717, 1.174, 0.8514, 0.5452, 1.834, 0.7537, 1.327, 0.7368, 1.357, 1.121, 0.8925, 0.3646, 2.743, 0.3739, 2.675, 0.773, 1.294, 1.471, 0.68, 0.4786, 2.089, 0.8726, 1.146, 0.888, 1.126, 1.132, 0.8832, 2.179, 0.459]
    serial_copying: [0.595, 1.681, 0.6273, 1.594, 0.5773, 1.732, 1.392, 0.7185, 1.935, 0.5168, 0.5839, 1.713, 1.561, 0.6404, 1.989, 0.5026, 1.132, 0.8835, 0.7323, 1.366, 1.245, 0.8033, 1.733, 0.5772, 0.5479, 1.825, 1.512, 0.6614, 1.261, 0.7929, 1.547, 0.6465]
    serial_fixed: [0.6811, 1.468, 0.5442, 1.838, 0.9391, 1.065, 0.7615, 1.313, 0.5617, 1.78, 1.45, 0.6895, 0.6412, 1.559, 0.9452, 1.058, 1.037, 0.9641, 1.257, 0.7958, 1.054, 0.9484, 1.127, 0.8871, 1.062, 0.9417, 1.28, 0.7815, 0.313, 3.195, 1.575, 0.6349]
    serial_full_gc_fixed: [0.8464, 1.181, 0.9689, 1.032, 0.943, 1.06, 0.8456, 1.183, 1.053, 0.9497, 1.094, 0.9139, 1.244, 0.8041, 1.21, 0.8264, 0.8691, 1.151, 1.561, 0.6406, 0.7991, 1.251, 0.8587, 1.165, 1.396, 0.7165, 0.9985, 1.002, 0.9126, 1.096, 0.762, 1.312]
    serial_full_gc_live: [0.9956, 1.004, 2.103, 0.4754, 1.025, 0.9758, 0.7463, 1.34, 0.6836, 1.463, 1.328, 0.753, 0.9364, 1.068, 1.204, 0.8305, 1.031, 0.9702, 1.492, 0.6702, 0.925, 1.081, 0.957, 1.045, 0.8314, 1.203, 1.771, 0.5645, 0.9642, 1.037, 1.077, 0.9287]
    serial_full_gc_walk: [1.625, 0.6152, 0.876, 1.142, 1.893, 0.5284, 1.319, 0.7581, 2.228, 0.4488, 1.118, 0.8942, 1.049, 0.9534, 0.7618, 1.313, 1.412, 0.7084, 0.9345, 1.07, 1.141, 0.8763, 1.079, 0.9269, 0.5174, 1.933, 0.7085, 1.411, 0.4485, 2.23, 1.116, 0.8963]
    serial_share: [0.9424, 1.061, 1.535, 0.6515, 1.036, 0.9651, 1.075, 0.9299, 1.132, 0.8831, 0.658, 1.52, 1.325, 0.7546, 0.918, 1.089, 0.9779, 1.023, 1.508, 0.6632, 1.26, 0.7935, 1.719, 0.5819, 1.108, 0.9029, 1.021, 0.9799, 1.37, 0.73, 1.156, 0.8652]
    shenandoah_barriers: [1.366, 0.7318, 1.104, 0.906, 0.3886, 2.573, 0.9046, 1.105, 0.3133, 3.192, 1.774, 0.5637, 0.8489, 1.178, 1.115, 0.8971, 2.091, 0.4783, 1.104, 0.9056, 1.037, 0.9642, 0.282, 3.547, 1.355, 0.7381, 0.4999, 2, 4.003, 0.2498, 1.97, 0.5075]
    shenandoah_clearing: [0.6267, 1.596, 3.496, 0.2861, 0.8844, 1.131, 1.317, 0.7592, 0.5888, 1.698, 0.3834, 2.608, 0.8697, 1.15, 3.338, 0.2996, 0.4192, 2.385, 0.7414, 1.349, 0.302, 3.311, 2.165, 0.4619, 0.5912, 1.691, 3.212, 0.3113, 3.272, 0.3057, 1.196, 0.8362]
    shenandoah_evacuation: [0.4693, 2.131, 1.154, 0.8663, 1.983, 0.5044, 1.574, 0.6355, 4.326, 0.2312, 0.5896, 1.696, 0.9795, 1.021, 2.331, 0.429, 0.5611, 1.782, 1.298, 0.7703, 1.553, 0.644, 0.4581, 2.183, 1.169, 0.8551, 3.818, 0.2619, 0.4869, 2.054, 0.4063, 2.461]
    shenandoah_marking: [1.262, 0.7922, 0.718, 1.393, 0.761, 1.314, 1.367, 0.7315, 0.4822, 2.074, 0.3854, 2.595, 1.277, 0.7828, 0.5447, 1.836, 1.127, 0.8871, 1.431, 0.6986, 0.415, 2.409, 1.376, 0.7268, 1.622, 0.6165, 0.9229, 1.084, 0.6526, 1.532, 0.8202, 1.219]
    shenandoah_old_marking: [0.5463, 1.83, 1.053, 0.9495, 0.8804, 1.136, 1.499, 0.6669, 1.015, 0.9851, 0.4567, 2.189, 0.9673, 1.034, 1.884, 0.5307, 2.879, 0.3473, 1.47, 0.6803, 0.8231, 1.215, 0.6342, 1.577, 2.437, 0.4103, 1.009, 0.9915, 1.55, 0.645, 1.368, 0.7312]
    shenandoah_pauses: [1.209, 0.8268, 1.293, 0.7735, 0.7561, 1.323, 2.334, 0.4284, 0.7291, 1.372, 1.189, 0.8408, 1.043, 0.9583, 0.5181, 1.93, 0.6859, 1.458, 1.874, 0.5337, 0.8216, 1.217, 0.967, 1.034, 0.5646, 1.771, 0.7287, 1.372, 1.163, 0.8598, 1.782, 0.5612]
    shenandoah_remembered: [1.012, 0.9882, 0.8433, 1.186, 0.5195, 1.925, 0.6318, 1.583, 0.9371, 1.067, 0.3882, 2.576, 1.296, 0.7715, 0.9888, 1.011, 1.159, 0.863, 0.916, 1.092, 0.7361, 1.359, 0.8755, 1.142, 0.6276, 1.593, 1.932, 0.5177, 0.6125, 1.633, 0.8621, 1.16]
    shenandoah_roots: [3.12, 0.3205, 0.9877, 1.012, 0.7302, 1.369, 1.286, 0.7774, 0.1988, 5.029, 0.8002, 1.25, 2.57, 0.3891, 1.807, 0.5535, 1.382, 0.7237, 0.3916, 2.553, 2.591, 0.386, 0.3005, 3.328, 0.7821, 1.279, 0.6178, 1.619, 0.1484, 6.737, 1.251, 0.7993]
    shenandoah_unloading: [1.347, 0.7423, 1.307, 0.7648, 0.5615, 1.781, 0.7215, 1.386, 1.371, 0.7293, 0.9814, 1.019, 1.006, 0.9944, 0.8506, 1.176, 1.252, 0.7984, 0.6809, 1.469, 0.5167, 1.935, 0.7614, 1.313, 0.5368, 1.863, 1.136, 0.8799, 1.072, 0.9329, 2.509, 0.3986]
    shenandoah_updating: [0.4034, 2.479, 1.228, 0.8141, 0.739, 1.353, 0.5983, 1.671, 1.261, 0.7928, 0.7164, 1.396, 0.7212, 1.387, 0.4686, 2.134, 0.577, 1.733, 0.7836, 1.276, 0.6538, 1.529, 0.9451, 1.058, 1.313, 0.7615, 1.187, 0.8426, 0.7446, 1.343, 1.145, 0.8737]
    shortest_lifetime: [0.6306, 1.586, 0.1629, 6.14, 1.757, 0.569, 1.507, 0.6635, 0.4639, 2.155, 1.179, 0.8482, 0.4702, 2.127, 0.4891, 2.045, 2.495, 0.4008, 0.1286, 7.775, 0.6476, 1.544, 4.823, 0.2074, 0.8045, 1.243, 2.557, 0.3911, 0.7662, 1.305, 0.8106, 1.234]
    stores: [2.313, 0.4323, 0.7291, 1.372, 0.9064, 1.103, 0.8734, 1.145, 1.461, 0.6843, 0.6005, 1.665, 0.7283, 1.373, 1.238, 0.808, 1.204, 0.8309, 0.7183, 1.392, 1.68, 0.5954, 0.5105, 1.959, 0.9719, 1.029, 0.9569, 1.045, 0.5645, 1.771, 2.069, 0.4834]
    straggler_lives: [0.4647, 2.152, 1.229, 0.8136, 0.1534, 6.521, 2.416, 0.4139, 0.2339, 4.275, 0.3572, 2.799, 23.32, 0.04288, 3.501, 0.2856, 0.09235, 10.83, 3.068, 0.326, 3.722, 0.2686, 0.1874, 5.337, 0.7333, 1.364, 1.372, 0.7287, 0.356, 2.809, 6.832, 0.1464]
    stragglers: [0.1764, 5.668, 0.8679, 1.152, 0.6449, 1.551, 0.4981, 2.008, 0.7453, 1.342, 3.047, 0.3281, 1.728, 0.5787, 0.5118, 1.954, 0.9174, 1.09, 0.6694, 1.494, 0.9983, 1.002, 1.088, 0.9193, 0.6373, 1.569, 0.7769, 1.287, 0.7047, 1.419, 1.014, 0.9857]
    survival: [1.3, 0.7695, 0.636, 1.572, 1.312, 0.7623, 1.323, 0.7556, 0.9336, 1.071, 0.7635, 1.31, 0.3887, 2.573, 0.6488, 1.541, 0.6767, 1.478, 1.013, 0.987, 0.476, 2.101, 0.8376, 1.194, 1.069, 0.9352, 1.178, 0.8486, 1.266, 0.7897, 0.8233, 1.215]
    time: [1.014, 0.986, 0.9964, 1.004, 1.014, 0.9866, 0.9164, 1.091, 1.11, 0.9005, 1.07, 0.9349, 1.024, 0.9764, 0.9565, 1.045, 1.021, 0.9798, 1.158, 0.8635, 0.9133, 1.095, 1.098, 0.911, 1.024, 0.9766, 1.055, 0.9481, 0.9892, 1.011, 1, 0.9995]
    tracing: [1.071, 0.9334, 1.058, 0.9456, 0.698, 1.433, 1.017, 0.983, 0.9417, 1.062, 1.261, 0.7933, 0.8146, 1.228, 1.358, 0.7365, 1.081, 0.9251, 1.234, 0.8106, 1.236, 0.8093, 0.8317, 1.202, 1.11, 0.9005, 1.05, 0.9525, 0.72, 1.389, 0.9941, 1.006]
    turnover: [0.9382, 1.066, 1.055, 0.9476, 0.8126, 1.231, 1.128, 0.8863, 0.9801, 1.02, 0.7898, 1.266, 1.043, 0.9592, 0.8611, 1.161, 1.117, 0.8953, 1.138, 0.8788, 0.9418, 1.062, 0.9518, 1.051, 0.9151, 1.093, 0.8738, 1.144, 0.8886, 1.125, 0.7348, 1.361]
    zgc_barriers: [0.4918, 2.034, 0.447, 2.237, 1.456, 0.6867, 6.307, 0.1586, 1.705, 0.5866, 2.357, 0.4243, 0.2459, 4.066, 7.474, 0.1338, 1.517, 0.6591, 2.035, 0.4913, 0.6501, 1.538, 0.4494, 2.225, 0.2527, 3.957, 2.136, 0.4683, 0.9946, 1.005, 0.5728, 1.746]
    zgc_marking: [1.844, 0.5422, 0.8119, 1.232, 1.107, 0.9031, 0.9939, 1.006, 1.056, 0.9469, 0.6254, 1.599, 0.5156, 1.939, 1.374, 0.7276, 0.7688, 1.301, 0.2987, 3.348, 0.8424, 1.187, 2.534, 0.3946, 0.8759, 1.142, 0.9545, 1.048, 0.7527, 1.329, 0.7007, 1.427]
    zgc_pauses: [1.351, 0.74, 0.753, 1.328, 1.047, 0.9551, 0.8241, 1.213, 1.084, 0.9228, 1.219, 0.8202, 1.549, 0.6456, 1.179, 0.8483, 1.197, 0.8353, 1.121, 0.8918, 1.255, 0.7971, 1.205, 0.83, 0.7456, 1.341, 1.199, 0.8338, 1.507, 0.6637, 1.181, 0.8464]
    zgc_relocation: [0.5579, 1.792, 0.5258, 1.902, 0.5649, 1.77, 0.8502, 1.176, 0.3837, 2.606, 0.402, 2.488, 0.4625, 2.162, 1.085, 0.9217, 0.4086, 2.447, 1.286, 0.7776, 0.645, 1.55, 1.124, 0.8895, 0.3014, 3.317, 0.3359, 2.977, 1.407, 0.7106, 3.067, 0.3261]
    zgc_roots: [2.08, 0.4808, 1.536, 0.6511, 1.093, 0.9149, 0.7524, 1.329, 0.8323, 1.202, 1.248, 0.8016, 0.7269, 1.376, 1.169, 0.8552, 1.682, 0.5944, 1.038, 0.9637, 1.008, 0.992, 1.122, 0.891, 1.026, 0.9746, 0.9144, 1.094, 0.5827, 1.716, 0.504, 1.984]
    zgc_selection: [0.7454, 1.342, 1.567, 0.6383, 0.4003, 2.498, 1.284, 0.7787, 0.7029, 1.423, 0.7234, 1.382, 1.759, 0.5686, 1.189, 0.8407, 1.11, 0.9013, 0.3458, 2.892, 1.592, 0.6282, 0.9547, 1.047, 0.263, 3.802, 0.8403, 1.19, 0.2437, 4.103, 0.3446, 2.902]
    zgc_unloading: [1.685, 0.5933, 0.9122, 1.096, 1.706, 0.5861, 0.7746, 1.291, 0.8416, 1.188, 0.7524, 1.329, 0.5338, 1.873, 1.358, 0.7365, 1.449, 0.6901, 0.2752, 3.634, 0.7705, 1.298, 1.664, 0.6009, 0.4563, 2.192, 1.062, 0.9414, 0.5043, 1.983, 2.128, 0.47]
  live_bound: 192m
  notes:
    - "A GC log does not show the application's CPU use. heapcast assumes 80% of one CPU, as top would show it. If it uses, say, 250%, add --busy-cpus 2.5."
