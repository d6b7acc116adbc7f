#include "tools/formats/scenario/keys.hpp"

#include "models/collectors/registry.hpp"
#include "tools/formats/scenario/container_slots.hpp"
#include "tools/formats/scenario/cost_slots.hpp"
#include "tools/formats/scenario/limits.hpp"
#include "tools/formats/scenario/service_slots.hpp"

// Every key of a scenario file, one line each. After a change, run tools/dev/update-docs.
namespace heapcast {
namespace {

template <class Unit>
constexpr KeyRange key_between(Quantity<Unit> min, Quantity<Unit> max) {
  return {min.real(), max.real()};
}

constexpr KeyRange a_share{.min = 0, .max = 1, .is_share = true};
constexpr KeyRange a_sigma{0, 5};
constexpr KeyRange a_factor{0.001, 1000};

constexpr KeyRange a_length = key_between(microseconds(1), longest_program);
constexpr KeyRange a_volume = key_between(Bytes(), most_memory_taken);
constexpr KeyRange an_object_size{.min = 8, .max = gib(32).real(), .bare_bytes = true};
constexpr KeyRange busy_threads{0.001, 100'000};
constexpr KeyRange card_rate{0, most_cards_per_mib};

}  // namespace

// The names of an enum's values, in their order.
std::vector<std::string> value_names(Lifetime /*any*/) {
  return {"exponential", "fixed", "lognormal", "immortal", "cache", "queue"};
}
std::vector<std::string> value_names(Shape /*any*/) {
  return {"objects", "primitive_array", "reference_array"};
}
std::vector<std::string> value_names(ScanStates /*any*/) {
  return {"lazy", "eager"};
}
std::vector<std::string> value_names(ClassKind /*any*/) {
  return {"class", "interface", "hidden"};
}
std::vector<std::string> value_names(SampleWeighting /*any*/) {
  return {"async_profiler", "unbiased"};
}

// clang-format off




void declare_keys(Keys& keys, KMeansSpec& k) {
  keys.add("points", k.points, {1, 2e9}, "the number of vectors to cluster");
  keys.add("dimensions", k.dimensions, {1, 100'000}, "the length of each vector");
  keys.add("clusters", k.clusters, {1, 10'000}, "the number of centroids");
  keys.add("cluster_shares", k.cluster_shares, a_share, "the share of the points in each cluster; if absent, the benchmark's own for five clusters, else equal");
  keys.add("iterations", k.iterations, {1, 1e6}, "iterations of the algorithm in one loop");
  keys.add("loops", k.loops, {1, 1e6}, "how many times the whole clustering runs");
  keys.add("threads", k.threads, {0, most_cpus_taken}, "threads in the fork/join pool; 0 for one per CPU");
  keys.add("fork_threshold", k.fork_threshold, {0, 2e9}, "a task with fewer points than this is not split; 0 for the benchmark's rule");
  keys.add("presized_merge", k.presized_merge, "a merge sizes its list up front instead of growing it");
  keys.add("speed", k.speed, a_factor, "how fast the program's own code runs, relative to the machine of the default costs");
}

void declare_keys(Keys& keys, Population& p) {
  keys.add("name", p.name, "the name by which phases refer to this population").required();
  keys.add("lifetime", p.lifetime, "how its objects die; a cache over its capacity drops them at random, a queue the oldest first").always_written();
  keys.add("mean", p.mean, "the mean lifetime, in bytes allocated or in the program's time; needed by exponential, fixed and lognormal");
  keys.add("sigma", p.sigma, a_sigma, "the spread of a lognormal lifetime: the standard deviation of its logarithm");
  keys.add("capacity", p.capacity, a_volume, "the most that a cache or queue holds; without a capacity it only grows");
  keys.add("share", p.share, a_share, "its share of all bytes allocated; what no population takes dies at once");
  keys.add("initial", p.initial, a_volume, "how much is already in the old generation at the start, for a program that begins in mid-run");
  keys.add("shape", p.shape, "ordinary objects or arrays; arrays are allocated one by one, and so can be humongous");
  keys.add("size", p.size, an_object_size, "the size of one object; needed by arrays, else the phase's object_size");
  keys.add("max_size", p.max_size, an_object_size, "array sizes are spread evenly from size to this");
  keys.add("site", p.site, "the stack that profiles show for it: frames, outermost first, joined by ';'");
  keys.add("held_by", p.held_by, "the population of reference arrays that points to these objects; if those arrays are humongous, young pauses copy these objects even when dead");
  keys.add("dies_before_system_gc", p.dies_before_system_gc, "all its objects are dead whenever the program calls System.gc(); for lifetimes with a mean");
  keys.add("old_referrers", p.old_referrers, "old objects refer to these arrays, so no young pause frees a humongous one");
  keys.add("clump", p.clump, {.min = 16, .max = 1e9, .bare_bytes = true}, "objects are allocated this many bytes at a time, so that a small share leaves most regions without any; otherwise they are spread evenly");
}

void declare_keys(Keys& keys, Bursts& b) {
  keys.add("every", b.every, a_length, "the mean time from the start of one burst to the next").required();
  keys.add("duration", b.duration, a_length, "the length of one burst").required();
  keys.add("factor", b.factor, {0, 1000}, "multiplies the allocation rate during a burst").required();
}

void declare_keys(Keys& keys, WorkloadPhase& p) {
  keys.add("name", p.name, "a label for readers, and for --set");
  keys.add("duration", p.duration, {0, a_length.max}, "how long it lasts with enough CPUs and no collector").required();
  keys.add("allocation_rate", p.allocation_rate, {0, gib(1024).real()}, "the allocation rate without pauses, such as 200m/s").required();
  keys.add("threads", p.threads, busy_threads, "replaces the workload's threads in this phase");
  keys.add("idle", p.idle, a_share, "replaces the workload's idle in this phase");
  keys.add("object_size", p.object_size, an_object_size, "replaces the workload's object_size in this phase");
  keys.add("dirty_cards_per_mib", p.dirty_cards_per_mib, card_rate, "replaces the workload's dirty_cards_per_mib in this phase");
  keys.add("shares", p.shares, a_share, "for each population named, its share of the allocation in this phase");
  keys.add("capacities", p.capacities, a_volume, "for each population named, its capacity in this phase; one that holds more shrinks to this by the end");
  keys.add("bursts", p.bursts, "spells of faster allocation, at random times");
  keys.add("metaspace_loaded", p.metaspace_loaded, a_volume, "class metadata loaded during the phase");
  keys.add("metaspace_unloaded", p.metaspace_unloaded, a_volume, "class metadata that becomes unreachable, to be freed by the next marking");
  keys.add("then_collect", p.then_collect, "a collection that the program requests when the phase ends, named by its cause, such as System.gc()");
}

void declare_keys(Keys& keys, StatedLayout& l) {
  keys.add("header", l.header, {.min = 8, .max = 16, .bare_bytes = true}, "the size of an object header").always_written();
  keys.add("reference", l.reference, {.min = 4, .max = 8, .bare_bytes = true}, "the size of a reference: 4 with compressed oops, else 8").always_written();
  keys.add("alignment", l.alignment, {.min = 8, .max = 256, .bare_bytes = true}, "ObjectAlignmentInBytes").always_written();
  keys.add("reference_share", l.reference_share, a_share, "the share of ordinary objects' bytes that are references, at 4 bytes each").always_written();
  keys.add("mean_object", l.mean_object, {.min = 16, .max = 1e6, .bare_bytes = true}, "the mean size of an ordinary object, with a 12-byte header").always_written();
  keys.add("letter", l.letter, {.min = 1, .max = 2, .bare_bytes = true}, "the size of a Latin-1 character in a string: 2 bytes on JDK 8, else 1");
  keys.add("letter_share", l.letter_share, {.min = 0, .max = 1}, "the share of ordinary objects' bytes that are Latin-1 characters, at 1 byte each");
}

void declare_keys(Keys& keys, StatisticalSpec& s) {
  keys.add("threads", s.threads, busy_threads, "application threads that run when the program is not idle");
  keys.add("idle", s.idle, a_share, "the share of the time that the program spends waiting");
  keys.add("object_size", s.object_size, an_object_size, "the mean size of an object");
  keys.add("dirty_cards_per_mib", s.dirty_cards_per_mib, card_rate, "old-to-young stores, per MiB allocated");
  keys.add("noise", s.noise, a_sigma, "random variation of the allocation rate from second to second, as a log-normal sigma");
  keys.add("load", s.load, a_factor, "multiplies the allocation rates and the request rate, and leaves the live set as it is");
  keys.add("live", s.live, a_factor, "multiplies the live set");
  keys.add("repeat", s.repeat, {1, 1e6}, "how many times the program goes through its phases");
  keys.add("length", s.length, a_length, "in place of `repeat`: the program goes through its phases again until it has run this long");
  keys.add("repeat_from", s.repeat_from, {0, most_phases}, "with `length`: the phase that later passes begin with, counted from 0");
  keys.add("metaspace", s.metaspace, a_volume, "metaspace in use when the first phase begins");
  keys.add("initial_garbage", s.initial_garbage, a_volume, "how much of the populations' initial data is already dead");
  keys.add("initial_heap", s.initial_heap, a_volume, "heap committed when the first phase begins, if the flags allow; the collector then starts as if it had warmed up");
  keys.add("java_threads", s.java_threads, {0, 1e6}, "all application threads, busy or not, from which HotSpot picks its number of GC threads; 0 for the busy ones");
  keys.add("pinned_objects", s.pinned_objects, {0, 1e6}, "the mean number of objects held by JNI critical sections; simulated only under a collector that pins regions");
  keys.add("layout", s.layout, "the object layout for which the sizes are given; under flags that give another, they are converted");
  keys.add("populations", s.populations, "the kinds of object that do not die at once");
  keys.add("phases", s.phases, "the parts of the program's run, in order").required();
}

void declare_keys(Keys& keys, ClassSpec& c) {
  keys.add("name", c.name, "the class name, with its package").required();
  keys.add("kind", c.kind, "the kind of class; a hidden class is one that cannot be found by name, such as a lambda's");
  keys.add("final", c.is_final, "no method of a final class needs a new vtable slot");
  keys.add("extends", c.extends, "the superclass, which must be declared earlier; java.lang.Object if absent");
  keys.add("implements", c.implements, "its interfaces, which must be declared earlier");
  keys.add("methods", c.methods, "its methods, as in Java without the return type, such as \"public final run(int)\"");
  keys.add("more_methods", c.more_methods, {0, 65'535}, "the number of further, unnamed methods, which override nothing and are not final");
  keys.add("array_dimensions", c.array_dimensions, {0, 255}, "its array classes: 2 stands for T[] and T[][]");
  keys.add("count", c.count, {1, 1e6}, "how many classes like this one there are");
  keys.add("metadata", c.metadata, key_between(Bytes(), mib(64)), "metaspace for one such class; estimated from its methods if absent");
}

void declare_keys(Keys& keys, LoaderSpec& l) {
  keys.add("name", l.name, "a label for reports, and for --set").required();
  keys.add("classes", l.classes, "the classes that this loader defines").required();
  keys.add("start", l.start, {0, a_length.max}, "when they are loaded, in the program's own time");
  keys.add("every", l.every, key_between(milliseconds(1), longest_program), "a new copy of the loader and its classes appears this often");
  keys.add("lifetime", l.lifetime, a_length, "the time after which a copy of the loader is unreachable; never if absent");
}

void declare_keys(Keys& keys, RecordedSite& s) {
  keys.add("stack", s.stack, "frames, outermost first, joined by ';'").required();
  keys.add("share", s.share, a_share, "its share of the bytes allocated; the shares of all sites are scaled to add up to 1");
  keys.add("surviving_share", s.surviving_share, a_share, "its share of the bytes that are retained, copied and promoted; if no site has one, those keep the workload's own sites");
}

void declare_keys(Keys& keys, ProfileSpec& p) {
  keys.add("interval", p.interval, {.min = 0, .max = gib(64).real(), .bare_bytes = true}, "mean bytes between samples, such as async-profiler's 524287; 0 for exact figures");
  keys.add("weighting", p.weighting, "how many bytes a sample counts for: the larger of its size and the interval, or its size divided by its chance of being sampled");
  keys.add("sites", p.sites, "where the program allocates, as a Flight Recorder file showed; profiles name these in place of the workload's own sites");
}

void declare_keys(Keys& keys, RequestSpec& r) {
  keys.add("rate", r.rate, {0.001, 1e9}, "how often requests arrive, such as 6000/s; workload.load multiplies it").required();
  keys.add("service_time", r.service_time, key_between(nanoseconds(10), seconds(3600)), "how long one request takes when nothing delays it").required();
  keys.add("threads", r.threads, {1, 100'000}, "how many requests can be served at once").always_written();
  keys.add("cpu_time", r.cpu_time, key_between(nanoseconds(10), seconds(3600)), "the part of the service time that needs a CPU; all of it if absent");
  keys.add("warm_up", r.warm_up, {0, a_length.max}, "the time before the first request; if absent, 1min for a program that runs from the JVM's start, or a quarter of its run if that is less");
}

void declare_heuristic_keys(Keys& keys, Scenario& s) {
  Heuristics& h = s.heuristics;
  keys.add("survivor_predictor", h.survivor_predictor, "predicts how much of each young region survives");
  for (const CollectorModel* model : all_collectors()) {
    for (const Decision& decision : model->decisions) keys.add(decision.key, decision.choice(s), decision.help);
  }
  keys.add("scan_states", h.scan_states, "whether a worker builds its scan state on first use or at the start of a pause");
}

void declare_keys(Keys& keys, FitSpread& f) {
  keys.add("survival", f.survival, a_sigma, "uncertainty of the bytes that survive a young collection, as a log-normal sigma");
  keys.add("live", f.live, a_sigma, "uncertainty of the live set, as a log-normal sigma");
  keys.add("cost", f.cost, a_sigma, "uncertainty of the costs in pauses, as a log-normal sigma");
  keys.add("concurrent_cost", f.concurrent_cost, a_sigma, "uncertainty of the concurrent costs, as a log-normal sigma");
  keys.add("allocation_rate", f.allocation_rate, a_sigma, "uncertainty of the allocation rates, as a log-normal sigma");
  keys.add("ensemble", f.ensemble, {1e-6, 1e6}, "the plausible fits: for each parameter, its factor in each fit; if present, the sigmas are not used");
  keys.add("live_bound", f.live_bound, a_volume, "the largest live set that the log shows or leaves possible; no smaller heap is advised");
  keys.add("leak", f.leak, a_share, "the share of all allocated bytes that leak, according to the log; `--for` continues the leak");
  keys.add("leak_sigma", f.leak_sigma, a_sigma, "uncertainty of the leak, as a log-normal sigma");
  keys.add("leak_evidence", f.leak_evidence, "how the log shows the leak");
  keys.add("may_leak", f.may_leak, "the heap after GC rises, and the log cannot tell whether the live set does");
  keys.add("guessed_flags", f.guessed_flags, "JVM flags that were guessed from the log's behaviour; advice leaves them out");
  keys.add("misfit", f.misfit, "how the scenario fails to reproduce its log, if it does; no advice is then given");
  keys.add("notes", f.notes, "what the fit assumed or could not tell");
}

namespace {

void declare_machine_keys(Keys& keys, Scenario& s) {
  keys.add_slot("cpus", cpus_slot(s.jvm), "processors, shared by the program and the collector; 0.5 or 1500m is a container's CPU quota, with its throttling").always_written();
  keys.add("host_cpus", s.jvm.host_cpus, {0, most_cpus_taken}, "the CPUs of the host, on which threads under a quota can run at once; 0 for the quota, rounded up");
  keys.add("memory", s.jvm.memory, key_between(least_memory_taken, most_memory_taken), "the memory of the machine or container; the JVM sizes its default heap from it, and the process must fit into it").always_written();
  keys.add_slot("costs", costs_slot(s), "what collector work costs, in CPU time of one thread");
}

void declare_jvm_keys(Keys& keys, JvmLaunch& j) {
  keys.add("jdk", j.jdk, {oldest_jdk_taken, newest_jdk_taken}, "the JDK release: 17, 21 or 25, and for some collectors 8 or 11; another release uses the nearest").always_written();
  keys.add("version", j.version, "the JDK update, such as 17.0.11, where rules differ between updates; the newest if absent");
  keys.add_slot("flags", flags_slot(j.flags), "the JVM flags, as given to java");
}
// clang-format on

/// The keys of whichever workload `kind` names.
class WorkloadSlot : public Slot {
 public:
  explicit WorkloadSlot(WorkloadSpec& spec) : spec_(spec) {}

  void read(const YamlNode& node) override {
    expect_kind(node, YamlNode::Kind::map);
    const YamlNode* kind = node.find("kind");
    if (kind == nullptr)
      throw InputError("the key 'kind' is missing; write `kind: kmeans` or `kind: statistical`");
    read_step(*kind_slot(spec_), *kind, "kind");
    record(spec_)->read(node);
  }
  YamlNode write() const override { return record(spec_)->write(); }
  KeyInfo describe() const override {
    KeyInfo info{.type = KeyType::one_of};
    for (WorkloadSpec spec : every_kind()) {
      KeyInfo& kind = info.children.emplace_back(record(spec)->describe());
      kind.name = kind_slot(spec)->write().text;
      kind.children.front().choices = {kind.name};
    }
    return info;
  }
  std::vector<SlotPtr> select(const std::string& step) override {
    return step == "kind" ? only(kind_slot(spec_)) : record(spec_)->select(step);
  }

 private:
  static std::vector<WorkloadSpec> every_kind() { return {KMeansSpec(), StatisticalSpec()}; }
  static std::vector<std::string> kind_names() { return {"kmeans", "statistical"}; }

  static SlotPtr kind_slot(WorkloadSpec& spec) {
    return choice_slot(kind_names(), spec.index(), [&spec](std::size_t index) {
      if (index != spec.index()) spec = every_kind().at(index);
    });
  }

  template <class Spec>
  static void declare_with_kind(Keys& keys, Spec& spec) {
    const std::size_t index = WorkloadSpec(Spec()).index();
    keys.add_slot("kind", choice_slot(kind_names(), index, [](std::size_t) {}), "the model of the program")
        .required();
    declare_keys(keys, spec);
  }

  static SlotPtr record(WorkloadSpec& spec) {
    return std::visit([]<class Spec>(Spec& chosen) { return record_slot(chosen, declare_with_kind<Spec>); },
                      spec);
  }

  WorkloadSpec& spec_;
};

// clang-format off
void declare_top_keys(Keys& keys, Scenario& s) {
  keys.add_slot("version", version_slot(), "the version of this file format").always_written();
  keys.add("name", s.name, "a title for reports; the file's name if absent");
  keys.add("seed", s.seed, "the random seed; another seed is like running the program again");
  keys.add_slot("machine", record_slot(s, declare_machine_keys), "what the JVM runs on").always_written();
  keys.add_slot("jvm", record_slot(s.jvm, declare_jvm_keys), "how the JVM is started").always_written();
  keys.add_slot("workload", std::make_unique<WorkloadSlot>(s.workload), "the program").required();
  keys.add("class_loaders", s.class_loaders, "classes besides the workload's own; they take metaspace");
  keys.add("requests", s.requests, "the service's requests, which arrive at random and queue; with them, latency is predicted");
  keys.add("other_memory", s.other_memory.size, a_volume, "resident memory outside the heap, the collector's structures and metaspace; if absent, it is estimated from the metaspace");
  keys.add_slot("heuristics", record_slot(s, declare_heuristic_keys), "the collector's decisions; HotSpot's own unless changed");
  keys.add("profile", s.profile, "how the allocation profile is taken");
  keys.add("fit", s.fit, "the uncertainty of a scenario that was fitted to a log; a plain run ignores it");
}
// clang-format on

}  // namespace

SlotPtr scenario_slot(Scenario& scenario) {
  return record_slot(scenario, declare_top_keys);
}

KeyInfo scenario_keys() {
  Scenario defaults;
  return scenario_slot(defaults)->describe();
}

}  // namespace heapcast
