// The collectors that are simulated. HEAPCAST_COLLECTOR(x) is `const CollectorModel& x::model()`, defined in
// x/model.cpp. The first is the JVM's default. Add new ones at the end: a CollectorKind is a place in this list.
HEAPCAST_COLLECTOR(g1)
HEAPCAST_COLLECTOR(shenandoah)
HEAPCAST_COLLECTOR(epsilon)
HEAPCAST_COLLECTOR(serial)
HEAPCAST_COLLECTOR(parallel)
HEAPCAST_COLLECTOR(zgc)
HEAPCAST_COLLECTOR(cms)
