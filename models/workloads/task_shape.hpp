#pragma once

#include <cstdint>
#include <vector>

#include "sim/heap/allocation.hpp"
#include "sim/observer.hpp"

namespace heapcast {

/// Objects of one size from one site.
struct Objects {
  SiteId site = 0;
  Bytes size;
  std::int64_t count = 1;
  Shape shape = Shape::objects;

  Bytes bytes() const { return size * count; }
};

/// How long a task keeps what it allocates.
enum class Kept : std::uint8_t {
  no_time,
  as_scratch,  ///< until the next step that drops the scratch, or the end of the task
  as_result,   ///< until the parent task ends
};

/// Work, followed by an allocation.
struct TaskStep {
  Duration work;
  Objects objects;
  Kept kept = Kept::no_time;
  bool drops_scratch = false;  ///< after its own allocation
  std::int64_t runs = 0;       ///< on its own, outside any lump
};

/// Steps added up, to be run as one when no collection can fall among them.
struct Lump {
  Duration work;
  Bytes bytes;
  Bytes largest;
  std::int64_t runs = 0;
};

/// What all fork/join tasks of one kind and size do: fork the children, join them, then run the body.
struct TaskShape {
  Objects task_object;  ///< allocated by the parent; it holds the result
  std::vector<TaskShape*> children;
  std::vector<TaskStep> body;
  /// Children run one after the other, and each result stays until this task ends.
  bool sequential = false;

  // Filled in by `add_up`.
  Lump body_lump;
  Lump subtree;
  std::vector<Cohort> result;  ///< without a fate
  Bytes result_bytes;
  std::int64_t forks = 0;

  /// Call once the children have been added up.
  void add_up();
};

/// Adds what has run so far to the sites. Every shape must come after its children.
void count_allocations(const std::vector<const TaskShape*>& shapes, std::vector<SiteTotals>& sites);
void count_allocation(const Objects& objects, std::int64_t times, std::vector<SiteTotals>& sites);

}  // namespace heapcast
