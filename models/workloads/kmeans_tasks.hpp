#pragma once

#include <deque>
#include <map>
#include <vector>

#include "models/jvm/object_layout.hpp"
#include "models/workloads/kmeans_spec.hpp"
#include "models/workloads/task_shape.hpp"

namespace heapcast::kmeans {

/// The capacity of an ArrayList that had `capacity` and now needs `needed`.
std::int64_t grown_capacity(std::int64_t capacity, std::int64_t needed);

/// The task trees of one iteration. Tasks of one kind and range length share a shape, so a tree of any
/// size takes two shapes per level.
class Tasks {
 public:
  Tasks(const KMeansSpec& spec, const ObjectLayout& layout);

  /// Assignment, then update.
  TaskShape& iteration() { return shapes_.back(); }
  /// Each after its children.
  std::vector<const TaskShape*> shapes() const;

 private:
  std::vector<std::int64_t> cluster_sizes(std::int64_t points) const;
  Objects instance(SiteId site, int primitive_bytes, int references, std::int64_t count = 1) const;
  Objects references(SiteId site, std::int64_t length) const;
  TaskShape* keep(TaskShape shape);

  TaskShape* assignment(std::int64_t points);
  std::vector<TaskStep> assignment_leaf(std::int64_t points) const;
  std::vector<TaskStep> assignment_merge(std::int64_t left_points, std::int64_t right_points) const;
  void merge_lists(std::int64_t left, std::int64_t right, std::vector<TaskStep>& steps) const;
  TaskShape* update(const std::vector<std::int64_t>& sizes, int first, int count);
  TaskShape* vector_sum(std::int64_t points);

  KMeansSpec spec_;
  ObjectLayout layout_;
  std::int64_t fork_threshold_;
  std::vector<double> shares_;
  std::deque<TaskShape> shapes_;
  std::map<std::int64_t, TaskShape*> assignments_;
  std::map<std::int64_t, TaskShape*> sums_;
};

}  // namespace heapcast::kmeans
