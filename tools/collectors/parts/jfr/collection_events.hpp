#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "tools/collectors/parts/jfr/recording_reader.hpp"

namespace heapcast {

/// Gathers the events that all collectors record, which come in no order, into collections.
class CollectionEvents {
 public:
  void listen(jfr::Listeners& listeners);

  std::size_t records() const { return records_; }
  /// That the recording gives to its collectors.
  const std::set<std::string_view>& collector_names() const { return collector_names_; }
  /// Their names stay valid as long as this does.
  std::vector<RecordedCollection> take_collections();

 private:
  struct Summary {
    Duration time;
    bool after = false;
    Bytes used;
    Bytes committed;
  };
  /// Generational Shenandoah does several collections under one number.
  struct Numbered {
    std::vector<RecordedCollection> wholes;
    std::vector<RecordedStep> pauses;
    std::vector<RecordedStep> pause_parts;
    std::vector<RecordedStep> phases;
    std::vector<Summary> heap;
    std::vector<Summary> metaspace;
    std::vector<CpuTimes> cpu;
    std::optional<int> tenuring_threshold;
    std::optional<AgeTable> ages;
  };

  void listen_to_steps(jfr::Listeners& listeners);
  void listen_to_figures(jfr::Listeners& listeners);
  std::string_view name_in(const jfr::Value& value);
  static void share_out(Numbered& events);

  std::map<int, Numbered> by_id_;
  std::set<std::string> names_;
  std::set<std::string_view> collector_names_;
  std::size_t records_ = 0;
};

}  // namespace heapcast
