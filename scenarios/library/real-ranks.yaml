# PageRank on boxed maps (-24%, -2%)
# Fitted by heapcast calibrate to a log of 4.1 s. The log has 67 collections and 1.28 s of pauses; this
# scenario gives 51 and 1.25 s. It describes the program, so it holds under other flags.
version: 1
machine:
  cpus: 2
  memory: 24102m
  costs:
    pause_fixed: 676us
    roots: 2.48ms
    per_region: 2.61us
    copy_per_mib: 990us
    copy_per_million_objects: 73.5ms
    update_per_million_references: 10.1ms
    scan_per_thousand_cards: 1.03ms
    merge_per_thousand_cards: 21.1us
    cards_per_old_mib: 3100
    marking_slowdown: 1.25
    live_data_per_visit: 30.566k
    recopy_factor: 0.481
    serial_share: 0.182
    worker_start: 8.46us
    steal: 1.06us
    scan_state: 4.23us
    scan_state_per_thousand_regions: 8.46us
    mark_per_mib: 781us
    mark_per_million_objects: 58ms
    rebuild_share: 0.46
    remark: 810us
    cleanup: 160us
    full_gc_factor: 1.57
    first_touch_per_mib: 523us
    noise: 0.18
    per_collected_gib: 1.34ms
    full_gc_fixed: 1.51ms
    full_gc_per_class_mib: 393us
    full_gc_per_used_gib: 8.7ms
    full_gc_per_committed_gib: 2.35ms
    fixed_noise_factor: 2.01
    cycle_marking_factor: 1.52
    shenandoah:
      evacuation_factor: 0.661
      update_factor: 0.299
      pause: 27.1us
      per_thousand_regions: 86.8us
      clear_marks_per_gib: 1.52ms
      class_unloading: 854us
      barrier_slowdown: 1.12
      cycle_slowdown: 1.2
      roots: 116us
    serial:
      fixed_factor: 0.219
      roots_factor: 0.393
      card_table_per_gib: 2.11ms
      full_gc_walk_per_gib: 121ms
    parallel:
      card_table_per_gib: 2.11ms
      full_gc_live_factor: 1.16
      full_gc_moving_factor: 0.65
      full_gc_walk_per_gib: 8.44ms
    zgc:
      marking_fixed: 4.22ms
      relocation_factor: 1.11
      unloading_factor: 0.496
      selection: 2.45ms
      pause: 16.6us
      cycle_slowdown: 1.22
jvm:  # How the logged JVM was run.
  jdk: 21
  version: "21.0.10"
  flags: -XX:+UseG1GC -Xms256m -Xmx256m -XX:+AlwaysPreTouch
workload:
  kind: statistical
  threads: 1  # busy; a log cannot show this
  idle: 0.087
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
    - {name: permanent, lifetime: immortal, clump: 44.336k}
    - {name: tenured, lifetime: queue, capacity: 0, held_by: large-arrays, clump: 44.336k}
    - {name: large-permanent, lifetime: immortal, shape: primitive_array, size: 522k, max_size: 1520k}
    - {name: large-arrays, lifetime: queue, capacity: 0, shape: reference_array, size: 522k, max_size: 1520k}
    - {name: stragglers, lifetime: exponential, mean: 102000m, share: 1.41e-07, size: 64b, clump: 64b}
  # The log's course, without its pauses. Shares are of the bytes allocated. An object size stands for the
  # cost of copying.
  phases:
    - {duration: 50ms, allocation_rate: 251m/s, object_size: 87b, shares: {large-permanent: 0.0528, permanent: 0.917}, metaspace_loaded: 136k}
    - {duration: 9.94ms, allocation_rate: 1130m/s, object_size: 96b, shares: {large-permanent: 0.118, permanent: 0.841}}
    - {duration: 35.6ms, allocation_rate: 182m/s, object_size: 66b, shares: {permanent: 0.518, tenured: 0.362}, capacities: {tenured: 2770k}, metaspace_loaded: 101k}
    - {duration: 18.9ms, allocation_rate: 182m/s, object_size: 66b, capacities: {tenured: 2770k}, metaspace_loaded: 54k}
    - {duration: 36.1ms, allocation_rate: 686m/s, object_size: 46b, shares: {tenured: 0.0676}, capacities: {tenured: 4750k}}
    - {duration: 90.3ms, allocation_rate: 1450m/s, object_size: 39b, shares: {large-arrays: 0.0253, large-permanent: 0.00506, tenured: 0.0709}, capacities: {large-arrays: 789k, tenured: 7540k}, metaspace_loaded: 2k}
    - {duration: 106ms, allocation_rate: 1770m/s, object_size: 42b, shares: {large-arrays: 0.0211, tenured: 0.0792}, capacities: {large-arrays: 789k, tenured: 11500k}}
    - {duration: 90.1ms, allocation_rate: 1570m/s, object_size: 44b, shares: {large-arrays: 0.0281, tenured: 0.073}, capacities: {large-arrays: 789k, tenured: 10700k}}
    - {duration: 82.6ms, allocation_rate: 1580m/s, object_size: 36b, shares: {large-arrays: 0.0204, tenured: 0.0721}, capacities: {large-arrays: 789k, tenured: 16500k}}
    - {duration: 63.2ms, allocation_rate: 1930m/s, object_size: 25b, shares: {large-arrays: 0.0272, tenured: 0.0705}, capacities: {large-arrays: 789k, tenured: 11000k}}
    - {duration: 71ms, allocation_rate: 1580m/s, object_size: 31b, shares: {large-arrays: 0.0236, tenured: 0.0728}, capacities: {large-arrays: 789k, tenured: 10200k}}
    - {duration: 5.79ms, allocation_rate: 2910m/s, object_size: 43b, dirty_cards_per_mib: 11, shares: {tenured: 0.0709}, capacities: {large-arrays: 789k, tenured: 7540k}}
    - {duration: 47.3ms, allocation_rate: 2170m/s, object_size: 29b, shares: {large-arrays: 0.0322, tenured: 0.0733}, capacities: {large-arrays: 1080k, tenured: 8580k}}
    - {duration: 48.8ms, allocation_rate: 1850m/s, object_size: 65b, shares: {large-arrays: 0.022, tenured: 0.0723}, capacities: {large-arrays: 799k, tenured: 9410k}}
    - {duration: 109ms, allocation_rate: 1360m/s, shares: {large-arrays: 0.0268, tenured: 0.0713}, capacities: {large-arrays: 626k, tenured: 10700k}}
    - {duration: 66.5ms, allocation_rate: 2030m/s, shares: {large-arrays: 0.0196, tenured: 0.0735}, capacities: {large-arrays: 198k, tenured: 17000k}}
    - {duration: 69.4ms, allocation_rate: 1940m/s, object_size: 35b, dirty_cards_per_mib: 5.3, shares: {large-arrays: 0.0246, tenured: 0.0726}, capacities: {tenured: 13300k}}
    - {duration: 56.1ms, allocation_rate: 1700m/s, object_size: 23b, dirty_cards_per_mib: 4.7, shares: {large-arrays: 0.0278, tenured: 0.068}, capacities: {large-arrays: 49.316k, tenured: 15100k}}
    - {duration: 38.4ms, allocation_rate: 2230m/s, object_size: 56b, dirty_cards_per_mib: 17, shares: {large-arrays: 0.0232, tenured: 0.0715}, capacities: {large-arrays: 86.23k, tenured: 16800k}}
    - {duration: 88.4ms, allocation_rate: 1670m/s, dirty_cards_per_mib: 6.4, shares: {large-arrays: 0.0269, tenured: 0.0707}, capacities: {large-arrays: 160k, tenured: 19700k}}
    - {duration: 92.2ms, allocation_rate: 1680m/s, object_size: 47b, dirty_cards_per_mib: 17, shares: {large-arrays: 0.0214, tenured: 0.0622}, capacities: {large-arrays: 222k, tenured: 22300k}}
    - {duration: 41.7ms, allocation_rate: 1140m/s, dirty_cards_per_mib: 78, shares: {large-arrays: 0.0418, tenured: 0.0718}, capacities: {large-arrays: 2100k, tenured: 26900k}}
    - {duration: 210us, allocation_rate: 0, capacities: {tenured: 7710k}, then_collect: System.gc()}
    - {duration: 43ms, allocation_rate: 1410m/s, object_size: 41b, dirty_cards_per_mib: 16, shares: {large-arrays: 0.0295}, capacities: {large-arrays: 420k, tenured: 7710k}}
    - {duration: 26.1ms, allocation_rate: 1410m/s, object_size: 41b, dirty_cards_per_mib: 16, shares: {large-arrays: 0.0295, tenured: 0.849}, capacities: {large-arrays: 675k, tenured: 19800k}}
    - {duration: 42.1ms, allocation_rate: 1410m/s, object_size: 41b, dirty_cards_per_mib: 16, shares: {large-arrays: 0.0295}, capacities: {large-arrays: 1090k, tenured: 19800k}}
    - {duration: 113ms, allocation_rate: 1200m/s, object_size: 24b, dirty_cards_per_mib: 31, shares: {large-arrays: 0.0244, tenured: 0.0747}, capacities: {large-arrays: 1560k, tenured: 17600k}}
    - {duration: 108ms, allocation_rate: 1240m/s, object_size: 39b, dirty_cards_per_mib: 15, shares: {large-arrays: 0.0298, tenured: 0.0707}, capacities: {large-arrays: 2510k, tenured: 13400k}}
    - {duration: 135ms, allocation_rate: 1100m/s, object_size: 55b, dirty_cards_per_mib: 120, shares: {large-arrays: 0.0178, tenured: 0.0735}, capacities: {large-arrays: 2370k, tenured: 10900k}}
    - {duration: 52.6ms, allocation_rate: 1650m/s, object_size: 42b, dirty_cards_per_mib: 44, shares: {large-arrays: 0.0381, tenured: 0.0691}, capacities: {large-arrays: 3050k, tenured: 9320k}}
    - {duration: 34.9ms, allocation_rate: 2160m/s, object_size: 33b, dirty_cards_per_mib: 90, shares: {large-arrays: 0.0263, tenured: 0.0706}, capacities: {large-arrays: 3130k, tenured: 7960k}}
    - {duration: 77.1ms, allocation_rate: 1370m/s, object_size: 38b, dirty_cards_per_mib: 130, shares: {large-arrays: 0.0188, tenured: 0.0803}, capacities: {large-arrays: 2440k, tenured: 8220k}}
    - {duration: 48.9ms, allocation_rate: 1970m/s, object_size: 50b, dirty_cards_per_mib: 130, shares: {large-arrays: 0.0206, tenured: 0.0734}, capacities: {large-arrays: 2530k, tenured: 12000k}}
    - {duration: 27.5ms, allocation_rate: 1030m/s, object_size: 49b, dirty_cards_per_mib: 170, shares: {large-arrays: 0.0233, tenured: 0.0759}, capacities: {large-arrays: 2510k, tenured: 4930k}}
    - {duration: 7.77ms, allocation_rate: 1270m/s, object_size: 50b, dirty_cards_per_mib: 50, shares: {tenured: 0.0718}, capacities: {large-arrays: 2370k, tenured: 4760k}}
    - {duration: 26.6ms, allocation_rate: 1580m/s, shares: {large-arrays: 0.0316, tenured: 0.0793}, capacities: {large-arrays: 2540k, tenured: 5930k}}
    - {duration: 23.6ms, allocation_rate: 2900m/s, object_size: 58b, dirty_cards_per_mib: 10, shares: {large-arrays: 0.0291, tenured: 0.0712}, capacities: {large-arrays: 2710k, tenured: 7650k}}
    - {duration: 18.6ms, allocation_rate: 2770m/s, object_size: 43b, dirty_cards_per_mib: 1.2, shares: {large-arrays: 0.0386, tenured: 0.0748}, capacities: {large-arrays: 3130k, tenured: 9150k}}
    - {duration: 20.2ms, allocation_rate: 2530m/s, object_size: 36b, dirty_cards_per_mib: 35, shares: {large-arrays: 0.0129, tenured: 0.0773}, capacities: {large-arrays: 2770k, tenured: 10700k}}
    - {duration: 23.2ms, allocation_rate: 2710m/s, object_size: 28b, shares: {large-arrays: 0.0211, tenured: 0.0742}, capacities: {large-arrays: 2370k, tenured: 12500k}}
    - {duration: 33.6ms, allocation_rate: 3090m/s, object_size: 41b, dirty_cards_per_mib: 5.8, shares: {large-arrays: 0.0256, tenured: 0.0716}, capacities: {large-arrays: 2630k, tenured: 15400k}}
    - {duration: 27.5ms, allocation_rate: 1560m/s, shares: {large-arrays: 0.0309, tenured: 0.0714}, capacities: {large-arrays: 2360k, tenured: 16600k}}
    - {duration: 49.9ms, allocation_rate: 1230m/s, shares: {large-arrays: 0.0323, tenured: 0.0725}, capacities: {large-arrays: 3120k, tenured: 18400k}}
    - {duration: 41.8ms, allocation_rate: 1800m/s, object_size: 41b, shares: {large-arrays: 0.00881, tenured: 0.0743}, capacities: {large-arrays: 1220k, tenured: 20600k}}
    - {duration: 40.3ms, allocation_rate: 1670m/s, object_size: 50b, shares: {large-arrays: 0.0294, tenured: 0.0727}, capacities: {large-arrays: 2540k, tenured: 22500k}}
    - {duration: 88.5ms, allocation_rate: 1030m/s, object_size: 49b, dirty_cards_per_mib: 16, shares: {large-arrays: 0.0218, tenured: 0.0756}, capacities: {large-arrays: 2400k, tenured: 25200k}}
    - {duration: 14.6ms, allocation_rate: 905m/s, object_size: 51b, shares: {large-arrays: 0.1, tenured: 0.0771}, capacities: {large-arrays: 2420k, tenured: 25m}}
    - {duration: 18.1ms, allocation_rate: 1310m/s, object_size: 44b, dirty_cards_per_mib: 29, shares: {tenured: 0.0605}, capacities: {large-arrays: 2420k, tenured: 26200k}}
    - {duration: 47.4ms, allocation_rate: 1780m/s, object_size: 24b, dirty_cards_per_mib: 23, shares: {large-arrays: 0.0235, tenured: 0.0733}, capacities: {large-arrays: 2450k, tenured: 28600k}}
    - {duration: 72.2ms, allocation_rate: 1560m/s, dirty_cards_per_mib: 94, shares: {large-arrays: 0.0235, tenured: 0.0726}, capacities: {large-arrays: 2490k, tenured: 31800k}}
    - {duration: 52.7ms, allocation_rate: 1080m/s, dirty_cards_per_mib: 88, shares: {large-arrays: 0.0233, tenured: 0.0743}, capacities: {large-arrays: 2510k, tenured: 33500k}}
    - {duration: 33ms, allocation_rate: 1530m/s, dirty_cards_per_mib: 2.3, shares: {large-arrays: 0.0393, tenured: 0.072}, capacities: {large-arrays: 2510k, tenured: 33500k}}
    - {duration: 166us, allocation_rate: 0, capacities: {tenured: 7710k}, then_collect: System.gc()}
    - {duration: 1.03ms, allocation_rate: 776m/s, dirty_cards_per_mib: 110, shares: {tenured: 0.075}, capacities: {tenured: 7720k}}
profile:
  sites: []  # Where the recorded program allocated. These change only the names in profiles.
# How unsure the fit is. The ranges of whatif come from the ensemble, which the log-normal sigmas sum up.
fit:
  survival: 0.29
  live: 0.073
  cost: 0.17
  concurrent_cost: 0.19
  allocation_rate: 0.041
  ensemble:
    allocation: [0.999, 1.001, 1.036, 0.9657, 1.017, 0.983, 1.027, 0.9735, 0.9316, 1.073, 0.9724, 1.028, 0.9599, 1.042, 0.9987, 1.001, 0.9819, 1.018, 1.008, 0.9916, 0.969, 1.032, 0.9871, 1.013, 1.029, 0.9718, 0.9976, 1.002, 0.9763, 1.024, 0.9356, 1.069]
    busy_cpus: [0.6235, 1.604, 0.6286, 1.591, 1.788, 0.5592, 0.8969, 1.115, 1.499, 0.6673, 1.619, 0.6175, 0.9436, 1.06, 0.7495, 1.334, 0.515, 1.942, 0.5913, 1.691, 3.682, 0.2716, 0.5185, 1.928, 0.5934, 1.685, 1.049, 0.9534, 0.9126, 1.096, 0.6572, 1.522]
    cards: [0.8926, 1.12, 1.129, 0.886, 0.9459, 1.057, 1.126, 0.8881, 0.5652, 1.769, 0.9275, 1.078, 0.8117, 1.232, 1.545, 0.6474, 0.7916, 1.263, 1.588, 0.6298, 0.7937, 1.26, 0.4093, 2.443, 1.403, 0.7126, 0.6301, 1.587, 0.6776, 1.476, 0.7893, 1.267]
    clumps: [0.9513, 1.051, 1.465, 0.6828, 1.644, 0.6081, 1.879, 0.5322, 0.8073, 1.239, 0.7803, 1.281, 0.4771, 2.096, 0.3551, 2.816, 1.23, 0.8131, 0.6201, 1.613, 0.6734, 1.485, 1.305, 0.7663, 1.461, 0.6846, 0.297, 3.367, 0.6931, 1.443, 1.379, 0.7252]
    copying: [0.9795, 1.021, 0.9282, 1.077, 0.7812, 1.28, 0.9951, 1.005, 0.9846, 1.016, 1.269, 0.7878, 1.007, 0.9927, 1.021, 0.9799, 1.166, 0.8575, 0.8093, 1.236, 0.8119, 1.232, 1.028, 0.9725, 0.8961, 1.116, 0.8972, 1.115, 0.8418, 1.188, 1.083, 0.9236]
    cycle_marking: [1.085, 0.9214, 1.158, 0.8639, 1.166, 0.8578, 0.9313, 1.074, 1.037, 0.964, 0.7985, 1.252, 1.132, 0.8833, 0.7966, 1.255, 0.6959, 1.437, 0.7874, 1.27, 0.786, 1.272, 1.328, 0.7528, 0.8005, 1.249, 1.086, 0.921, 1.467, 0.6818, 1.056, 0.9471]
    data_per_visit: [1.568, 0.6376, 0.718, 1.393, 1.017, 0.9831, 1.44, 0.6944, 1.38, 0.7248, 0.7289, 1.372, 1.673, 0.5976, 1.987, 0.5032, 0.8487, 1.178, 1.381, 0.7239, 0.9524, 1.05, 1.364, 0.7332, 1.368, 0.7311, 1.324, 0.7556, 0.6547, 1.527, 1.297, 0.7711]
    first_touch: [0.9599, 1.042, 3.697, 0.2705, 0.5246, 1.906, 3.152, 0.3172, 0.794, 1.259, 0.6883, 1.453, 1.119, 0.8939, 1.129, 0.8855, 0.4043, 2.473, 0.5526, 1.81, 1.515, 0.66, 0.9575, 1.044, 0.5031, 1.988, 1.323, 0.7557, 1.055, 0.9482, 1.069, 0.9354]
    full_gc_committed: [1.061, 0.9421, 1.219, 0.8201, 1.04, 0.9617, 1.227, 0.8153, 1.05, 0.9521, 0.8402, 1.19, 0.8088, 1.236, 1.385, 0.7221, 1.131, 0.884, 0.5553, 1.801, 1.317, 0.7596, 0.8343, 1.199, 0.6897, 1.45, 0.9676, 1.033, 1.366, 0.7319, 1.057, 0.9463]
    full_gc_fixed: [0.7425, 1.347, 0.8596, 1.163, 0.9573, 1.045, 0.7987, 1.252, 1.124, 0.8895, 0.7537, 1.327, 1.02, 0.9801, 1.472, 0.6794, 1.15, 0.8692, 0.945, 1.058, 0.9276, 1.078, 0.999, 1.001, 0.9043, 1.106, 0.8907, 1.123, 0.7506, 1.332, 0.8256, 1.211]
    full_gc_live: [0.9025, 1.108, 1.004, 0.9956, 1.199, 0.8339, 0.9493, 1.053, 1.005, 0.9953, 1.014, 0.9864, 0.9918, 1.008, 0.8818, 1.134, 0.9206, 1.086, 0.6788, 1.473, 0.8522, 1.173, 1.081, 0.9251, 0.9092, 1.1, 0.9648, 1.036, 1.179, 0.8485, 1.147, 0.8721]
    full_gc_used: [0.8589, 1.164, 1.058, 0.9448, 1.423, 0.7027, 1.336, 0.7484, 0.9713, 1.03, 1.361, 0.7346, 1.439, 0.6948, 1.423, 0.7026, 0.7585, 1.318, 0.5654, 1.769, 0.9123, 1.096, 1.004, 0.9956, 0.8765, 1.141, 1.129, 0.8854, 1.404, 0.7122, 0.8689, 1.151]
    iteration_data: [0.6536, 1.53, 0.732, 1.366, 1.141, 0.8764, 0.8375, 1.194, 0.6916, 1.446, 1.808, 0.5532, 0.8183, 1.222, 0.6094, 1.641, 0.8791, 1.138, 0.7423, 1.347, 2.224, 0.4497, 0.7085, 1.411, 0.8639, 1.158, 1.109, 0.9016, 1.264, 0.791, 0.9181, 1.089]
    large_sizes: [0.3315, 3.017, 1.125, 0.8889, 2.069, 0.4833, 1.468, 0.6811, 1.18, 0.8473, 1.082, 0.9244, 4.945, 0.2022, 1.112, 0.8994, 7.148, 0.1399, 0.4092, 2.444, 0.2743, 3.645, 0.4, 2.5, 1.823, 0.5486, 0.6452, 1.55, 0.4944, 2.023, 3.264, 0.3063]
    lifetimes: [2.949, 0.3391, 0.5538, 1.806, 1.436, 0.6963, 0.9695, 1.031, 2.59, 0.3862, 2.166, 0.4616, 1.436, 0.6964, 0.4394, 2.276, 1.003, 0.9975, 0.3048, 3.281, 1.208, 0.828, 1.1, 0.9092, 0.4206, 2.378, 0.9964, 1.004, 0.6618, 1.511, 1.396, 0.7162]
    live_set: [1.055, 0.9483, 0.9469, 1.056, 1.128, 0.8867, 1.174, 0.8514, 0.9805, 1.02, 1.117, 0.8949, 1.127, 0.8871, 1.05, 0.9524, 0.8329, 1.201, 1.099, 0.9102, 1.117, 0.8952, 1.135, 0.8811, 0.8965, 1.115, 1.108, 0.9024, 1.166, 0.8573, 0.933, 1.072]
    machine: [1.017, 0.9834, 1.024, 0.9768, 0.9148, 1.093, 0.8475, 1.18, 0.9861, 1.014, 0.9035, 1.107, 1.108, 0.9023, 1.178, 0.849, 1.14, 0.8772, 1.166, 0.8574, 1.097, 0.9112, 0.9589, 1.043, 1.06, 0.9432, 1.164, 0.859, 0.9082, 1.101, 0.9359, 1.068]
    marking_slowdown: [1.782, 0.5612, 0.973, 1.028, 0.6692, 1.494, 1.017, 0.9836, 0.6674, 1.498, 0.725, 1.379, 1.303, 0.7672, 2.004, 0.4991, 0.8862, 1.128, 0.9568, 1.045, 0.497, 2.012, 0.4538, 2.204, 1.625, 0.6152, 0.939, 1.065, 0.8524, 1.173, 0.9185, 1.089]
    mean_object: [0.7144, 1.4, 0.6793, 1.472, 1.154, 0.8663, 1.431, 0.699, 2.413, 0.4144, 1.584, 0.6311, 0.6561, 1.524, 0.8295, 1.205, 1.738, 0.5754, 0.8172, 1.224, 1.175, 0.851, 1.215, 0.8229, 1.81, 0.5524, 0.7045, 1.419, 0.7836, 1.276, 1.059, 0.9446]
    old_cards: [1.093, 0.9152, 1.523, 0.6567, 0.5034, 1.986, 0.6215, 1.609, 3.051, 0.3278, 0.3614, 2.767, 1.387, 0.7211, 1.449, 0.6902, 0.5764, 1.735, 1.131, 0.8841, 0.4344, 2.302, 0.2588, 3.863, 1.672, 0.598, 2.715, 0.3683, 0.8206, 1.219, 0.7681, 1.302]
    parallel_cards: [1.877, 0.5328, 2.054, 0.4869, 1.434, 0.6975, 1.168, 0.8562, 0.7727, 1.294, 3.099, 0.3227, 1.213, 0.8241, 0.5141, 1.945, 1.871, 0.5343, 0.2352, 4.251, 0.9531, 1.049, 1.014, 0.9867, 0.7102, 1.408, 1.218, 0.8207, 1.898, 0.5268, 0.1744, 5.733]
    parallel_copying: [1.283, 0.7794, 0.6765, 1.478, 1.686, 0.5932, 1.123, 0.8907, 0.4712, 2.122, 1.436, 0.6965, 1.143, 0.8749, 1.517, 0.6591, 0.7466, 1.339, 0.7399, 1.352, 0.6979, 1.433, 1.155, 0.8657, 1.363, 0.7337, 0.8429, 1.186, 1.026, 0.9746, 0.9155, 1.092]
    parallel_fixed: [0.8079, 1.238, 1.424, 0.7024, 2.031, 0.4923, 0.3937, 2.54, 1.019, 0.9815, 1.032, 0.9686, 1.891, 0.5288, 0.8511, 1.175, 1.793, 0.5578, 1.665, 0.6006, 0.7614, 1.313, 1.024, 0.9765, 0.7169, 1.395, 0.8459, 1.182, 0.8408, 1.189, 1.695, 0.5899]
    parallel_full_gc_fixed: [1.178, 0.8491, 1.071, 0.9338, 1.298, 0.7705, 1.102, 0.9075, 1.244, 0.8041, 1.391, 0.7189, 1.131, 0.884, 0.8256, 1.211, 1.181, 0.8467, 1.365, 0.7326, 0.9902, 1.01, 0.9535, 1.049, 1.061, 0.9422, 0.9284, 1.077, 0.7903, 1.265, 1.104, 0.9055]
    parallel_full_gc_live: [1.508, 0.6633, 0.9457, 1.057, 1.172, 0.8529, 0.7315, 1.367, 1.194, 0.8373, 0.9702, 1.031, 0.71, 1.409, 0.7929, 1.261, 0.7683, 1.302, 1.077, 0.9281, 1.165, 0.8585, 0.6427, 1.556, 0.7313, 1.367, 0.8482, 1.179, 0.6071, 1.647, 1.003, 0.9967]
    pause_fixed: [1.115, 0.8971, 0.8833, 1.132, 0.8548, 1.17, 1.043, 0.9585, 1.069, 0.9352, 1.123, 0.8906, 0.7462, 1.34, 1.086, 0.9209, 0.8155, 1.226, 1.077, 0.9284, 0.9216, 1.085, 0.9352, 1.069, 0.9251, 1.081, 0.8752, 1.143, 1.047, 0.9555, 1.152, 0.8679]
    per_region: [0.6059, 1.651, 1.129, 0.8854, 1.426, 0.7012, 0.9996, 1, 0.5681, 1.76, 0.8032, 1.245, 0.9473, 1.056, 0.7577, 1.32, 0.6814, 1.468, 0.9868, 1.013, 0.5816, 1.719, 0.9108, 1.098, 1.258, 0.7947, 1.532, 0.6527, 1.149, 0.8706, 0.7122, 1.404]
    rebuilding: [1.229, 0.8134, 0.9903, 1.01, 0.7829, 1.277, 0.9655, 1.036, 0.8936, 1.119, 0.7353, 1.36, 0.8975, 1.114, 0.7598, 1.316, 1.333, 0.75, 0.7778, 1.286, 0.5183, 1.929, 1.003, 0.9971, 1.062, 0.9416, 0.6453, 1.55, 0.9828, 1.017, 1.121, 0.8918]
    recopying: [1.037, 0.9647, 1.237, 0.8085, 1.118, 0.8944, 1.182, 0.8464, 0.8109, 1.233, 0.7498, 1.334, 0.8661, 1.155, 1.239, 0.8074, 0.7318, 1.366, 1.096, 0.9123, 1.168, 0.856, 0.618, 1.618, 1.153, 0.8673, 1.575, 0.635, 1.456, 0.6866, 0.6966, 1.436]
    reference_arrays: [0.3495, 2.861, 0.9367, 1.068, 1.569, 0.6373, 0.8035, 1.244, 0.3198, 3.127, 0.2446, 4.089, 2.793, 0.3581, 0.299, 3.344, 7.832, 0.1277, 1.701, 0.5879, 0.9639, 1.037, 1.014, 0.9857, 1.322, 0.7564, 0.9969, 1.003, 0.6961, 1.436, 0.9805, 1.02]
    reference_share: [0.8089, 1.236, 0.7795, 1.283, 1.002, 0.9984, 1.254, 0.7976, 0.9766, 1.024, 1.612, 0.6202, 0.6151, 1.626, 0.7858, 1.273, 0.7747, 1.291, 0.389, 2.571, 0.607, 1.647, 0.9762, 1.024, 1.118, 0.8945, 0.7163, 1.396, 0.5259, 1.902, 1.099, 0.9096]
    remark: [1.021, 0.9795, 0.9049, 1.105, 0.9559, 1.046, 0.9286, 1.077, 0.8815, 1.134, 0.8747, 1.143, 0.8714, 1.148, 1.07, 0.9344, 0.6573, 1.521, 0.9117, 1.097, 0.9488, 1.054, 1.221, 0.8193, 1.069, 0.9358, 0.9221, 1.085, 1.324, 0.7551, 0.8319, 1.202]
    roots: [1.509, 0.6626, 1.266, 0.7899, 2.095, 0.4773, 2.102, 0.4758, 1.58, 0.6328, 0.3737, 2.676, 0.5366, 1.864, 1.028, 0.9732, 1.833, 0.5455, 1.483, 0.6742, 0.4303, 2.324, 1.149, 0.8704, 1.18, 0.8475, 1.381, 0.7243, 0.6519, 1.534, 0.8366, 1.195]
    serial_cards: [0.3994, 2.504, 1.147, 0.8717, 1.174, 0.8514, 0.5452, 1.834, 0.7537, 1.327, 0.7368, 1.357, 1.121, 0.8925, 0.3646, 2.743, 0.3739, 2.675, 0.773, 1.294, 1.471, 0.68, 0.4786, 2.089, 0.8726, 1.146, 0.888, 1.126, 1.132, 0.8832, 2.179, 0.459]
    serial_copying: [0.5756, 1.737, 0.6089, 1.642, 0.5575, 1.794, 1.421, 0.7035, 2.018, 0.4955, 0.5641, 1.773, 1.607, 0.6225, 2.079, 0.481, 1.141, 0.8765, 0.7179, 1.393, 1.262, 0.7921, 1.794, 0.5573, 0.5273, 1.896, 1.552, 0.6442, 1.28, 0.7812, 1.59, 0.6287]
    serial_fixed: [0.6811, 1.468, 0.5442, 1.838, 0.9391, 1.065, 0.7615, 1.313, 0.5617, 1.78, 1.45, 0.6895, 0.6412, 1.559, 0.9452, 1.058, 1.037, 0.9641, 1.257, 0.7958, 1.054, 0.9484, 1.127, 0.8871, 1.062, 0.9417, 1.28, 0.7815, 0.313, 3.195, 1.575, 0.6349]
    serial_full_gc_fixed: [0.8464, 1.181, 0.9689, 1.032, 0.943, 1.06, 0.8456, 1.183, 1.053, 0.9497, 1.094, 0.9139, 1.244, 0.8041, 1.21, 0.8264, 0.8691, 1.151, 1.561, 0.6406, 0.7991, 1.251, 0.8587, 1.165, 1.396, 0.7165, 0.9985, 1.002, 0.9126, 1.096, 0.762, 1.312]
    serial_full_gc_live: [0.995, 1.005, 2.323, 0.4305, 1.028, 0.9727, 0.7177, 1.393, 0.6498, 1.539, 1.379, 0.725, 0.9282, 1.077, 1.234, 0.8102, 1.035, 0.9663, 1.574, 0.6354, 0.9154, 1.092, 0.9514, 1.051, 0.8111, 1.233, 1.912, 0.5231, 0.9595, 1.042, 1.087, 0.9195]
    serial_full_gc_walk: [1.552, 0.6443, 0.8871, 1.127, 1.781, 0.5615, 1.285, 0.7784, 2.065, 0.4844, 1.107, 0.9037, 1.044, 0.9578, 0.7818, 1.279, 1.366, 0.732, 0.9405, 1.063, 1.127, 0.8874, 1.071, 0.9336, 0.551, 1.815, 0.7322, 1.366, 0.4841, 2.066, 1.104, 0.9057]
    serial_share: [1.092, 0.9159, 1.175, 0.8513, 1.087, 0.9198, 0.8717, 1.147, 1.064, 0.9399, 0.7077, 1.413, 1.471, 0.6796, 0.8776, 1.139, 0.7361, 1.359, 1.371, 0.7293, 1.328, 0.7528, 2.396, 0.4174, 1.105, 0.905, 0.6832, 1.464, 1.469, 0.6809, 1.91, 0.5235]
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
    stores: [4.403, 0.2271, 0.5458, 1.832, 0.8878, 1.126, 0.8064, 1.24, 1.962, 0.5098, 0.3875, 2.581, 0.5237, 1.909, 1.397, 0.716, 1.359, 0.7359, 0.5697, 1.755, 2.696, 0.3709, 0.2923, 3.421, 0.9073, 1.102, 0.913, 1.095, 0.3556, 2.812, 3.382, 0.2957]
    straggler_lives: [0.5417, 1.846, 1.179, 0.8479, 0.2231, 4.482, 2.025, 0.4938, 0.3128, 3.197, 0.4389, 2.279, 12.42, 0.08051, 2.725, 0.367, 0.1487, 6.724, 2.452, 0.4079, 2.862, 0.3494, 0.2619, 3.818, 0.7802, 1.282, 1.288, 0.7763, 0.4377, 2.285, 4.652, 0.215]
    stragglers: [0.4063, 2.461, 0.755, 1.325, 0.6281, 1.592, 0.4589, 2.179, 0.6694, 1.494, 3.202, 0.3123, 2.886, 0.3465, 0.7771, 1.287, 0.8919, 1.121, 0.6545, 1.528, 0.9381, 1.066, 1.122, 0.891, 0.899, 1.112, 0.876, 1.142, 0.9428, 1.061, 1.951, 0.5126]
    survival: [1.3, 0.7695, 0.636, 1.572, 1.312, 0.7623, 1.323, 0.7556, 0.9336, 1.071, 0.7635, 1.31, 0.3887, 2.573, 0.6488, 1.541, 0.6767, 1.478, 1.013, 0.987, 0.476, 2.101, 0.8376, 1.194, 1.069, 0.9352, 1.178, 0.8486, 1.266, 0.7897, 0.8233, 1.215]
    time: [1.027, 0.9738, 1.009, 0.9906, 0.9964, 1.004, 0.9246, 1.082, 1.098, 0.9103, 1.052, 0.9507, 1.047, 0.9548, 0.9627, 1.039, 1.041, 0.961, 1.182, 0.8458, 0.884, 1.131, 1.168, 0.8561, 1.036, 0.9656, 1.063, 0.9411, 0.9865, 1.014, 1.025, 0.9758]
    tracing: [1.049, 0.9529, 1.019, 0.9816, 0.6875, 1.455, 1.015, 0.9853, 1.001, 0.9989, 1.151, 0.8685, 0.8282, 1.207, 1.411, 0.7089, 1.101, 0.908, 1.308, 0.7645, 1.058, 0.9448, 0.8763, 1.141, 1.08, 0.9255, 1.092, 0.9157, 0.7038, 1.421, 1.005, 0.9954]
    turnover: [0.8705, 1.149, 1.044, 0.9579, 0.8282, 1.207, 1.157, 0.8646, 0.9905, 1.01, 0.7581, 1.319, 0.9483, 1.055, 0.8135, 1.229, 1.142, 0.8754, 1.123, 0.8904, 0.9547, 1.047, 0.9408, 1.063, 0.8944, 1.118, 0.8398, 1.191, 0.8603, 1.162, 0.6746, 1.482]
    zgc_barriers: [0.4918, 2.034, 0.447, 2.237, 1.456, 0.6867, 6.307, 0.1586, 1.705, 0.5866, 2.357, 0.4243, 0.2459, 4.066, 7.474, 0.1338, 1.517, 0.6591, 2.035, 0.4913, 0.6501, 1.538, 0.4494, 2.225, 0.2527, 3.957, 2.136, 0.4683, 0.9946, 1.005, 0.5728, 1.746]
    zgc_marking: [1.844, 0.5422, 0.8119, 1.232, 1.107, 0.9031, 0.9939, 1.006, 1.056, 0.9469, 0.6254, 1.599, 0.5156, 1.939, 1.374, 0.7276, 0.7688, 1.301, 0.2987, 3.348, 0.8424, 1.187, 2.534, 0.3946, 0.8759, 1.142, 0.9545, 1.048, 0.7527, 1.329, 0.7007, 1.427]
    zgc_pauses: [1.351, 0.74, 0.753, 1.328, 1.047, 0.9551, 0.8241, 1.213, 1.084, 0.9228, 1.219, 0.8202, 1.549, 0.6456, 1.179, 0.8483, 1.197, 0.8353, 1.121, 0.8918, 1.255, 0.7971, 1.205, 0.83, 0.7456, 1.341, 1.199, 0.8338, 1.507, 0.6637, 1.181, 0.8464]
    zgc_relocation: [0.5579, 1.792, 0.5258, 1.902, 0.5649, 1.77, 0.8502, 1.176, 0.3837, 2.606, 0.402, 2.488, 0.4625, 2.162, 1.085, 0.9217, 0.4086, 2.447, 1.286, 0.7776, 0.645, 1.55, 1.124, 0.8895, 0.3014, 3.317, 0.3359, 2.977, 1.407, 0.7106, 3.067, 0.3261]
    zgc_roots: [2.08, 0.4808, 1.536, 0.6511, 1.093, 0.9149, 0.7524, 1.329, 0.8323, 1.202, 1.248, 0.8016, 0.7269, 1.376, 1.169, 0.8552, 1.682, 0.5944, 1.038, 0.9637, 1.008, 0.992, 1.122, 0.891, 1.026, 0.9746, 0.9144, 1.094, 0.5827, 1.716, 0.504, 1.984]
    zgc_selection: [0.7454, 1.342, 1.567, 0.6383, 0.4003, 2.498, 1.284, 0.7787, 0.7029, 1.423, 0.7234, 1.382, 1.759, 0.5686, 1.189, 0.8407, 1.11, 0.9013, 0.3458, 2.892, 1.592, 0.6282, 0.9547, 1.047, 0.263, 3.802, 0.8403, 1.19, 0.2437, 4.103, 0.3446, 2.902]
    zgc_unloading: [1.685, 0.5933, 0.9122, 1.096, 1.706, 0.5861, 0.7746, 1.291, 0.8416, 1.188, 0.7524, 1.329, 0.5338, 1.873, 1.358, 0.7365, 1.449, 0.6901, 0.2752, 3.634, 0.7705, 1.298, 1.664, 0.6009, 0.4563, 2.192, 1.062, 0.9414, 0.5043, 1.983, 2.128, 0.47]
  live_bound: 163m
  may_leak: true
  misfit: The simulation does not reproduce the log (51 collections against 67), so trust its answers less. Check that the logged flags are complete.
  notes:
    - "A GC log does not show the application's CPU use. heapcast assumes 138% of one CPU, as top would show it. If it uses, say, 250%, add --busy-cpus 2.5."
    - "These collections were not caused by a full heap, so the simulation repeats them at the same points under any flags: 2 x System.gc()."
