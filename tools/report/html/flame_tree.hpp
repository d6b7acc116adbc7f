#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "tools/formats/profile/profile.hpp"

namespace heapcast::html {

/// Call stacks merged into a tree, with a few totals in each frame.
class FlameTree {
 public:
  struct Frame {
    int depth = 0;  ///< 0 for the root, which stands for everything
    std::string name;
    std::vector<double> totals;  ///< with its callees
  };

  explicit FlameTree(std::size_t columns) : nodes_{{.totals = std::vector<double>(columns)}} {}

  /// Adds the profile's bytes of one measure to one of the totals.
  void add(const Profile& profile, Measure measure, std::size_t column);
  /// Each frame before its callees, and those by name. Leaves out the narrowest frames to keep to `limit`.
  std::vector<Frame> frames(std::size_t limit) const;

 private:
  struct Node {
    std::vector<double> totals;
    std::map<std::string, std::size_t> callees;
  };

  /// Its largest share of any total.
  double width_of(const Node& node) const;

  std::vector<Node> nodes_;
};

}  // namespace heapcast::html
