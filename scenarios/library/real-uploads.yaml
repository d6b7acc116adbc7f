# An idle service with bursts of large buffers (+2%, +17%)
# Fitted by heapcast calibrate to a log of 5.66 s. The log has 49 collections and 462 ms of pauses; this
# scenario gives 50 and 538 ms. It describes the program, so it holds under other flags.
version: 1
machine:
  cpus: 2
  memory: 24102m
  costs:
    pause_fixed: 726us
    roots: 615us
    per_region: 4.06us
    copy_per_mib: 387us
    copy_per_million_objects: 28.7ms
    update_per_million_references: 4.82ms
    scan_per_thousand_cards: 270us
    merge_per_thousand_cards: 33.2us
    cards_per_old_mib: 0
    marking_slowdown: 1.2
    live_data_per_visit: 20.41k
    recopy_factor: 0.596
    serial_share: 0.128
    worker_start: 13.3us
    steal: 1.66us
    scan_state: 6.63us
    scan_state_per_thousand_regions: 13.3us
    mark_per_mib: 299us
    mark_per_million_objects: 22.2ms
    rebuild_share: 0.431
    remark: 2.18ms
    cleanup: 251us
    full_gc_factor: 1.44
    first_touch_per_mib: 478us
    noise: 0.19
    per_collected_gib: 2.08ms
    full_gc_fixed: 1.9ms
    full_gc_per_class_mib: 554us
    full_gc_per_used_gib: 12.2ms
    full_gc_per_committed_gib: 3.55ms
    fixed_noise_factor: 2.44
    cycle_marking_factor: 0.554
    shenandoah:
      evacuation_factor: 0.675
      update_factor: 0.299
      pause: 34us
      per_thousand_regions: 109us
      clear_marks_per_gib: 1.9ms
      class_unloading: 1.11ms
      barrier_slowdown: 1.12
      cycle_slowdown: 1.2
      roots: 151us
    serial:
      fixed_factor: 0.219
      roots_factor: 0.393
      card_table_per_gib: 2.26ms
      full_gc_walk_per_gib: 130ms
    parallel:
      card_table_per_gib: 2.26ms
      full_gc_live_factor: 1.16
      full_gc_moving_factor: 0.65
      full_gc_walk_per_gib: 9.05ms
    zgc:
      marking_fixed: 4.53ms
      relocation_factor: 1.11
      unloading_factor: 0.496
      selection: 2.63ms
      pause: 17.8us
      cycle_slowdown: 1.22
jvm:  # How the logged JVM was run.
  jdk: 21
  version: "21.0.10"
  flags: -XX:+UseG1GC -Xms224m -Xmx224m -XX:+AlwaysPreTouch
workload:
  kind: statistical
  threads: 1  # busy; a log cannot show this
  idle: 0.55
  dirty_cards_per_mib: 0
  metaspace: 0
  layout:  # The objects that the sizes hold for. Flags that change the layout convert them.
    header: 12b
    reference: 4b
    alignment: 8b
    reference_share: 0.3
    mean_object: 56b
  # What outlives its allocation. Exponential lifetimes come from the survivors. Permanent data is what
  # start-up keeps. A queue or cache holds what marking and Full GCs found alive. Large ones were humongous;
  # their sizes are guesses. Stragglers are the few objects that keep a region from being all garbage.
  populations:
    - {name: permanent, lifetime: immortal, clump: 192k}
    - {name: tenured, lifetime: queue, capacity: 0, clump: 192k}
    - {name: scattered, lifetime: cache, capacity: 0}
    - {name: large-buffers, lifetime: queue, capacity: 0, shape: primitive_array, size: 522k, max_size: 8150k}
    - {name: large-arrays, lifetime: queue, capacity: 0, shape: primitive_array, size: 522k, max_size: 8150k, old_referrers: true}
    - {name: stragglers, lifetime: exponential, mean: 102000m, share: 1.51e-07, size: 64b, clump: 64b}
  # The log's course, without its pauses. Shares are of the bytes allocated. An object size stands for the
  # cost of copying.
  phases:
    - {duration: 51.1ms, allocation_rate: 213m/s, object_size: 36b, shares: {permanent: 0.0153, scattered: 0.00525, tenured: 0.0205}, capacities: {scattered: 63.574k, tenured: 231k}, metaspace_loaded: 134k}
    - {duration: 457ms, allocation_rate: 464m/s, object_size: 41b, shares: {scattered: 0.0136, tenured: 0.0308}, capacities: {scattered: 3260k, tenured: 6590k}, metaspace_loaded: 58k}
    - {duration: 255ms, allocation_rate: 455m/s, object_size: 40b, shares: {large-arrays: 0.0289, large-buffers: 0.0174, scattered: 0.0237, tenured: 0.052}, capacities: {large-arrays: 3570k, large-buffers: 2150k, scattered: 6310k, tenured: 12400k}, metaspace_loaded: 67k}
    - {duration: 163ms, allocation_rate: 911m/s, object_size: 27b, shares: {large-arrays: 0.248, large-buffers: 0.149, scattered: 0.0414, tenured: 0.0873}, capacities: {large-arrays: 39200k, large-buffers: 23600k, scattered: 13200k, tenured: 24300k}, metaspace_loaded: 1k}
    - {duration: 90.9ms, allocation_rate: 479m/s, object_size: 37b, shares: {scattered: 0.0143, tenured: 0.0289}, capacities: {large-arrays: 19000k, large-buffers: 11500k, scattered: 13800k, tenured: 23600k}}
    - {duration: 186ms, allocation_rate: 487m/s, object_size: 66b, shares: {scattered: 0.0118, tenured: 0.0264}, capacities: {scattered: 15000k, tenured: 23400k}}
    - {duration: 247ms, allocation_rate: 472m/s, shares: {scattered: 0.0122, tenured: 0.026}, capacities: {scattered: 16600k, tenured: 23000k}}
    - {duration: 170ms, allocation_rate: 701m/s, shares: {large-arrays: 0.15, large-buffers: 0.0902, scattered: 0.0239, tenured: 0.048}, capacities: {large-arrays: 19000k, large-buffers: 11500k, scattered: 19800k, tenured: 24500k}}
    - {duration: 15.2ms, allocation_rate: 1000m/s, shares: {large-arrays: 0.279, large-buffers: 0.168}, capacities: {large-arrays: 20900k, large-buffers: 12600k, scattered: 19800k, tenured: 24500k}}
    - {duration: 55.9ms, allocation_rate: 1000m/s, shares: {large-arrays: 0.279, large-buffers: 0.168, scattered: 0.0496, tenured: 0.0953}, capacities: {large-arrays: 27700k, large-buffers: 16700k, scattered: 22900k, tenured: 24500k}}
    - {duration: 36.2ms, allocation_rate: 1000m/s, shares: {large-arrays: 0.279, large-buffers: 0.168}, capacities: {large-arrays: 32100k, large-buffers: 19300k, scattered: 22900k, tenured: 24500k}}
    - {duration: 67.4ms, allocation_rate: 441m/s, object_size: 50b, shares: {scattered: 0.0116, tenured: 0.0267}, capacities: {large-arrays: 26800k, large-buffers: 16100k, scattered: 23300k, tenured: 23800k}}
    - {duration: 39.5ms, allocation_rate: 451m/s, object_size: 60b, dirty_cards_per_mib: 56, shares: {scattered: 0.0115, tenured: 0.0265}, capacities: {large-arrays: 19500k, large-buffers: 11700k, scattered: 23300k, tenured: 23300k}}
    - {duration: 194ms, allocation_rate: 395m/s, object_size: 35b, dirty_cards_per_mib: 56, shares: {scattered: 0.012, tenured: 0.027}, capacities: {scattered: 22200k, tenured: 22200k}}
    - {duration: 432ms, allocation_rate: 438m/s, object_size: 32b, dirty_cards_per_mib: 56, shares: {scattered: 0.0131, tenured: 0.0279}, capacities: {scattered: 19600k, tenured: 19600k}}
    - {duration: 35.3ms, allocation_rate: 1110m/s, dirty_cards_per_mib: 31, shares: {large-arrays: 0.279, large-buffers: 0.168}, capacities: {large-arrays: 9590k, large-buffers: 5770k, scattered: 19600k, tenured: 19600k}}
    - {duration: 73.9ms, allocation_rate: 1110m/s, dirty_cards_per_mib: 31, shares: {large-arrays: 0.279, large-buffers: 0.168, scattered: 0.0496, tenured: 0.0952}, capacities: {large-arrays: 29700k, large-buffers: 17900k, scattered: 21600k, tenured: 21600k}}
    - {duration: 41.8ms, allocation_rate: 1110m/s, dirty_cards_per_mib: 31, shares: {large-arrays: 0.279, large-buffers: 0.168}, capacities: {large-arrays: 41000k, large-buffers: 24700k, scattered: 21600k, tenured: 21600k}}
    - {duration: 23.9ms, allocation_rate: 456m/s, dirty_cards_per_mib: 110, shares: {scattered: 0.011, tenured: 0.0257}, capacities: {large-arrays: 28900k, large-buffers: 17400k, scattered: 21600k, tenured: 21600k}}
    - {duration: 23.5ms, allocation_rate: 464m/s, dirty_cards_per_mib: 110, shares: {scattered: 0.0112, tenured: 0.0259}, capacities: {large-arrays: 28500k, large-buffers: 17200k, scattered: 21500k, tenured: 21500k}}
    - {duration: 139ms, allocation_rate: 456m/s, object_size: 44b, dirty_cards_per_mib: 130, shares: {scattered: 0.0118, tenured: 0.0271}, capacities: {large-arrays: 3020k, large-buffers: 1820k, scattered: 22000k, tenured: 22000k}}
    - {duration: 102ms, allocation_rate: 466m/s, object_size: 30b, shares: {scattered: 0.0128, tenured: 0.0288}, capacities: {scattered: 21.875m, tenured: 21.875m}}
    - {duration: 343ms, allocation_rate: 470m/s, object_size: 20b, shares: {scattered: 0.0123, tenured: 0.0268}, capacities: {scattered: 23600k, tenured: 23600k}}
    - {duration: 41.6ms, allocation_rate: 429m/s, object_size: 36b, shares: {scattered: 0.0197, tenured: 0.0426}, capacities: {scattered: 24000k, tenured: 24000k}}
    - {duration: 18.1ms, allocation_rate: 1100m/s, shares: {large-arrays: 0.28, large-buffers: 0.169}, capacities: {large-arrays: 5640k, large-buffers: 3400k, scattered: 24000k, tenured: 24000k}}
    - {duration: 92.4ms, allocation_rate: 1100m/s, shares: {large-arrays: 0.28, large-buffers: 0.169, scattered: 0.0476, tenured: 0.097}, capacities: {large-arrays: 34500k, large-buffers: 20800k, scattered: 29300k, tenured: 29300k}}
    - {duration: 28.6ms, allocation_rate: 1100m/s, shares: {large-arrays: 0.28, large-buffers: 0.169}, capacities: {large-arrays: 43400k, large-buffers: 26100k, scattered: 29300k, tenured: 29300k}}
    - {duration: 187ms, allocation_rate: 473m/s, object_size: 53b, shares: {scattered: 0.0108, tenured: 0.0245}, capacities: {scattered: 17800k, tenured: 17800k}, metaspace_unloaded: 4k}
    - {duration: 166ms, allocation_rate: 485m/s, object_size: 65b, shares: {scattered: 0.012, tenured: 0.0265}, capacities: {scattered: 18800k, tenured: 18800k}}
    - {duration: 325ms, allocation_rate: 472m/s, object_size: 39b, shares: {scattered: 0.0133, tenured: 0.0281}, capacities: {scattered: 21000k, tenured: 21000k}}
    - {duration: 26.5ms, allocation_rate: 1090m/s, shares: {large-arrays: 0.269, large-buffers: 0.162}, capacities: {large-arrays: 6740k, large-buffers: 4060k, scattered: 19700k, tenured: 19700k}}
    - {duration: 85.8ms, allocation_rate: 1090m/s, shares: {large-arrays: 0.269, large-buffers: 0.162, scattered: 0.052, tenured: 0.0974}, capacities: {large-arrays: 28600k, large-buffers: 17200k, scattered: 15400k, tenured: 15400k}}
    - {duration: 39.5ms, allocation_rate: 1090m/s, shares: {large-arrays: 0.269, large-buffers: 0.162}, capacities: {large-arrays: 38700k, large-buffers: 23300k, scattered: 13500k, tenured: 13500k}}
    - {duration: 23ms, allocation_rate: 474m/s, object_size: 49b, shares: {scattered: 0.0112, tenured: 0.0259}, capacities: {large-arrays: 26500k, large-buffers: 15.625m, scattered: 12700k, tenured: 12700k}}
    - {duration: 23.3ms, allocation_rate: 468m/s, object_size: 49b, shares: {scattered: 0.0116, tenured: 0.0267}, capacities: {large-arrays: 26200k, large-buffers: 15800k, scattered: 11900k, tenured: 11900k}}
    - {duration: 130ms, allocation_rate: 488m/s, object_size: 57b, shares: {scattered: 0.0169, tenured: 0.0381}, capacities: {large-arrays: 9660k, large-buffers: 5820k, scattered: 13100k, tenured: 14600k}}
    - {duration: 99.5ms, allocation_rate: 468m/s, shares: {scattered: 0.0239, tenured: 0.0531}, capacities: {scattered: 14300k, tenured: 17200k}}
    - {duration: 322ms, allocation_rate: 479m/s, shares: {scattered: 0.0247, tenured: 0.0533}, capacities: {scattered: 18600k, tenured: 26100k}}
    - {duration: 135ms, allocation_rate: 952m/s, shares: {large-arrays: 0.243, large-buffers: 0.146, scattered: 0.0153, tenured: 0.0329}, capacities: {large-arrays: 33300k, large-buffers: 20100k, scattered: 20700k, tenured: 30600k}}
    - {duration: 3.29ms, allocation_rate: 1450m/s, object_size: 46b, dirty_cards_per_mib: 1.4, shares: {large-arrays: 0.234, large-buffers: 0.141, scattered: 0.0735, tenured: 0.171}, capacities: {large-arrays: 34500k, large-buffers: 20800k, scattered: 21100k, tenured: 31500k}}
    - {duration: 9.13ms, allocation_rate: 676m/s, object_size: 27b, dirty_cards_per_mib: 5.4, shares: {large-arrays: 0.131, large-buffers: 0.079}, capacities: {large-arrays: 34600k, large-buffers: 20800k, scattered: 21100k, tenured: 31500k}}
    - {duration: 62.8ms, allocation_rate: 675m/s, object_size: 27b, dirty_cards_per_mib: 5.4, shares: {large-arrays: 0.131, large-buffers: 0.079, scattered: 0.0647, tenured: 0.143}, capacities: {large-arrays: 34.375m, large-buffers: 21200k, scattered: 24200k, tenured: 31500k}}
    - {duration: 60.3ms, allocation_rate: 675m/s, object_size: 27b, dirty_cards_per_mib: 5.4, shares: {large-arrays: 0.131, large-buffers: 0.079}, capacities: {large-arrays: 35800k, large-buffers: 21500k, scattered: 24200k, tenured: 31500k}}
    - {duration: 11.9ms, allocation_rate: 514m/s, dirty_cards_per_mib: 130, shares: {scattered: 0.0116, tenured: 0.0271}, capacities: {large-arrays: 35800k, large-buffers: 21500k, scattered: 24300k, tenured: 31500k}}
profile:
  sites: []  # Where the recorded program allocated. These change only the names in profiles.
# How unsure the fit is. The ranges of whatif come from the ensemble, which the log-normal sigmas sum up.
fit:
  survival: 0.29
  live: 0.069
  cost: 0.14
  concurrent_cost: 0.26
  allocation_rate: 0.017
  ensemble:
    allocation: [0.9993, 1.001, 1.037, 0.9645, 1.014, 0.9863, 1.028, 0.9726, 0.9299, 1.075, 0.9718, 1.029, 0.9656, 1.036, 1.001, 0.9995, 0.9867, 1.013, 1.01, 0.9904, 0.9653, 1.036, 0.9997, 1, 1.034, 0.9669, 0.9965, 1.003, 0.9789, 1.022, 0.9409, 1.063]
    busy_cpus: [0.4911, 2.036, 0.5946, 1.682, 2.459, 0.4067, 1.885, 0.5306, 2.137, 0.4681, 0.9221, 1.084, 1.578, 0.6337, 0.6786, 1.474, 0.5777, 1.731, 0.6475, 1.544, 4.592, 0.2178, 2.712, 0.3687, 0.5605, 1.784, 0.9298, 1.075, 0.7485, 1.336, 0.686, 1.458]
    cards: [0.7796, 1.283, 1.018, 0.9824, 0.6567, 1.523, 1.144, 0.8742, 0.4901, 2.04, 1.322, 0.7565, 0.9838, 1.016, 1.742, 0.5742, 1.104, 0.9061, 1.411, 0.7087, 0.6635, 1.507, 0.2981, 3.354, 1.678, 0.596, 0.438, 2.283, 0.4553, 2.196, 0.8916, 1.122]
    clumps: [0.8875, 1.127, 1.077, 0.9287, 1.505, 0.6644, 1.114, 0.8976, 0.8802, 1.136, 1.28, 0.7813, 0.7295, 1.371, 0.4768, 2.097, 0.849, 1.178, 0.7499, 1.334, 0.8835, 1.132, 1.068, 0.9361, 1.287, 0.7769, 0.4819, 2.075, 0.8097, 1.235, 1.824, 0.5483]
    copying: [1.034, 0.9673, 1.007, 0.9927, 0.8732, 1.145, 0.9862, 1.014, 0.9016, 1.109, 1.321, 0.7569, 1.062, 0.9418, 0.9903, 1.01, 1.059, 0.9442, 0.8409, 1.189, 0.923, 1.083, 0.9739, 1.027, 0.9611, 1.04, 0.9097, 1.099, 0.9947, 1.005, 1.056, 0.9473]
    cycle_marking: [0.8268, 1.209, 1.132, 0.8833, 1.328, 0.7529, 0.9565, 1.046, 1.093, 0.9153, 0.7299, 1.37, 1.173, 0.8525, 0.5895, 1.696, 0.7247, 1.38, 0.6263, 1.597, 0.7209, 1.387, 0.9505, 1.052, 0.7238, 1.382, 1.096, 0.9121, 1.426, 0.7013, 0.8115, 1.232]
    data_per_visit: [1.182, 0.8458, 1.113, 0.8988, 1.078, 0.9275, 1.311, 0.7625, 0.8772, 1.14, 1.06, 0.9434, 1.162, 0.8609, 1.061, 0.9429, 1.123, 0.8906, 0.977, 1.024, 1.2, 0.8334, 1.296, 0.7714, 1.361, 0.735, 0.8514, 1.175, 0.9878, 1.012, 1.07, 0.9347]
    first_touch: [0.9599, 1.042, 3.697, 0.2705, 0.5246, 1.906, 3.152, 0.3172, 0.794, 1.259, 0.6883, 1.453, 1.119, 0.8939, 1.129, 0.8855, 0.4043, 2.473, 0.5526, 1.81, 1.515, 0.66, 0.9575, 1.044, 0.5031, 1.988, 1.323, 0.7557, 1.055, 0.9482, 1.069, 0.9354]
    full_gc_committed: [0.9801, 1.02, 1.201, 0.8329, 1.155, 0.8659, 1.234, 0.8104, 1.052, 0.9507, 0.7845, 1.275, 0.7844, 1.275, 1.29, 0.7751, 1.234, 0.81, 0.5615, 1.781, 1.301, 0.7688, 0.7785, 1.285, 0.6765, 1.478, 1.007, 0.993, 1.238, 0.8079, 0.8744, 1.144]
    full_gc_fixed: [0.7383, 1.354, 0.8624, 1.16, 0.9572, 1.045, 0.7884, 1.268, 1.143, 0.8748, 0.7521, 1.33, 1.052, 0.9509, 1.484, 0.6738, 1.173, 0.8525, 0.9468, 1.056, 0.9231, 1.083, 0.9914, 1.009, 0.9106, 1.098, 0.8889, 1.125, 0.7542, 1.326, 0.8309, 1.203]
    full_gc_live: [0.9298, 1.076, 1.03, 0.971, 1.152, 0.868, 0.9442, 1.059, 1.04, 0.9614, 1.05, 0.9522, 1.009, 0.9906, 0.9264, 1.079, 0.9486, 1.054, 0.7237, 1.382, 0.8614, 1.161, 1.083, 0.9233, 0.9324, 1.072, 0.9836, 1.017, 1.145, 0.8733, 1.226, 0.8157]
    full_gc_used: [0.8612, 1.161, 1.06, 0.9437, 1.429, 0.6998, 1.337, 0.7478, 0.9726, 1.028, 1.361, 0.7345, 1.441, 0.694, 1.417, 0.7058, 0.7613, 1.314, 0.5627, 1.777, 0.9103, 1.099, 1.005, 0.995, 0.8772, 1.14, 1.127, 0.8873, 1.406, 0.7115, 0.87, 1.149]
    iteration_data: [0.6296, 1.588, 0.5629, 1.776, 0.9626, 1.039, 0.4657, 2.147, 0.5559, 1.799, 3.762, 0.2658, 1.169, 0.8552, 0.6285, 1.591, 0.7961, 1.256, 0.5437, 1.839, 3.578, 0.2794, 0.6345, 1.576, 1.012, 0.9882, 1.297, 0.771, 1.744, 0.5734, 1.36, 0.7353]
    large_sizes: [0.3315, 3.017, 1.125, 0.8889, 2.069, 0.4833, 1.468, 0.6811, 1.18, 0.8473, 1.082, 0.9244, 4.945, 0.2022, 1.112, 0.8994, 7.148, 0.1399, 0.4092, 2.444, 0.2743, 3.645, 0.4, 2.5, 1.823, 0.5486, 0.6452, 1.55, 0.4944, 2.023, 3.264, 0.3063]
    lifetimes: [2.949, 0.3391, 0.5538, 1.806, 1.436, 0.6963, 0.9695, 1.031, 2.59, 0.3862, 2.166, 0.4616, 1.436, 0.6964, 0.4394, 2.276, 1.003, 0.9975, 0.3048, 3.281, 1.208, 0.828, 1.1, 0.9092, 0.4206, 2.378, 0.9964, 1.004, 0.6618, 1.511, 1.396, 0.7162]
    live_set: [1.075, 0.9305, 0.9529, 1.049, 1.114, 0.8974, 1.163, 0.8595, 0.9818, 1.019, 1.13, 0.8853, 1.157, 0.8643, 1.069, 0.9356, 0.8331, 1.2, 1.093, 0.9146, 1.107, 0.9032, 1.135, 0.8808, 0.9059, 1.104, 1.117, 0.8951, 1.172, 0.8535, 0.9612, 1.04]
    machine: [1.065, 0.9386, 0.9814, 1.019, 0.8979, 1.114, 0.8562, 1.168, 1.024, 0.9763, 0.8362, 1.196, 1.065, 0.9391, 1.286, 0.7773, 1.111, 0.8999, 1.234, 0.8106, 1.092, 0.916, 0.9658, 1.035, 1.055, 0.9475, 1.214, 0.8234, 0.8417, 1.188, 0.9581, 1.044]
    marking_slowdown: [0.9196, 1.087, 0.5858, 1.707, 1.064, 0.9395, 1.021, 0.9793, 0.9798, 1.021, 0.7122, 1.404, 3.655, 0.2736, 3.367, 0.297, 0.5208, 1.92, 0.6593, 1.517, 1.238, 0.808, 1.114, 0.8976, 2.107, 0.4746, 2.275, 0.4396, 0.8125, 1.231, 0.7829, 1.277]
    mean_object: [0.7144, 1.4, 0.6793, 1.472, 1.154, 0.8663, 1.431, 0.699, 2.413, 0.4144, 1.584, 0.6311, 0.6561, 1.524, 0.8295, 1.205, 1.738, 0.5754, 0.8172, 1.224, 1.175, 0.851, 1.215, 0.8229, 1.81, 0.5524, 0.7045, 1.419, 0.7836, 1.276, 1.059, 0.9446]
    old_cards: [1.093, 0.9152, 1.523, 0.6567, 0.5034, 1.986, 0.6215, 1.609, 3.051, 0.3278, 0.3614, 2.767, 1.387, 0.7211, 1.449, 0.6902, 0.5764, 1.735, 1.131, 0.8841, 0.4344, 2.302, 0.2588, 3.863, 1.672, 0.598, 2.715, 0.3683, 0.8206, 1.219, 0.7681, 1.302]
    parallel_cards: [1.877, 0.5328, 2.054, 0.4869, 1.434, 0.6975, 1.168, 0.8562, 0.7727, 1.294, 3.099, 0.3227, 1.213, 0.8241, 0.5141, 1.945, 1.871, 0.5343, 0.2352, 4.251, 0.9531, 1.049, 1.014, 0.9867, 0.7102, 1.408, 1.218, 0.8207, 1.898, 0.5268, 0.1744, 5.733]
    parallel_copying: [1.283, 0.7794, 0.6765, 1.478, 1.686, 0.5932, 1.123, 0.8907, 0.4712, 2.122, 1.436, 0.6965, 1.143, 0.8749, 1.517, 0.6591, 0.7466, 1.339, 0.7399, 1.352, 0.6979, 1.433, 1.155, 0.8657, 1.363, 0.7337, 0.8429, 1.186, 1.026, 0.9746, 0.9155, 1.092]
    parallel_fixed: [0.8079, 1.238, 1.424, 0.7024, 2.031, 0.4923, 0.3937, 2.54, 1.019, 0.9815, 1.032, 0.9686, 1.891, 0.5288, 0.8511, 1.175, 1.793, 0.5578, 1.665, 0.6006, 0.7614, 1.313, 1.024, 0.9765, 0.7169, 1.395, 0.8459, 1.182, 0.8408, 1.189, 1.695, 0.5899]
    parallel_full_gc_fixed: [1.178, 0.8491, 1.071, 0.9338, 1.298, 0.7705, 1.102, 0.9075, 1.244, 0.8041, 1.391, 0.7189, 1.131, 0.884, 0.8256, 1.211, 1.181, 0.8467, 1.365, 0.7326, 0.9902, 1.01, 0.9535, 1.049, 1.061, 0.9422, 0.9284, 1.077, 0.7903, 1.265, 1.104, 0.9055]
    parallel_full_gc_live: [1.508, 0.6633, 0.9457, 1.057, 1.172, 0.8529, 0.7315, 1.367, 1.194, 0.8373, 0.9702, 1.031, 0.71, 1.409, 0.7929, 1.261, 0.7683, 1.302, 1.077, 0.9281, 1.165, 0.8585, 0.6427, 1.556, 0.7313, 1.367, 0.8482, 1.179, 0.6071, 1.647, 1.003, 0.9967]
    pause_fixed: [1.122, 0.891, 0.9227, 1.084, 0.8916, 1.122, 1.089, 0.918, 1.095, 0.9132, 1.137, 0.8792, 0.8394, 1.191, 1.024, 0.9763, 0.8817, 1.134, 1.162, 0.8603, 0.8658, 1.155, 0.9262, 1.08, 0.9721, 1.029, 0.8962, 1.116, 1.137, 0.8799, 1.098, 0.9108]
    per_region: [0.6918, 1.446, 1.061, 0.9429, 1.304, 0.7667, 1.002, 0.9977, 0.6234, 1.604, 0.9233, 1.083, 0.8418, 1.188, 0.7696, 1.299, 0.5827, 1.716, 1.104, 0.9055, 0.5055, 1.978, 0.7223, 1.384, 1.317, 0.7591, 1.515, 0.66, 1.347, 0.7425, 0.8838, 1.131]
    rebuilding: [0.8738, 1.144, 0.9452, 1.058, 0.9787, 1.022, 0.8252, 1.212, 0.9465, 1.056, 0.9293, 1.076, 0.7758, 1.289, 0.6419, 1.558, 1.283, 0.7793, 0.8332, 1.2, 0.7065, 1.415, 1.151, 0.8684, 1.273, 0.7857, 0.5408, 1.849, 0.9472, 1.056, 1.415, 0.7066]
    recopying: [0.9232, 1.083, 0.9271, 1.079, 0.9241, 1.082, 1.01, 0.9901, 0.7798, 1.282, 0.8038, 1.244, 0.9241, 1.082, 1.081, 0.9254, 0.7964, 1.256, 0.867, 1.153, 0.9427, 1.061, 0.9201, 1.087, 0.9665, 1.035, 1.018, 0.982, 1.093, 0.9151, 0.8292, 1.206]
    reference_arrays: [0.3539, 2.825, 0.8903, 1.123, 1.552, 0.6443, 0.7933, 1.261, 0.3226, 3.1, 0.2423, 4.126, 2.842, 0.3518, 0.3047, 3.282, 7.698, 0.1299, 1.775, 0.5632, 0.948, 1.055, 0.9979, 1.002, 1.298, 0.7702, 1.024, 0.9765, 0.6933, 1.442, 0.967, 1.034]
    reference_share: [0.8089, 1.236, 0.7795, 1.283, 1.002, 0.9984, 1.254, 0.7976, 0.9766, 1.024, 1.612, 0.6202, 0.6151, 1.626, 0.7858, 1.273, 0.7747, 1.291, 0.389, 2.571, 0.607, 1.647, 0.9762, 1.024, 1.118, 0.8945, 0.7163, 1.396, 0.5259, 1.902, 1.099, 0.9096]
    remark: [0.9307, 1.074, 0.9818, 1.019, 0.9807, 1.02, 0.9554, 1.047, 0.8363, 1.196, 0.9928, 1.007, 0.9286, 1.077, 0.9534, 1.049, 0.752, 1.33, 0.8404, 1.19, 0.9385, 1.066, 1.179, 0.8479, 1.009, 0.9912, 0.8809, 1.135, 1.279, 0.7819, 0.8151, 1.227]
    roots: [0.9151, 1.093, 1.433, 0.6981, 1.992, 0.5019, 1.522, 0.657, 1.093, 0.915, 0.5266, 1.899, 0.6165, 1.622, 0.894, 1.119, 1.605, 0.6232, 1.342, 0.7453, 0.5873, 1.703, 1.108, 0.9024, 1.2, 0.8332, 1.444, 0.6927, 0.7727, 1.294, 0.5933, 1.685]
    serial_cards: [0.3994, 2.504, 1.147, 0.8717, 1.174, 0.8514, 0.5452, 1.834, 0.7537, 1.327, 0.7368, 1.357, 1.121, 0.8925, 0.3646, 2.743, 0.3739, 2.675, 0.773, 1.294, 1.471, 0.68, 0.4786, 2.089, 0.8726, 1.146, 0.888, 1.126, 1.132, 0.8832, 2.179, 0.459]
    serial_copying: [0.5756, 1.737, 0.6089, 1.642, 0.5575, 1.794, 1.421, 0.7035, 2.018, 0.4955, 0.5641, 1.773, 1.607, 0.6225, 2.079, 0.481, 1.141, 0.8765, 0.7179, 1.393, 1.262, 0.7921, 1.794, 0.5573, 0.5273, 1.896, 1.552, 0.6442, 1.28, 0.7812, 1.59, 0.6287]
    serial_fixed: [0.6811, 1.468, 0.5442, 1.838, 0.9391, 1.065, 0.7615, 1.313, 0.5617, 1.78, 1.45, 0.6895, 0.6412, 1.559, 0.9452, 1.058, 1.037, 0.9641, 1.257, 0.7958, 1.054, 0.9484, 1.127, 0.8871, 1.062, 0.9417, 1.28, 0.7815, 0.313, 3.195, 1.575, 0.6349]
    serial_full_gc_fixed: [0.8464, 1.181, 0.9689, 1.032, 0.943, 1.06, 0.8456, 1.183, 1.053, 0.9497, 1.094, 0.9139, 1.244, 0.8041, 1.21, 0.8264, 0.8691, 1.151, 1.561, 0.6406, 0.7991, 1.251, 0.8587, 1.165, 1.396, 0.7165, 0.9985, 1.002, 0.9126, 1.096, 0.762, 1.312]
    serial_full_gc_live: [0.995, 1.005, 2.323, 0.4305, 1.028, 0.9727, 0.7177, 1.393, 0.6498, 1.539, 1.379, 0.725, 0.9282, 1.077, 1.234, 0.8102, 1.035, 0.9663, 1.574, 0.6354, 0.9154, 1.092, 0.9514, 1.051, 0.8111, 1.233, 1.912, 0.5231, 0.9595, 1.042, 1.087, 0.9195]
    serial_full_gc_walk: [1.552, 0.6443, 0.8871, 1.127, 1.781, 0.5615, 1.285, 0.7784, 2.065, 0.4844, 1.107, 0.9037, 1.044, 0.9578, 0.7818, 1.279, 1.366, 0.732, 0.9405, 1.063, 1.127, 0.8874, 1.071, 0.9336, 0.551, 1.815, 0.7322, 1.366, 0.4841, 2.066, 1.104, 0.9057]
    serial_share: [0.7563, 1.322, 1.246, 0.8026, 0.8391, 1.192, 1.094, 0.9139, 1.113, 0.8986, 0.8628, 1.159, 1.256, 0.7963, 1.002, 0.9984, 0.9801, 1.02, 1.634, 0.612, 0.6986, 1.432, 1.348, 0.742, 0.9405, 1.063, 0.9808, 1.02, 1.104, 0.9054, 0.9822, 1.018]
    shenandoah_barriers: [1.391, 0.7189, 1.11, 0.9009, 0.3682, 2.716, 0.8994, 1.112, 0.2932, 3.411, 1.833, 0.5455, 0.841, 1.189, 1.122, 0.8916, 2.181, 0.4586, 1.111, 0.9005, 1.039, 0.9622, 0.2623, 3.813, 1.379, 0.7254, 0.4805, 2.081, 4.334, 0.2308, 2.048, 0.4882]
    shenandoah_clearing: [0.6451, 1.55, 3.236, 0.309, 0.8911, 1.122, 1.295, 0.7722, 0.6084, 1.644, 0.4068, 2.458, 0.8773, 1.14, 3.099, 0.3227, 0.4424, 2.261, 0.7552, 1.324, 0.3252, 3.075, 2.064, 0.4844, 0.6107, 1.637, 2.989, 0.3346, 3.041, 0.3289, 1.183, 0.8455]
    shenandoah_evacuation: [0.479, 2.088, 1.15, 0.8697, 1.946, 0.5138, 1.554, 0.6433, 4.158, 0.2405, 0.5981, 1.672, 0.98, 1.02, 2.278, 0.439, 0.5699, 1.755, 1.289, 0.7758, 1.534, 0.6517, 0.4678, 2.137, 1.165, 0.8587, 3.682, 0.2716, 0.4964, 2.014, 0.4163, 2.402]
    shenandoah_marking: [1.232, 0.8117, 0.7432, 1.345, 0.783, 1.277, 1.323, 0.7557, 0.5203, 1.922, 0.4257, 2.349, 1.245, 0.803, 0.5803, 1.723, 1.113, 0.8982, 1.379, 0.7252, 0.4549, 2.199, 1.331, 0.7513, 1.542, 0.6483, 0.9306, 1.075, 0.6823, 1.466, 0.8373, 1.194]
    shenandoah_old_marking: [0.5463, 1.83, 1.053, 0.9495, 0.8804, 1.136, 1.499, 0.6669, 1.015, 0.9851, 0.4567, 2.189, 0.9673, 1.034, 1.884, 0.5307, 2.879, 0.3473, 1.47, 0.6803, 0.8231, 1.215, 0.6342, 1.577, 2.437, 0.4103, 1.009, 0.9915, 1.55, 0.645, 1.368, 0.7312]
    shenandoah_pauses: [1.182, 0.8457, 1.254, 0.7975, 0.7817, 1.279, 2.11, 0.4739, 0.757, 1.321, 1.165, 0.8583, 1.038, 0.9632, 0.5603, 1.785, 0.7174, 1.394, 1.739, 0.5752, 0.8411, 1.189, 0.9709, 1.03, 0.6043, 1.655, 0.7567, 1.322, 1.142, 0.8754, 1.663, 0.6012]
    shenandoah_remembered: [1.012, 0.9882, 0.8433, 1.186, 0.5195, 1.925, 0.6318, 1.583, 0.9371, 1.067, 0.3882, 2.576, 1.296, 0.7715, 0.9888, 1.011, 1.159, 0.863, 0.916, 1.092, 0.7361, 1.359, 0.8755, 1.142, 0.6276, 1.593, 1.932, 0.5177, 0.6125, 1.633, 0.8621, 1.16]
    shenandoah_roots: [3.456, 0.2894, 0.9866, 1.014, 0.7099, 1.409, 1.316, 0.76, 0.172, 5.815, 0.7843, 1.275, 2.798, 0.3574, 1.905, 0.5248, 1.423, 0.7029, 0.36, 2.778, 2.822, 0.3543, 0.2697, 3.708, 0.765, 1.307, 0.5916, 1.69, 0.125, 7.997, 1.276, 0.7834]
    shenandoah_unloading: [1.318, 0.7587, 1.282, 0.78, 0.5857, 1.707, 0.7389, 1.353, 1.34, 0.7463, 0.9827, 1.018, 1.005, 0.9948, 0.8608, 1.162, 1.232, 0.8117, 0.7003, 1.428, 0.5423, 1.844, 0.7767, 1.287, 0.5618, 1.78, 1.126, 0.8882, 1.066, 0.9377, 2.346, 0.4263]
    shenandoah_updating: [0.5008, 1.997, 1.17, 0.8549, 0.7942, 1.259, 0.6761, 1.479, 1.194, 0.8378, 0.7756, 1.289, 0.7795, 1.283, 0.5613, 1.781, 0.6578, 1.52, 0.8305, 1.204, 0.7234, 1.382, 0.9579, 1.044, 1.231, 0.8126, 1.139, 0.8777, 0.7988, 1.252, 1.108, 0.9023]
    shortest_lifetime: [0.6949, 1.439, 0.2387, 4.19, 1.561, 0.6408, 1.382, 0.7234, 0.5454, 1.834, 1.139, 0.8781, 0.5511, 1.814, 0.5686, 1.759, 2.058, 0.4859, 0.1981, 5.049, 0.7097, 1.409, 3.463, 0.2888, 0.8422, 1.187, 2.099, 0.4765, 0.8104, 1.234, 0.8473, 1.18]
    stores: [2.426, 0.4123, 0.6837, 1.463, 0.9304, 1.075, 0.8699, 1.15, 1.48, 0.6755, 0.5931, 1.686, 0.7223, 1.384, 1.252, 0.7988, 1.207, 0.8282, 0.7042, 1.42, 1.866, 0.5358, 0.5005, 1.998, 0.9879, 1.012, 0.9305, 1.075, 0.5744, 1.741, 2.153, 0.4644]
    straggler_lives: [0.5417, 1.846, 1.179, 0.8479, 0.2231, 4.482, 2.025, 0.4938, 0.3128, 3.197, 0.4389, 2.279, 12.42, 0.08051, 2.725, 0.367, 0.1487, 6.724, 2.452, 0.4079, 2.862, 0.3494, 0.2619, 3.818, 0.7802, 1.282, 1.288, 0.7763, 0.4377, 2.285, 4.652, 0.215]
    stragglers: [0.6341, 1.577, 0.6808, 1.469, 0.7749, 1.29, 0.6218, 1.608, 0.6968, 1.435, 1.811, 0.5523, 2.006, 0.4986, 0.7641, 1.309, 0.9413, 1.062, 0.7323, 1.366, 0.8062, 1.24, 0.9616, 1.04, 0.8684, 1.152, 0.8063, 1.24, 0.7871, 1.271, 1.703, 0.5873]
    survival: [1.3, 0.7695, 0.636, 1.572, 1.312, 0.7623, 1.323, 0.7556, 0.9336, 1.071, 0.7635, 1.31, 0.3887, 2.573, 0.6488, 1.541, 0.6767, 1.478, 1.013, 0.987, 0.476, 2.101, 0.8376, 1.194, 1.069, 0.9352, 1.178, 0.8486, 1.266, 0.7897, 0.8233, 1.215]
    time: [1.014, 0.9865, 0.9959, 1.004, 1.014, 0.986, 0.9161, 1.092, 1.111, 0.9002, 1.07, 0.9344, 1.023, 0.9772, 0.9563, 1.046, 1.02, 0.9805, 1.157, 0.8641, 0.9143, 1.094, 1.095, 0.9129, 1.024, 0.977, 1.054, 0.9484, 0.9893, 1.011, 0.9997, 1]
    tracing: [1.132, 0.883, 1.087, 0.92, 0.645, 1.55, 1.02, 0.9801, 0.8838, 1.131, 1.355, 0.7381, 0.7734, 1.293, 1.482, 0.6748, 1.085, 0.9218, 1.361, 0.7347, 1.295, 0.772, 0.7779, 1.286, 1.169, 0.8556, 1.069, 0.9354, 0.6981, 1.432, 0.9794, 1.021]
    turnover: [0.9148, 1.093, 1.055, 0.9477, 0.8165, 1.225, 1.143, 0.875, 0.982, 1.018, 0.7714, 1.296, 1.005, 0.9955, 0.8415, 1.188, 1.129, 0.8854, 1.141, 0.8766, 0.938, 1.066, 0.9569, 1.045, 0.9046, 1.105, 0.8641, 1.157, 0.8724, 1.146, 0.7116, 1.405]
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
