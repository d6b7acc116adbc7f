#include "models/collectors/epsilon/collector.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "models/jvm/log_size.hpp"
#include "models/jvm/metaspace.hpp"
#include "models/jvm/tlab_settings.hpp"
#include "sim/simulation.hpp"

namespace heapcast::epsilon {

namespace {

/// Allocates until the heap is full, and never collects.
class Epsilon final : public Collector {
 public:
  Epsilon(Simulation& simulation, const Jvm& jvm)
      : simulation_(simulation),
        heap_(simulation.heap()),
        metaspace_(jvm),
        tlabs_(tlab_settings_of(jvm, jvm.size("EpsilonMaxTLABSize"))),
        least_expansion_(jvm.size("EpsilonMinHeapExpand")),
        report_step_(jvm.integer("EpsilonPrintHeapSteps") > 0
                         ? capacity() / jvm.integer("EpsilonPrintHeapSteps")
                         : Bytes::unlimited()) {
    tlabs_.resize(capacity(), 1);
    commit(jvm.size("InitialHeapSize"));
  }

  Bytes room() const override {
    return tlabs_.objects_in(std::min(capacity(), reported_ + report_step_) - heap_.used());
  }
  Bytes largest_ordinary_object() const override { return Bytes::unlimited(); }

  void allocate(const Batch& batch) override { bump({batch, tlabs_.footprint_of(batch.bytes)}); }
  void allocate(const LargeObject& object) override {
    const Cohort whole{object.fate, {object.born, object.born},
                       object.size, static_cast<float>(object.size.real()),
                       object.site, object.shape};
    const Batch batch{object.size, {&whole, 1}};
    bump({batch, object.size});
  }

  void load_classes(Bytes more) override {
    if (metaspace_.crosses_limit(more)) throw OutOfMemory();
    metaspace_.load(more);
  }
  void drop_classes(Bytes /*metaspace*/) override {}
  void dirty_cards(double /*cards*/) override {}
  void request_collection(std::string_view cause) override {
    say(fmt::format("GC request for \"{}\" is ignored", cause));
  }

  void describe(RunEnd& end) const override {
    end.metaspace_used = metaspace_.used();
    end.metaspace_committed = metaspace_.committed();
  }

 private:
  Bytes capacity() const { return heap_.region_size() * heap_.size(); }

  void commit(Bytes more) {
    const Bytes wanted = std::min(heap_.committed() + more, capacity());
    while (heap_.committed() < wanted)
      heap_.transition(heap_.committed_regions(), RegionState::empty_committed);
  }

  void bump(BatchCursor cursor) {
    const Bytes missing = heap_.used() + cursor.left() - heap_.committed();
    if (missing.positive()) commit(std::max(missing, least_expansion_));
    while (cursor.left().positive()) {
      const auto top = static_cast<int>(floor_div(heap_.used(), heap_.region_size()));
      if (top == heap_.size()) throw OutOfMemory();
      if (heap_[top].empty()) heap_.open(top, Generation::young);
      simulation_.place(cursor, top);
    }
    if (heap_.used() - reported_ >= report_step_) report_heap();
  }

  void report_heap() {
    reported_ = heap_.used();
    say(fmt::format("Heap: {} reserved, {} ({:.2f}%) committed, {} ({:.2f}%) used", log_size(capacity()),
                    log_size(heap_.committed()), 100 * (heap_.committed() / capacity()), log_size(reported_),
                    100 * (reported_ / capacity())));
  }

  void say(const std::string& text) const {
    simulation_.audience().tell(&Observer::on_note, simulation_.now(), -1, "gc", text);
  }

  Simulation& simulation_;
  Heap& heap_;
  Metaspace metaspace_;
  Tlabs tlabs_;
  Bytes least_expansion_;
  Bytes report_step_;
  Bytes reported_;
};

}  // namespace

Bytes region_size_for(Bytes heap) {
  constexpr std::uint64_t most_regions = 2048;
  return std::max(kib(64), Bytes(static_cast<std::int64_t>(std::bit_ceil(heap.count() / most_regions))));
}

std::unique_ptr<Collector> make_collector(Simulation& simulation, const Jvm& jvm,
                                          const Scenario& /*scenario*/, const Registry& /*registry*/) {
  return std::make_unique<Epsilon>(simulation, jvm);
}

}  // namespace heapcast::epsilon
