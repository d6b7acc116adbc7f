#pragma once

#include "sim/core/records.hpp"

namespace heapcast {

class Jvm;

/// What a logged JVM's classes amount to here. The threshold is about committed memory, which with many
/// small loaders is well above what they use.
Change<Bytes> metaspace_volume(const MetaspaceUsage& logged);

/// Class metadata, and the high-water mark whose crossing asks for a collection.
class Metaspace {
 public:
  explicit Metaspace(const Jvm& jvm);

  Bytes used() const { return used_; }
  Bytes committed() const { return committed_for(used_); }
  Bytes threshold() const { return threshold_; }

  bool crosses_threshold(Bytes more) const { return committed_for(used_ + more) > threshold_; }
  bool crosses_limit(Bytes more) const { return committed_for(used_ + more) > limit_; }
  /// Raises the threshold as far as the request needs.
  void load(Bytes more);
  void drop(Bytes unreachable);
  /// After a collection that can unload classes: frees what was dropped and moves the threshold.
  void unload_and_resize();
  /// From the state `before` to the present one.
  MetaspaceUsage change_since(Bytes used_before) const;

 private:
  static Bytes committed_for(Bytes used);
  void resize();

  Bytes initial_threshold_;
  Bytes limit_;
  Bytes min_expansion_;
  Bytes max_expansion_;
  double min_free_share_;
  double max_free_share_;
  bool unloads_;
  Bytes threshold_;
  Bytes used_;
  Bytes dropped_;
  int shrink_percent_ = 0;
};

}  // namespace heapcast
