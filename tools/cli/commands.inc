// The commands, in the order of --help. HEAPCAST_COMMAND(x, ...) is `void x_command(const Words&)`,
// defined in x_command.cpp.
HEAPCAST_COMMAND(run, "Simulate a scenario, and write its GC log, tables and traces")
HEAPCAST_COMMAND(flags, "Show the settings that a JVM would choose")
HEAPCAST_COMMAND(inspect, "Show what a real GC log holds")
HEAPCAST_COMMAND(calibrate, "Fit a scenario to a real GC log")
HEAPCAST_COMMAND(regions, "Draw the heap over time from a region log, real or simulated")
HEAPCAST_COMMAND(survival, "Compare predicted with simulated survival, for several predictors")
HEAPCAST_COMMAND(diff, "Compare two allocation profiles, simulated or real")
HEAPCAST_COMMAND(sweep, "Simulate a grid of flags and keys, and show the best points")
HEAPCAST_COMMAND(merge, "Join the shards of a sweep")
HEAPCAST_COMMAND(tune, "Search for the heap size and flags that meet a goal")
HEAPCAST_COMMAND(init, "Copy a shipped scenario to start from")
HEAPCAST_COMMAND(schema, "Print the keys of a scenario, as JSON Schema or as tables")
