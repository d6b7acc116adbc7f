# PageRank on boxed maps (-4%, +1%)
# Fitted by heapcast calibrate to a log of 4.1 s. The log has 67 collections and 1.28 s of pauses; this
# scenario gives 64 and 1.29 s. It describes the program, so it holds under other flags.
version: 1
machine:
  cpus: 2
  memory: 24102m
  costs:
    pause_fixed: 657us
    roots: 4.06ms
    per_region: 2.9us
    copy_per_mib: 820us
    copy_per_million_objects: 60.9ms
    update_per_million_references: 11.4ms
    scan_per_thousand_cards: 1.43ms
    merge_per_thousand_cards: 22.8us
    cards_per_old_mib: 0
    marking_slowdown: 1.14
    live_data_per_visit: 18.359k
    recopy_factor: 0.668
    serial_share: 0.14
    worker_start: 9.14us
    steal: 1.14us
    scan_state: 4.57us
    scan_state_per_thousand_regions: 9.14us
    mark_per_mib: 807us
    mark_per_million_objects: 59.9ms
    rebuild_share: 0.415
    remark: 780us
    cleanup: 154us
    full_gc_factor: 1.98
    first_touch_per_mib: 610us
    noise: 0.18
    per_collected_gib: 1.49ms
    full_gc_fixed: 1.54ms
    full_gc_per_class_mib: 399us
    full_gc_per_used_gib: 9.32ms
    full_gc_per_committed_gib: 2.47ms
    fixed_noise_factor: 2.01
    cycle_marking_factor: 1.21
    shenandoah:
      evacuation_factor: 0.623
      pause: 28.6us
      per_thousand_regions: 91.4us
      clear_marks_per_gib: 1.51ms
      class_unloading: 923us
      barrier_slowdown: 1.14
      cycle_slowdown: 1.23
      roots: 116us
    serial:
      fixed_factor: 0.238
      roots_factor: 0.428
      card_table_per_gib: 2.28ms
      full_gc_walk_per_gib: 131ms
    parallel:
      card_table_per_gib: 2.28ms
      full_gc_walk_per_gib: 9.12ms
    zgc:
      marking_fixed: 4.56ms
      relocation_factor: 1.11
      unloading_factor: 0.496
      selection: 2.65ms
      pause: 18us
      cycle_slowdown: 1.22
jvm:  # How the logged JVM was run.
  jdk: 21
  version: "21.0.10"
  flags: -XX:+UseG1GC -Xms256m -Xmx256m -XX:+AlwaysPreTouch
workload:
  kind: statistical
  threads: 1.3  # busy threads; a GC log does not show this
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
    - {name: permanent, lifetime: immortal, clump: 43.164k}
    - {name: tenured, lifetime: queue, capacity: 0, held_by: large-arrays, clump: 43.164k}
    - {name: large-permanent, lifetime: immortal, shape: primitive_array, size: 522k, max_size: 1520k}
    - {name: large-arrays, lifetime: queue, capacity: 0, shape: reference_array, size: 522k, max_size: 1520k}
    - {name: stragglers, lifetime: exponential, mean: 102000m, share: 1.96e-07, size: 64b, clump: 64b}
  # The logged run over time, without its pauses. Shares are of the bytes allocated. An object size is chosen
  # to give the logged cost of copying.
  phases:
    - {duration: 48.4ms, allocation_rate: 259m/s, object_size: 87b, shares: {large-permanent: 0.0528, permanent: 0.917}, metaspace_loaded: 136k}
    - {duration: 9.64ms, allocation_rate: 1170m/s, object_size: 96b, shares: {large-permanent: 0.118, permanent: 0.841}}
    - {duration: 34.5ms, allocation_rate: 188m/s, object_size: 66b, shares: {permanent: 0.518, tenured: 0.352}, capacities: {tenured: 2680k}, metaspace_loaded: 101k}
    - {duration: 18.3ms, allocation_rate: 188m/s, object_size: 66b, capacities: {tenured: 2680k}, metaspace_loaded: 54k}
    - {duration: 35ms, allocation_rate: 708m/s, object_size: 46b, shares: {tenured: 0.0657}, capacities: {tenured: 4600k}}
    - {duration: 87.6ms, allocation_rate: 1500m/s, object_size: 39b, shares: {large-arrays: 0.0253, large-permanent: 0.00506, tenured: 0.0689}, capacities: {large-arrays: 1000k, tenured: 7020k}, metaspace_loaded: 2k}
    - {duration: 103ms, allocation_rate: 1830m/s, object_size: 42b, shares: {large-arrays: 0.0211, tenured: 0.077}, capacities: {large-arrays: 1000k, tenured: 12300k}}
    - {duration: 87.3ms, allocation_rate: 1620m/s, object_size: 44b, shares: {large-arrays: 0.0281, tenured: 0.071}, capacities: {large-arrays: 1000k, tenured: 11300k}}
    - {duration: 80.1ms, allocation_rate: 1630m/s, object_size: 36b, shares: {large-arrays: 0.0204, tenured: 0.0701}, capacities: {large-arrays: 1000k, tenured: 18700k}}
    - {duration: 61.3ms, allocation_rate: 1990m/s, object_size: 25b, shares: {large-arrays: 0.0272, tenured: 0.0686}, capacities: {large-arrays: 1000k, tenured: 11600k}}
    - {duration: 68.9ms, allocation_rate: 1630m/s, object_size: 31b, shares: {large-arrays: 0.0236, tenured: 0.0708}, capacities: {large-arrays: 1000k, tenured: 10600k}}
    - {duration: 5.62ms, allocation_rate: 3000m/s, object_size: 43b, dirty_cards_per_mib: 11, shares: {tenured: 0.0689}, capacities: {large-arrays: 1000k, tenured: 7020k}}
    - {duration: 45.8ms, allocation_rate: 2250m/s, object_size: 29b, shares: {large-arrays: 0.0322, tenured: 0.0712}, capacities: {large-arrays: 1370k, tenured: 8180k}}
    - {duration: 47.3ms, allocation_rate: 1910m/s, object_size: 65b, shares: {large-arrays: 0.022, tenured: 0.0703}, capacities: {large-arrays: 1020k, tenured: 9340k}}
    - {duration: 105ms, allocation_rate: 1420m/s, shares: {large-arrays: 0.0268, tenured: 0.0693}, capacities: {large-arrays: 797k, tenured: 10900k}}
    - {duration: 64.5ms, allocation_rate: 2100m/s, shares: {large-arrays: 0.0196, tenured: 0.0714}, capacities: {large-arrays: 252k, tenured: 18.75m}}
    - {duration: 67.3ms, allocation_rate: 2000m/s, object_size: 35b, dirty_cards_per_mib: 5.3, shares: {large-arrays: 0.0246, tenured: 0.0706}, capacities: {tenured: 14200k}}
    - {duration: 54.3ms, allocation_rate: 1750m/s, object_size: 23b, dirty_cards_per_mib: 4.7, shares: {large-arrays: 0.0278, tenured: 0.0661}, capacities: {large-arrays: 62.695k, tenured: 16500k}}
    - {duration: 37.2ms, allocation_rate: 2300m/s, object_size: 56b, dirty_cards_per_mib: 17, shares: {large-arrays: 0.0232, tenured: 0.0695}, capacities: {large-arrays: 110k, tenured: 18600k}}
    - {duration: 85.7ms, allocation_rate: 1720m/s, dirty_cards_per_mib: 6.4, shares: {large-arrays: 0.0269, tenured: 0.0688}, capacities: {large-arrays: 204k, tenured: 22300k}}
    - {duration: 89.4ms, allocation_rate: 1730m/s, object_size: 47b, dirty_cards_per_mib: 17, shares: {large-arrays: 0.0214, tenured: 0.0605}, capacities: {large-arrays: 282k, tenured: 25700k}}
    - {duration: 40.4ms, allocation_rate: 1180m/s, dirty_cards_per_mib: 78, shares: {large-arrays: 0.0418, tenured: 0.0698}, capacities: {large-arrays: 2680k, tenured: 31400k}}
    - {duration: 203us, allocation_rate: 0, capacities: {tenured: 7460k}, then_collect: System.gc()}
    - {duration: 41.6ms, allocation_rate: 1460m/s, object_size: 41b, dirty_cards_per_mib: 16, shares: {large-arrays: 0.0295}, capacities: {large-arrays: 535k, tenured: 7460k}}
    - {duration: 25.3ms, allocation_rate: 1460m/s, object_size: 41b, dirty_cards_per_mib: 16, shares: {large-arrays: 0.0295, tenured: 0.825}, capacities: {large-arrays: 859k, tenured: 22800k}}
    - {duration: 40.8ms, allocation_rate: 1460m/s, object_size: 41b, dirty_cards_per_mib: 16, shares: {large-arrays: 0.0295}, capacities: {large-arrays: 1380k, tenured: 22800k}}
    - {duration: 110ms, allocation_rate: 1240m/s, object_size: 24b, dirty_cards_per_mib: 31, shares: {large-arrays: 0.0244, tenured: 0.0727}, capacities: {large-arrays: 1980k, tenured: 20100k}}
    - {duration: 105ms, allocation_rate: 1270m/s, object_size: 39b, dirty_cards_per_mib: 15, shares: {large-arrays: 0.0298, tenured: 0.0688}, capacities: {large-arrays: 3190k, tenured: 14500k}}
    - {duration: 131ms, allocation_rate: 1140m/s, object_size: 55b, dirty_cards_per_mib: 120, shares: {large-arrays: 0.0178, tenured: 0.0715}, capacities: {large-arrays: 3010k, tenured: 11300k}}
    - {duration: 51ms, allocation_rate: 1700m/s, object_size: 42b, dirty_cards_per_mib: 44, shares: {large-arrays: 0.0381, tenured: 0.0672}, capacities: {large-arrays: 3890k, tenured: 9220k}}
    - {duration: 33.8ms, allocation_rate: 2240m/s, object_size: 33b, dirty_cards_per_mib: 90, shares: {large-arrays: 0.0263, tenured: 0.0687}, capacities: {large-arrays: 3980k, tenured: 7770k}}
    - {duration: 74.7ms, allocation_rate: 1410m/s, object_size: 38b, dirty_cards_per_mib: 130, shares: {large-arrays: 0.0188, tenured: 0.078}, capacities: {large-arrays: 3110k, tenured: 8110k}}
    - {duration: 47.4ms, allocation_rate: 2040m/s, object_size: 50b, dirty_cards_per_mib: 130, shares: {large-arrays: 0.0206, tenured: 0.0714}, capacities: {large-arrays: 3220k, tenured: 13000k}}
    - {duration: 26.6ms, allocation_rate: 1070m/s, object_size: 49b, dirty_cards_per_mib: 170, shares: {large-arrays: 0.0233, tenured: 0.0738}, capacities: {large-arrays: 3.125m, tenured: 4510k}}
    - {duration: 7.53ms, allocation_rate: 1320m/s, object_size: 50b, dirty_cards_per_mib: 50, shares: {tenured: 0.0698}, capacities: {large-arrays: 3010k, tenured: 4340k}}
    - {duration: 25.8ms, allocation_rate: 1630m/s, shares: {large-arrays: 0.0316, tenured: 0.0771}, capacities: {large-arrays: 3230k, tenured: 5470k}}
    - {duration: 22.9ms, allocation_rate: 2990m/s, object_size: 58b, dirty_cards_per_mib: 10, shares: {large-arrays: 0.0291, tenured: 0.0692}, capacities: {large-arrays: 3450k, tenured: 7130k}}
    - {duration: 18ms, allocation_rate: 2860m/s, object_size: 43b, dirty_cards_per_mib: 1.2, shares: {large-arrays: 0.0386, tenured: 0.0727}, capacities: {large-arrays: 3980k, tenured: 8900k}}
    - {duration: 19.6ms, allocation_rate: 2610m/s, object_size: 36b, dirty_cards_per_mib: 35, shares: {large-arrays: 0.0129, tenured: 0.0751}, capacities: {large-arrays: 3530k, tenured: 10900k}}
    - {duration: 22.5ms, allocation_rate: 2790m/s, object_size: 28b, shares: {large-arrays: 0.0211, tenured: 0.0721}, capacities: {large-arrays: 3010k, tenured: 13200k}}
    - {duration: 32.6ms, allocation_rate: 3180m/s, object_size: 41b, dirty_cards_per_mib: 5.8, shares: {large-arrays: 0.0256, tenured: 0.0696}, capacities: {large-arrays: 3350k, tenured: 16900k}}
    - {duration: 26.7ms, allocation_rate: 1610m/s, shares: {large-arrays: 0.0309, tenured: 0.0694}, capacities: {large-arrays: 3010k, tenured: 18400k}}
    - {duration: 48.3ms, allocation_rate: 1270m/s, shares: {large-arrays: 0.0323, tenured: 0.0705}, capacities: {large-arrays: 3970k, tenured: 20700k}}
    - {duration: 40.5ms, allocation_rate: 1860m/s, object_size: 41b, shares: {large-arrays: 0.00881, tenured: 0.0722}, capacities: {large-arrays: 1550k, tenured: 23500k}}
    - {duration: 39ms, allocation_rate: 1730m/s, object_size: 50b, shares: {large-arrays: 0.0294, tenured: 0.0707}, capacities: {large-arrays: 3230k, tenured: 25900k}}
    - {duration: 85.8ms, allocation_rate: 1060m/s, object_size: 49b, dirty_cards_per_mib: 16, shares: {large-arrays: 0.0218, tenured: 0.0735}, capacities: {large-arrays: 3050k, tenured: 29300k}}
    - {duration: 14.2ms, allocation_rate: 931m/s, object_size: 51b, shares: {large-arrays: 0.1, tenured: 0.0749}, capacities: {large-arrays: 3080k, tenured: 29800k}}
    - {duration: 17.5ms, allocation_rate: 1360m/s, object_size: 44b, dirty_cards_per_mib: 29, shares: {tenured: 0.0588}, capacities: {large-arrays: 3080k, tenured: 30600k}}
    - {duration: 46ms, allocation_rate: 1840m/s, object_size: 24b, dirty_cards_per_mib: 23, shares: {large-arrays: 0.0235, tenured: 0.0713}, capacities: {large-arrays: 3120k, tenured: 33700k}}
    - {duration: 70ms, allocation_rate: 1610m/s, dirty_cards_per_mib: 94, shares: {large-arrays: 0.0235, tenured: 0.0706}, capacities: {large-arrays: 3170k, tenured: 37700k}}
    - {duration: 51.1ms, allocation_rate: 1110m/s, dirty_cards_per_mib: 88, shares: {large-arrays: 0.0233, tenured: 0.0722}, capacities: {large-arrays: 3190k, tenured: 39900k}}
    - {duration: 32ms, allocation_rate: 1580m/s, dirty_cards_per_mib: 2.3, shares: {large-arrays: 0.0393, tenured: 0.07}, capacities: {large-arrays: 3190k, tenured: 39900k}}
    - {duration: 161us, allocation_rate: 0, capacities: {tenured: 7460k}, then_collect: System.gc()}
    - {duration: 995us, allocation_rate: 804m/s, dirty_cards_per_mib: 110, shares: {tenured: 0.0729}, capacities: {tenured: 7470k}}
profile:
  sites: []  # Where the recorded program allocated. These change only the names in profiles.
# The uncertainty of the fit. The ranges of whatif come from the ensemble of plausible fits, and the
# log-normal sigmas summarize it.
fit:
  survival: 0.29
  live: 0.076
  cost: 0.14
  concurrent_cost: 0.19
  allocation_rate: 0.054
  ensemble:
    allocation: [0.9997, 1, 1.036, 0.9655, 1.018, 0.9822, 1.027, 0.9735, 0.9319, 1.073, 0.9717, 1.029, 0.9581, 1.044, 0.9981, 1.002, 0.9805, 1.02, 1.009, 0.9909, 0.9689, 1.032, 0.9841, 1.016, 1.027, 0.9738, 0.9987, 1.001, 0.9747, 1.026, 0.9342, 1.07]
    busy_cpus: [0.6018, 1.662, 0.7896, 1.266, 1.24, 0.8062, 0.9214, 1.085, 1.277, 0.7831, 1.428, 0.7, 1.172, 0.853, 0.9414, 1.062, 0.5086, 1.966, 0.7526, 1.329, 2.698, 0.3706, 0.445, 2.247, 0.6554, 1.526, 1.055, 0.9479, 0.8678, 1.152, 0.8256, 1.211]
    cards: [0.676, 1.479, 1.304, 0.7666, 0.8182, 1.222, 0.867, 1.153, 0.4922, 2.032, 1.174, 0.8521, 0.815, 1.227, 1.584, 0.6314, 0.6709, 1.491, 1.36, 0.735, 0.9675, 1.034, 0.6004, 1.665, 1.388, 0.7205, 0.681, 1.468, 0.7939, 1.26, 0.946, 1.057]
    clumps: [1.338, 0.7476, 1.434, 0.6972, 1.486, 0.673, 1.447, 0.6913, 0.8304, 1.204, 1.116, 0.8961, 1.021, 0.9793, 0.5885, 1.699, 0.7898, 1.266, 0.87, 1.149, 0.6774, 1.476, 1.179, 0.8483, 1.386, 0.7214, 0.49, 2.041, 0.8423, 1.187, 2.284, 0.4379]
    copying: [0.9695, 1.031, 0.9254, 1.081, 0.7631, 1.31, 0.9595, 1.042, 0.9395, 1.064, 1.211, 0.8255, 0.9246, 1.082, 0.9944, 1.006, 1.21, 0.8263, 0.8264, 1.21, 0.7769, 1.287, 0.9795, 1.021, 0.9294, 1.076, 0.8937, 1.119, 0.8471, 1.181, 1.053, 0.9498]
    cycle_marking: [0.9122, 1.096, 1.337, 0.7481, 0.9971, 1.003, 1.054, 0.9487, 0.9201, 1.087, 0.6445, 1.552, 0.9086, 1.101, 0.585, 1.709, 0.9237, 1.083, 0.915, 1.093, 0.5915, 1.691, 1.135, 0.8814, 0.7608, 1.314, 0.7534, 1.327, 1.257, 0.7954, 0.9588, 1.043]
    data_per_visit: [1.471, 0.6796, 1.226, 0.8157, 1.019, 0.981, 1.144, 0.8744, 1.04, 0.9617, 1.141, 0.8761, 0.8235, 1.214, 1.116, 0.8957, 1.33, 0.7519, 0.8068, 1.239, 0.9659, 1.035, 1.01, 0.9897, 1.441, 0.6938, 0.8571, 1.167, 0.8254, 1.212, 1.882, 0.5313]
    first_touch: [0.9553, 1.047, 4.317, 0.2316, 0.486, 2.058, 3.613, 0.2768, 0.7726, 1.294, 0.6584, 1.519, 1.134, 0.8821, 1.146, 0.8728, 0.3631, 2.754, 0.515, 1.942, 1.592, 0.6283, 0.9526, 1.05, 0.4637, 2.157, 1.368, 0.731, 1.061, 0.9422, 1.078, 0.928]
    full_gc_committed: [1.048, 0.954, 1.193, 0.8384, 1.029, 0.9714, 1.186, 0.8428, 1.043, 0.9586, 0.864, 1.157, 0.8285, 1.207, 1.327, 0.7536, 1.135, 0.8814, 0.5811, 1.721, 1.273, 0.7855, 0.8467, 1.181, 0.7212, 1.387, 0.9607, 1.041, 1.321, 0.7571, 1.053, 0.9499]
    full_gc_fixed: [0.7639, 1.309, 0.8713, 1.148, 0.9547, 1.047, 0.8103, 1.234, 1.107, 0.9035, 0.782, 1.279, 1.022, 0.9785, 1.404, 0.7122, 1.15, 0.8697, 0.9362, 1.068, 0.9339, 1.071, 0.9955, 1.005, 0.917, 1.09, 0.8912, 1.122, 0.7741, 1.292, 0.8431, 1.186]
    full_gc_live: [0.9384, 1.066, 0.947, 1.056, 1.152, 0.8684, 0.9302, 1.075, 0.9738, 1.027, 1.013, 0.987, 1.094, 0.9139, 0.8921, 1.121, 0.87, 1.149, 0.6803, 1.47, 0.8492, 1.178, 1.153, 0.8674, 0.8926, 1.12, 0.9271, 1.079, 1.205, 0.8296, 1.217, 0.8219]
    full_gc_used: [0.8686, 1.151, 1.052, 0.9507, 1.4, 0.7141, 1.322, 0.7562, 0.9689, 1.032, 1.343, 0.7446, 1.425, 0.7019, 1.404, 0.7124, 0.7662, 1.305, 0.5797, 1.725, 0.9167, 1.091, 1.005, 0.9955, 0.8816, 1.134, 1.121, 0.8919, 1.385, 0.7221, 0.8709, 1.148]
    iteration_data: [0.7515, 1.331, 0.8117, 1.232, 0.9284, 1.077, 0.788, 1.269, 0.7093, 1.41, 1.916, 0.5219, 1.126, 0.888, 0.7473, 1.338, 1.019, 0.9812, 0.6773, 1.476, 1.846, 0.5418, 0.8761, 1.141, 1.079, 0.9268, 1.112, 0.8989, 1.337, 0.7479, 1.352, 0.7399]
    large_sizes: [0.4144, 2.413, 1.099, 0.9103, 1.786, 0.5598, 1.359, 0.7361, 1.141, 0.8762, 1.065, 0.9392, 3.58, 0.2793, 1.088, 0.9189, 4.803, 0.2082, 0.4902, 2.04, 0.3563, 2.807, 0.4813, 2.078, 1.615, 0.6194, 0.705, 1.418, 0.57, 1.754, 2.57, 0.3891]
    lifetimes: [2.359, 0.4239, 0.6241, 1.602, 1.309, 0.7639, 0.9483, 1.055, 2.173, 0.4602, 1.811, 0.5522, 1.335, 0.7488, 0.5001, 2, 1.01, 0.99, 0.386, 2.591, 1.2, 0.8333, 1.072, 0.9328, 0.5089, 1.965, 0.9644, 1.037, 0.736, 1.359, 1.283, 0.7792]
    live_set: [1.067, 0.9369, 0.9479, 1.055, 1.125, 0.8886, 1.173, 0.8523, 0.9751, 1.025, 1.123, 0.8905, 1.148, 0.8708, 1.059, 0.9445, 0.831, 1.203, 1.108, 0.9029, 1.114, 0.898, 1.152, 0.868, 0.9011, 1.11, 1.115, 0.8966, 1.177, 0.8497, 0.9458, 1.057]
    machine: [1.026, 0.9748, 1.014, 0.9865, 0.9405, 1.063, 0.8813, 1.135, 1.002, 0.9977, 0.8453, 1.183, 1.106, 0.9038, 1.254, 0.7975, 1.056, 0.9474, 1.288, 0.7762, 1.108, 0.9023, 0.9857, 1.015, 1.034, 0.9674, 1.222, 0.8182, 0.8852, 1.13, 0.9117, 1.097]
    marking_slowdown: [2.08, 0.4807, 0.5887, 1.699, 0.9615, 1.04, 0.7507, 1.332, 0.8523, 1.173, 0.9604, 1.041, 0.7667, 1.304, 2.06, 0.4855, 1.067, 0.937, 1.026, 0.9743, 0.5507, 1.816, 0.862, 1.16, 1.644, 0.6083, 1.383, 0.723, 0.9977, 1.002, 0.5763, 1.735]
    mean_object: [0.7144, 1.4, 0.6793, 1.472, 1.154, 0.8663, 1.431, 0.699, 2.413, 0.4144, 1.584, 0.6311, 0.6561, 1.524, 0.8295, 1.205, 1.738, 0.5754, 0.8172, 1.224, 1.175, 0.851, 1.215, 0.8229, 1.81, 0.5524, 0.7045, 1.419, 0.7836, 1.276, 1.059, 0.9446]
    old_cards: [1.094, 0.914, 1.532, 0.6527, 0.4984, 2.006, 0.6172, 1.62, 3.101, 0.3225, 0.3562, 2.808, 1.393, 0.7177, 1.457, 0.6865, 0.5718, 1.749, 1.133, 0.8825, 0.4292, 2.33, 0.2538, 3.94, 1.685, 0.5936, 2.755, 0.363, 0.8182, 1.222, 0.7651, 1.307]
    parallel_cards: [1.669, 0.5992, 1.795, 0.557, 1.34, 0.746, 1.135, 0.8814, 0.8108, 1.233, 2.509, 0.3986, 1.17, 0.8544, 0.5821, 1.718, 1.665, 0.6007, 0.3082, 3.245, 0.9617, 1.04, 1.011, 0.9891, 0.7571, 1.321, 1.174, 0.8516, 1.684, 0.5937, 0.2416, 4.138]
    parallel_copying: [1.246, 0.8026, 0.7083, 1.412, 1.585, 0.6308, 1.108, 0.9029, 0.5148, 1.943, 1.376, 0.7267, 1.125, 0.8888, 1.445, 0.6922, 0.7728, 1.294, 0.7666, 1.305, 0.7281, 1.374, 1.136, 0.8805, 1.314, 0.7609, 0.86, 1.163, 1.023, 0.9776, 0.9251, 1.081]
    parallel_fixed: [0.7735, 1.293, 1.53, 0.6534, 2.348, 0.4259, 0.3254, 3.073, 1.023, 0.9777, 1.039, 0.9623, 2.155, 0.4641, 0.8235, 1.214, 2.02, 0.4951, 1.848, 0.5411, 0.7201, 1.389, 1.029, 0.9718, 0.6698, 1.493, 0.8175, 1.223, 0.8115, 1.232, 1.889, 0.5295]
    parallel_full_gc_fixed: [1.167, 0.8568, 1.067, 0.9374, 1.279, 0.7817, 1.096, 0.9124, 1.229, 0.8139, 1.366, 0.7322, 1.123, 0.8901, 0.8345, 1.198, 1.17, 0.8545, 1.342, 0.7454, 0.9907, 1.009, 0.956, 1.046, 1.058, 0.9453, 0.9322, 1.073, 0.8007, 1.249, 1.098, 0.9105]
    parallel_full_gc_live: [1.677, 0.5963, 0.9321, 1.073, 1.222, 0.8184, 0.6745, 1.483, 1.251, 0.7996, 0.9626, 1.039, 0.6496, 1.539, 0.7466, 1.339, 0.7175, 1.394, 1.098, 0.9104, 1.212, 0.8252, 0.573, 1.745, 0.6743, 1.483, 0.8127, 1.23, 0.5334, 1.875, 1.004, 0.9959]
    pause_fixed: [1.074, 0.9311, 0.8594, 1.164, 0.8108, 1.233, 1.015, 0.9855, 1.092, 0.9159, 1.202, 0.8321, 0.7335, 1.363, 1.038, 0.9636, 0.8633, 1.158, 1.03, 0.9711, 0.9013, 1.109, 0.9152, 1.093, 0.9198, 1.087, 0.8449, 1.184, 1.048, 0.9543, 1.175, 0.8514]
    per_region: [0.6954, 1.438, 1.099, 0.9101, 1.335, 0.7491, 1.01, 0.9903, 0.6205, 1.612, 0.8669, 1.153, 0.9328, 1.072, 0.7683, 1.301, 0.686, 1.458, 1.038, 0.9635, 0.5409, 1.849, 0.7798, 1.282, 1.316, 0.7598, 1.496, 0.6684, 1.233, 0.811, 0.8117, 1.232]
    rebuilding: [1.435, 0.6969, 0.8626, 1.159, 1.228, 0.8142, 0.931, 1.074, 1.279, 0.7818, 0.8084, 1.237, 0.5392, 1.855, 0.9132, 1.095, 1.609, 0.6213, 0.8521, 1.174, 0.4788, 2.088, 1.401, 0.714, 1.415, 0.7067, 0.998, 1.002, 0.9593, 1.042, 1.185, 0.8439]
    recopying: [1.17, 0.855, 0.9773, 1.023, 1.019, 0.9814, 1.176, 0.8504, 0.8282, 1.207, 0.848, 1.179, 1.074, 0.9307, 0.999, 1.001, 0.7926, 1.262, 0.8763, 1.141, 1.349, 0.7413, 1.021, 0.9794, 1.009, 0.9911, 1.06, 0.943, 1.309, 0.7642, 0.8347, 1.198]
    reference_arrays: [0.3044, 3.285, 0.8284, 1.207, 1.545, 0.6471, 0.7749, 1.29, 0.29, 3.449, 0.229, 4.368, 3.327, 0.3006, 0.2937, 3.405, 7.878, 0.1269, 1.933, 0.5172, 1.064, 0.9397, 1.202, 0.832, 1.317, 0.7595, 1.058, 0.9451, 0.695, 1.439, 1.018, 0.9823]
    reference_share: [0.8045, 1.243, 0.7745, 1.291, 1.002, 0.9984, 1.261, 0.793, 0.976, 1.025, 1.632, 0.6126, 0.6075, 1.646, 0.7809, 1.281, 0.7696, 1.299, 0.3797, 2.634, 0.5993, 1.669, 0.9756, 1.025, 1.121, 0.892, 0.7102, 1.408, 0.5173, 1.933, 1.102, 0.9074]
    remark: [0.8978, 1.114, 1.043, 0.9591, 0.9211, 1.086, 1.035, 0.9658, 0.8865, 1.128, 0.8858, 1.129, 0.9383, 1.066, 0.9203, 1.087, 0.6952, 1.438, 0.8344, 1.198, 0.9658, 1.035, 1.251, 0.7996, 0.9301, 1.075, 0.8032, 1.245, 1.256, 0.7963, 0.9106, 1.098]
    roots: [1.405, 0.7116, 1.236, 0.8093, 2.297, 0.4354, 1.409, 0.7098, 1.223, 0.8177, 0.5712, 1.751, 0.6621, 1.51, 0.9987, 1.001, 1.064, 0.94, 1.174, 0.8515, 0.8354, 1.197, 0.811, 1.233, 1.179, 0.8481, 1.424, 0.7022, 0.9805, 1.02, 0.9762, 1.024]
    serial_cards: [0.3994, 2.504, 1.147, 0.8717, 1.174, 0.8514, 0.5452, 1.834, 0.7537, 1.327, 0.7368, 1.357, 1.121, 0.8925, 0.3646, 2.743, 0.3739, 2.675, 0.773, 1.294, 1.471, 0.68, 0.4786, 2.089, 0.8726, 1.146, 0.888, 1.126, 1.132, 0.8832, 2.179, 0.459]
    serial_copying: [0.595, 1.681, 0.6273, 1.594, 0.5773, 1.732, 1.392, 0.7185, 1.935, 0.5168, 0.5839, 1.713, 1.561, 0.6404, 1.989, 0.5026, 1.132, 0.8835, 0.7323, 1.366, 1.245, 0.8033, 1.733, 0.5772, 0.5479, 1.825, 1.512, 0.6614, 1.261, 0.7929, 1.547, 0.6465]
    serial_fixed: [0.6811, 1.468, 0.5442, 1.838, 0.9391, 1.065, 0.7615, 1.313, 0.5617, 1.78, 1.45, 0.6895, 0.6412, 1.559, 0.9452, 1.058, 1.037, 0.9641, 1.257, 0.7958, 1.054, 0.9484, 1.127, 0.8871, 1.062, 0.9417, 1.28, 0.7815, 0.313, 3.195, 1.575, 0.6349]
    serial_full_gc_fixed: [0.8464, 1.181, 0.9689, 1.032, 0.943, 1.06, 0.8456, 1.183, 1.053, 0.9497, 1.094, 0.9139, 1.244, 0.8041, 1.21, 0.8264, 0.8691, 1.151, 1.561, 0.6406, 0.7991, 1.251, 0.8587, 1.165, 1.396, 0.7165, 0.9985, 1.002, 0.9126, 1.096, 0.762, 1.312]
    serial_full_gc_live: [0.9956, 1.004, 2.103, 0.4754, 1.025, 0.9758, 0.7463, 1.34, 0.6836, 1.463, 1.328, 0.753, 0.9364, 1.068, 1.204, 0.8305, 1.031, 0.9702, 1.492, 0.6702, 0.925, 1.081, 0.957, 1.045, 0.8314, 1.203, 1.771, 0.5645, 0.9642, 1.037, 1.077, 0.9287]
    serial_full_gc_walk: [1.625, 0.6152, 0.876, 1.142, 1.893, 0.5284, 1.319, 0.7581, 2.228, 0.4488, 1.118, 0.8942, 1.049, 0.9534, 0.7618, 1.313, 1.412, 0.7084, 0.9345, 1.07, 1.141, 0.8763, 1.079, 0.9269, 0.5174, 1.933, 0.7085, 1.411, 0.4485, 2.23, 1.116, 0.8963]
    serial_share: [0.7767, 1.287, 1.609, 0.6214, 1.507, 0.6636, 1.021, 0.9798, 1.447, 0.6911, 0.8384, 1.193, 0.8416, 1.188, 0.6822, 1.466, 1.011, 0.9888, 0.8912, 1.122, 1.244, 0.8037, 1.665, 0.6007, 1, 0.9996, 0.7915, 1.263, 1.739, 0.5752, 1.071, 0.9341]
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
    stores: [2.789, 0.3586, 0.6591, 1.517, 0.9197, 1.087, 0.8659, 1.155, 1.601, 0.6247, 0.5132, 1.949, 0.6342, 1.577, 1.258, 0.7948, 1.244, 0.804, 0.6769, 1.477, 1.977, 0.5058, 0.4272, 2.341, 0.9343, 1.07, 0.9355, 1.069, 0.4849, 2.062, 2.321, 0.4309]
    straggler_lives: [0.461, 2.169, 1.001, 0.9988, 0.4068, 2.458, 0.9142, 1.094, 0.5661, 1.766, 1.342, 0.7449, 4.845, 0.2064, 1.747, 0.5724, 0.233, 4.292, 1.224, 0.8168, 3.605, 0.2774, 0.2304, 4.34, 0.7123, 1.404, 1.3, 0.7692, 0.6923, 1.444, 2.45, 0.4081]
    stragglers: [0.3674, 2.722, 0.7503, 1.333, 0.724, 1.381, 0.577, 1.733, 0.6801, 1.47, 2.265, 0.4415, 1.946, 0.514, 0.6374, 1.569, 0.9383, 1.066, 0.7379, 1.355, 0.8542, 1.171, 1.133, 0.8824, 0.78, 1.282, 0.7975, 1.254, 0.791, 1.264, 1.345, 0.7436]
    survival: [1.3, 0.7695, 0.636, 1.572, 1.312, 0.7623, 1.323, 0.7556, 0.9336, 1.071, 0.7635, 1.31, 0.3887, 2.573, 0.6488, 1.541, 0.6767, 1.478, 1.013, 0.987, 0.476, 2.101, 0.8376, 1.194, 1.069, 0.9352, 1.178, 0.8486, 1.266, 0.7897, 0.8233, 1.215]
    time: [1.034, 0.9669, 1.017, 0.9834, 0.9868, 1.013, 0.9292, 1.076, 1.092, 0.9159, 1.042, 0.9597, 1.061, 0.9428, 0.9662, 1.035, 1.052, 0.9505, 1.196, 0.836, 0.8679, 1.152, 1.21, 0.8265, 1.042, 0.9594, 1.067, 0.9371, 0.9849, 1.015, 1.039, 0.9627]
    tracing: [1.15, 0.8695, 1.245, 0.8033, 0.6929, 1.443, 1.017, 0.9829, 0.9168, 1.091, 1.261, 0.7932, 0.8864, 1.128, 1.253, 0.798, 1.201, 0.8328, 0.9918, 1.008, 1.118, 0.8946, 0.8346, 1.198, 1.208, 0.828, 0.9101, 1.099, 0.7988, 1.252, 1.151, 0.8691]
    turnover: [0.927, 1.079, 1.044, 0.958, 0.8179, 1.223, 1.119, 0.8933, 0.9856, 1.015, 0.8051, 1.242, 1.042, 0.9592, 0.8624, 1.159, 1.112, 0.8996, 1.115, 0.8968, 0.9649, 1.036, 0.9293, 1.076, 0.9219, 1.085, 0.863, 1.159, 0.9024, 1.108, 0.7319, 1.366]
    zgc_barriers: [0.4918, 2.034, 0.447, 2.237, 1.456, 0.6867, 6.307, 0.1586, 1.705, 0.5866, 2.357, 0.4243, 0.2459, 4.066, 7.474, 0.1338, 1.517, 0.6591, 2.035, 0.4913, 0.6501, 1.538, 0.4494, 2.225, 0.2527, 3.957, 2.136, 0.4683, 0.9946, 1.005, 0.5728, 1.746]
    zgc_marking: [1.844, 0.5422, 0.8119, 1.232, 1.107, 0.9031, 0.9939, 1.006, 1.056, 0.9469, 0.6254, 1.599, 0.5156, 1.939, 1.374, 0.7276, 0.7688, 1.301, 0.2987, 3.348, 0.8424, 1.187, 2.534, 0.3946, 0.8759, 1.142, 0.9545, 1.048, 0.7527, 1.329, 0.7007, 1.427]
    zgc_pauses: [1.351, 0.74, 0.753, 1.328, 1.047, 0.9551, 0.8241, 1.213, 1.084, 0.9228, 1.219, 0.8202, 1.549, 0.6456, 1.179, 0.8483, 1.197, 0.8353, 1.121, 0.8918, 1.255, 0.7971, 1.205, 0.83, 0.7456, 1.341, 1.199, 0.8338, 1.507, 0.6637, 1.181, 0.8464]
    zgc_relocation: [0.5579, 1.792, 0.5258, 1.902, 0.5649, 1.77, 0.8502, 1.176, 0.3837, 2.606, 0.402, 2.488, 0.4625, 2.162, 1.085, 0.9217, 0.4086, 2.447, 1.286, 0.7776, 0.645, 1.55, 1.124, 0.8895, 0.3014, 3.317, 0.3359, 2.977, 1.407, 0.7106, 3.067, 0.3261]
    zgc_roots: [2.08, 0.4808, 1.536, 0.6511, 1.093, 0.9149, 0.7524, 1.329, 0.8323, 1.202, 1.248, 0.8016, 0.7269, 1.376, 1.169, 0.8552, 1.682, 0.5944, 1.038, 0.9637, 1.008, 0.992, 1.122, 0.891, 1.026, 0.9746, 0.9144, 1.094, 0.5827, 1.716, 0.504, 1.984]
    zgc_selection: [0.7454, 1.342, 1.567, 0.6383, 0.4003, 2.498, 1.284, 0.7787, 0.7029, 1.423, 0.7234, 1.382, 1.759, 0.5686, 1.189, 0.8407, 1.11, 0.9013, 0.3458, 2.892, 1.592, 0.6282, 0.9547, 1.047, 0.263, 3.802, 0.8403, 1.19, 0.2437, 4.103, 0.3446, 2.902]
    zgc_unloading: [1.685, 0.5933, 0.9122, 1.096, 1.706, 0.5861, 0.7746, 1.291, 0.8416, 1.188, 0.7524, 1.329, 0.5338, 1.873, 1.358, 0.7365, 1.449, 0.6901, 0.2752, 3.634, 0.7705, 1.298, 1.664, 0.6009, 0.4563, 2.192, 1.062, 0.9414, 0.5043, 1.983, 2.128, 0.47]
  live_bound: 163m
  may_leak: true
  notes:
    - "A GC log does not show the application's CPU use. heapcast assumes 138% of one CPU, as top would show it. If it uses, say, 250%, add --busy-cpus 2.5."
    - "These collections were not caused by a full heap, so the simulation repeats them at the same points under any flags: 2 x System.gc()."
