#include "models/collectors/zgc/collector.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "models/collectors/zgc/driver.hpp"
#include "models/jvm/causes.hpp"
#include "models/jvm/runtime_traits.hpp"
#include "models/jvm/tlab_settings.hpp"

namespace heapcast::zgc {

namespace {

// A guess. A real JVM may thrash on where a run ends after so many cycles in which stalls follow each other
// so closely.
constexpr int most_futile_cycles = 100;
constexpr double futile_share = 0.01;
constexpr double most_inherited_share = 0.7;  // a guess

/// Hands out pages, and makes the program wait when there are none.
class Zgc final : public Collector {
 public:
  Zgc(Simulation& simulation, const Jvm& jvm, const Scenario& scenario, const Registry& registry)
      : runtime_(simulation, jvm, scenario),
        sim_(simulation),
        pages_(runtime_.pages),
        driver_(runtime_, chosen_rule(registry.plug_ins.get<ZgcCatalogs>().director,
                                      scenario.plug_ins.get<ZgcChoices>().director, jvm)),
        tlabs_(tlab_settings_of(jvm, largest_small_object)),
        explicit_is_disabled_(jvm.enabled("DisableExplicitGC")),
        uncommit_delay_(seconds(std::max(1.0, jvm.real("ZUncommitDelay")))) {
    tlabs_.resize(runtime_.settings.capacity,
                  std::min<double>(sim_.workload().threads(), sim_.timeline().cpus()));
    if (jvm.enabled("ZUncommit") && jvm.size("MinHeapSize") < runtime_.settings.capacity) schedule_uncommit();
    // It builds the objects that other collectors map from the CDS archive.
    constexpr float object_size = 48;  // a guess
    const Bytes size = runtime_traits(jvm.jdk()).cds_heap_data;
    const Cohort start_up{sim_.fates().add({}), {}, size, object_size, jvm_site};
    BatchCursor cursor{{size, {&start_up, 1}}, size};
    runtime_.open_small = pages_.open(PageKind::small, pages_.size_of(PageKind::small), 0);
    pages_[runtime_.open_small].filled += sim_.place(cursor, runtime_.open_small);
  }

  Bytes room() const override {
    return tlabs_.objects_in(room_in(runtime_.open_small) +
                             std::min(pages_.free(), driver_.until_next_sample()));
  }
  Bytes largest_ordinary_object() const override { return small_page / 2; }

  void allocate(const Batch& batch) override {
    BatchCursor cursor{batch, tlabs_.footprint_of(batch.bytes)};
    while (cursor.left().positive()) {
      if (!room_in(runtime_.open_small).positive()) runtime_.open_small = new_page(PageKind::small);
      pages_[runtime_.open_small].filled += sim_.place(cursor, runtime_.open_small);
    }
    driver_.note_allocation();
  }

  void allocate(const LargeObject& object) override {
    const PageKind kind = object.size <= largest_small_object                ? PageKind::small
                          : object.size <= runtime_.settings.medium_page / 8 ? PageKind::medium
                                                                             : PageKind::large;
    int own_page = no_region;
    int& page = kind == PageKind::small    ? runtime_.open_small
                : kind == PageKind::medium ? runtime_.open_medium
                                           : own_page;
    if (room_in(page) < object.size) page = new_page(kind, object.size);
    const Slice whole = sim_.slice_of(object);
    // Its pieces die together.
    for (Slice piece = whole; piece.bytes.positive();) {
      const int region = pages_.top_region(page);
      const Bytes left = piece.bytes - std::min(piece.bytes, sim_.heap().room_in(region));
      piece.bytes -= left;
      sim_.heap()[region].slices.push_back(piece);
      sim_.heap().fill(region, kind == PageKind::small ? Lab::tlab : Lab::shared, piece.bytes);
      pages_[page].filled += std::exchange(piece.bytes, left);
    }
    driver_.note_allocation();
  }

  void inherit(const Batch& batch, Bytes /*committed*/) override {
    Bytes live;
    for (const Cohort& cohort : batch.cohorts) live += cohort.bytes;
    // A smaller heap would have collected some of the garbage.
    BatchCursor cursor{batch, std::max(live, std::min(batch.bytes, pages_.free() * most_inherited_share))};
    while (cursor.left().positive()) {
      if (!pages_.free().positive()) throw OutOfMemory();
      const int page = pages_.open(PageKind::small, pages_.size_of(PageKind::small),
                                   runtime_.settings.generational ? old_age : 0);
      pages_[page].filled += sim_.place(cursor, page);
    }
    runtime_.metaspace.unload_and_resize();
  }

  void dirty_cards(double cards) override { runtime_.cards.dirty(cards); }
  void drop_classes(Bytes metaspace) override { runtime_.metaspace.drop(metaspace); }

  void load_classes(Bytes more) override {
    Metaspace& metaspace = runtime_.metaspace;
    // What is loaded before anything is allocated belongs to the JVM's start, which raises the mark instead.
    if (metaspace.crosses_threshold(more) && sim_.allocated().positive() &&
        driver_.majors_ended() >= metadata_ticket_)
      metadata_ticket_ = driver_.request_major(cause::metadata);
    if (metaspace.crosses_limit(more)) wait_for(driver_.request_major(cause::metadata_last_resort));
    if (metaspace.crosses_limit(more)) throw OutOfMemory();
    metaspace.load(more);
  }

  void request_collection(std::string_view why) override {
    const cause::Request request = cause::request_for(why);
    if (request == cause::Request::young || (explicit_is_disabled_ && why == cause::system_gc)) return;
    const std::int64_t ticket = driver_.request_major(why);
    if (request != cause::Request::concurrent) wait_for(ticket);
  }

  void describe(RunEnd& end) const override {
    end.used = pages_.used();
    end.peak_used = pages_.peak_used();
    end.promoted_outside_pauses = runtime_.promoted;
    end.metaspace_used = runtime_.metaspace.used();
    end.metaspace_committed = runtime_.metaspace.committed();
  }

 private:
  Bytes room_in(int page) const {
    return page == no_region ? Bytes() : pages_[page].size - pages_[page].filled;
  }

  void wait_for(std::int64_t ticket) {
    sim_.stall_while({StallCause::requested_collection, sim_.now()},
                     [&] { return driver_.majors_ended() < ticket; });
  }

  int new_page(PageKind kind, Bytes object = {}) {
    const Bytes size = pages_.size_of(kind, object);
    if (pages_.free() < size) stall_for(size);
    runtime_.handed_out += size;
    return pages_.open(kind, size, 0);
  }

  void stall_for(Bytes size) {
    const Duration start = sim_.now();
    const bool futile = runtime_.handed_out - std::exchange(handed_out_at_stall_, runtime_.handed_out) <
                        runtime_.settings.capacity * futile_share;
    if (!futile) majors_at_progress_ = driver_.majors_ended();
    if (driver_.majors_ended() - majors_at_progress_ >= most_futile_cycles) throw OutOfMemory();
    driver_.begin_stall(size);
    sim_.stall_while({StallCause::failed_allocation, start},
                     [&] { return pages_.free() < size && !driver_.stall_is_hopeless(); });
    driver_.end_stall();
    say("gc", fmt::format("Allocation Stall (main) {:.3f}ms", to_ms(sim_.now() - start)));
    if (pages_.free() >= size) return;
    say("gc", "Out Of Memory (main)");
    throw OutOfMemory();
  }

  void schedule_uncommit() {
    sim_.timeline().after(uncommit_delay_, [this] {
      const Bytes size = pages_.uncommit(runtime_.settings.traits.uncommitted_share);
      if (size.positive()) say("gc,heap", "Uncommitted: " + share_text(size, runtime_.settings.capacity));
      schedule_uncommit();
    });
  }

  void say(std::string_view tags, const std::string& text) const {
    sim_.audience().tell(&Observer::on_note, sim_.now(), -1, tags, text);
  }

  Runtime runtime_;
  Simulation& sim_;
  Pages& pages_;
  Driver driver_;
  Tlabs tlabs_;
  bool explicit_is_disabled_;
  Duration uncommit_delay_;
  std::int64_t metadata_ticket_ = 0;
  Bytes handed_out_at_stall_;
  std::int64_t majors_at_progress_ = 0;
};

}  // namespace

std::unique_ptr<Collector> make_collector(Simulation& simulation, const Jvm& jvm, const Scenario& scenario,
                                          const Registry& registry) {
  return std::make_unique<Zgc>(simulation, jvm, scenario, registry);
}

}  // namespace heapcast::zgc
