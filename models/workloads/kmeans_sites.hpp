#pragma once

#include <vector>

#include "sim/observer.hpp"

namespace heapcast::kmeans {

/// Where K-means allocates.
enum Site : SiteId {
  point_array,
  point_coordinate,
  point_stream,
  point_list_array,
  root_task,
  assignment_task,
  nearest_indices,
  leaf_map,
  leaf_table,
  leaf_node,
  leaf_list,
  leaf_first_array,
  leaf_grown_array,
  merged_map,
  merged_view,
  merged_table,
  merged_node,
  merged_list,
  left_copy,
  right_copy,
  merged_array,
  presized_array,
  update_task,
  update_map,
  sum_root_task,
  sum_task,
  leaf_sum,
  merged_sum,
  centroid,
};

/// Indexed by `Site`, with their call stacks and nothing counted.
std::vector<SiteTotals> empty_sites();

}  // namespace heapcast::kmeans
