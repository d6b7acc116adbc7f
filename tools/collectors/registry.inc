// HEAPCAST_COLLECTOR(x) is `const CollectorTools& x::tools()`, defined in x/tools.cpp. The order is that of
// models/collectors/registry.inc.
HEAPCAST_COLLECTOR(g1)
HEAPCAST_COLLECTOR(shenandoah)
HEAPCAST_COLLECTOR(epsilon)
HEAPCAST_COLLECTOR(serial)
HEAPCAST_COLLECTOR(parallel)
HEAPCAST_COLLECTOR(zgc)
HEAPCAST_COLLECTOR(cms)
