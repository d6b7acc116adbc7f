#include "models/workloads/kmeans_tasks.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include "models/workloads/kmeans_sites.hpp"

namespace heapcast::kmeans {
namespace {

// CPU time of compiled code, in nanoseconds. The total is fitted to the benchmark's time per iteration on
// one thread; the split among the three trees is a guess.
constexpr double ns_per_coordinate_loaded = 3.6;
constexpr double ns_per_coordinate_compared = 0.9;
constexpr double ns_per_point_collected = 20;
constexpr double ns_per_byte_copied = 0.25;
constexpr double ns_per_coordinate_summed = 4.2;
constexpr double ns_per_task = 300;

constexpr std::int64_t first_list_capacity = 10;
constexpr std::int64_t first_table_length = 16;
constexpr Bytes int_size{4};
constexpr Bytes double_size{8};

std::vector<double> shares_of(const KMeansSpec& spec) {
  if (!spec.cluster_shares.empty()) return spec.cluster_shares;
  // The benchmark's start points split one of its five groups and join two others.
  if (spec.clusters == 5) return {0.1, 0.1, 0.2, 0.4, 0.2};
  return std::vector<double>(spec.clusters, 1);
}

std::int64_t benchmark_threshold(int dimensions) {
  return 131'072 / (20 + 24 * std::int64_t{dimensions});
}

std::int64_t table_length(std::int64_t keys) {
  return static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(keys * 4 / 3 + 1)));
}

std::int64_t count_positive(const std::vector<std::int64_t>& sizes) {
  return std::ranges::count_if(sizes, [](std::int64_t size) { return size > 0; });
}

TaskStep copy_step(const Objects& array, Kept kept) {
  return {nanoseconds(array.bytes().real() * ns_per_byte_copied), array, kept};
}

}  // namespace

std::int64_t grown_capacity(std::int64_t capacity, std::int64_t needed) {
  return std::max(needed, capacity == 0 ? first_list_capacity : capacity + capacity / 2);
}

Tasks::Tasks(const KMeansSpec& spec, const ObjectLayout& layout)
    : spec_(spec),
      layout_(layout),
      fork_threshold_(std::max<std::int64_t>(
          2, spec.fork_threshold > 0 ? spec.fork_threshold : benchmark_threshold(spec.dimensions))),
      shares_(shares_of(spec)) {
  TaskShape* assign = assignment(spec.points);
  TaskShape* average = update(cluster_sizes(spec.points), 0, spec.clusters);
  assign->task_object.site = average->task_object.site = root_task;
  keep({.children = {assign, average}, .sequential = true});
}

std::vector<const TaskShape*> Tasks::shapes() const {
  std::vector<const TaskShape*> all;
  for (const TaskShape& shape : shapes_) all.push_back(&shape);
  return all;
}

std::vector<std::int64_t> Tasks::cluster_sizes(std::int64_t points) const {
  const double total = std::accumulate(shares_.begin(), shares_.end(), 0.0);
  std::vector<std::int64_t> sizes;
  double running = 0;
  std::int64_t given = 0;
  for (const double share : shares_) {
    running += share;
    sizes.push_back(std::llround(static_cast<double>(points) * running / total) - given);
    given += sizes.back();
  }
  return sizes;
}

Objects Tasks::instance(SiteId site, int primitive_bytes, int references, std::int64_t count) const {
  return {site, layout_.instance(Bytes(primitive_bytes), references), count};
}

Objects Tasks::references(SiteId site, std::int64_t length) const {
  return {site, layout_.reference_array(length), 1, Shape::reference_array};
}

TaskShape* Tasks::keep(TaskShape shape) {
  shape.add_up();
  return &shapes_.emplace_back(std::move(shape));
}

TaskShape* Tasks::assignment(std::int64_t points) {
  if (const auto known = assignments_.find(points); known != assignments_.end()) return known->second;
  TaskShape shape{.task_object = instance(assignment_task, 16, 6)};
  const std::int64_t left = points / 2;
  if (points < fork_threshold_) {
    shape.body = assignment_leaf(points);
  } else {
    shape.children = {assignment(left), assignment(points - left)};
    shape.body = assignment_merge(left, points - left);
  }
  return assignments_[points] = keep(std::move(shape));
}

std::vector<TaskStep> Tasks::assignment_leaf(std::int64_t points) const {
  const std::vector<std::int64_t> sizes = cluster_sizes(points);
  const std::int64_t keys = count_positive(sizes);
  const double coordinates = static_cast<double>(points) * spec_.dimensions;
  const Duration search =
      nanoseconds(coordinates * (ns_per_coordinate_loaded + ns_per_coordinate_compared * spec_.clusters));
  std::vector<TaskStep> steps{
      {nanoseconds(ns_per_task),
       {nearest_indices, layout_.array(int_size, points), 1, Shape::primitive_array},
       Kept::as_scratch},
      {search, instance(leaf_map, 16, 4), Kept::as_result},
      {{}, references(leaf_table, std::max(first_table_length, table_length(keys))), Kept::as_result},
      {{}, instance(leaf_node, 4, 3, keys), Kept::as_result},
      {{}, instance(leaf_list, 8, 1, keys), Kept::as_result},
  };
  for (const std::int64_t size : sizes) {
    for (std::int64_t capacity = 0; capacity < size;) {
      const Site site = capacity == 0 ? leaf_first_array : leaf_grown_array;
      const std::int64_t held = std::exchange(capacity, grown_capacity(capacity, capacity + 1));
      const auto added = static_cast<double>(std::min(capacity, size) - held);
      steps.push_back({nanoseconds(added * ns_per_point_collected), references(site, capacity),
                       capacity >= size ? Kept::as_result : Kept::no_time});
    }
  }
  return steps;
}

std::vector<TaskStep> Tasks::assignment_merge(std::int64_t left_points, std::int64_t right_points) const {
  const std::vector<std::int64_t> left = cluster_sizes(left_points);
  const std::vector<std::int64_t> right = cluster_sizes(right_points);
  const std::int64_t keys = count_positive(cluster_sizes(left_points + right_points));
  std::vector<TaskStep> steps{
      {nanoseconds(ns_per_task), instance(merged_map, 16, 4), Kept::as_result},
      {{}, instance(merged_view, 0, 1)},
      {{}, references(merged_table, table_length(keys)), Kept::as_result},
      {{}, instance(merged_node, 4, 3, keys), Kept::as_result},
  };
  for (std::size_t cluster = 0; cluster < left.size(); ++cluster) {
    if (left[cluster] > 0 && right[cluster] > 0) merge_lists(left[cluster], right[cluster], steps);
  }
  return steps;
}

void Tasks::merge_lists(std::int64_t left, std::int64_t right, std::vector<TaskStep>& steps) const {
  steps.push_back({{}, instance(merged_list, 8, 1), Kept::as_result});
  if (spec_.presized_merge) {
    // The list is filled element by element, which needs no temporary array but takes about as long.
    steps.push_back(copy_step(references(presized_array, left + right), Kept::as_result));
    steps.back().work = steps.back().work * 2;
    return;
  }
  steps.push_back(copy_step(references(left_copy, left), Kept::as_scratch));
  steps.push_back(copy_step(references(right_copy, right), Kept::as_scratch));
  steps.push_back(copy_step(references(merged_array, grown_capacity(left, left + right)), Kept::as_result));
  steps.back().drops_scratch = true;
}

TaskShape* Tasks::update(const std::vector<std::int64_t>& sizes, int first, int count) {
  TaskShape shape{.task_object = instance(update_task, 16, 5)};
  if (count >= 2) {
    shape.children = {update(sizes, first, count / 2), update(sizes, first + count / 2, count - count / 2)};
  } else if (sizes[first] > 0) {
    TaskShape root = *vector_sum(sizes[first]);
    root.task_object.site = sum_root_task;
    shape.children = {&shapes_.emplace_back(std::move(root))};
    const Bytes boxed =
        layout_.reference_array(spec_.dimensions) + layout_.instance(double_size, 0) * spec_.dimensions;
    shape.body.push_back(
        {{}, {centroid, layout_.array(double_size, spec_.dimensions) + boxed}, Kept::as_result});
  }
  const Bytes map = layout_.instance(Bytes(16), 4) + layout_.reference_array(first_table_length) +
                    layout_.instance(Bytes(4), 3) * count;
  shape.body.push_back({nanoseconds(ns_per_task), {update_map, map}, Kept::as_result});
  return keep(std::move(shape));
}

TaskShape* Tasks::vector_sum(std::int64_t points) {
  if (const auto known = sums_.find(points); known != sums_.end()) return known->second;
  TaskShape shape{.task_object = instance(sum_task, 16, 5)};
  TaskStep sum{nanoseconds(ns_per_task),
               {merged_sum, layout_.array(double_size, spec_.dimensions), 1, Shape::primitive_array},
               Kept::as_result};
  if (points < fork_threshold_) {
    sum.work += nanoseconds(static_cast<double>(points) * spec_.dimensions * ns_per_coordinate_summed);
    sum.objects.site = leaf_sum;
  } else {
    shape.children = {vector_sum(points / 2), vector_sum(points - points / 2)};
  }
  shape.body = {sum};
  return sums_[points] = keep(std::move(shape));
}

}  // namespace heapcast::kmeans
