#include "tools/report/html/flame_tree.hpp"

#include <algorithm>
#include <functional>

namespace heapcast::html {

void FlameTree::add(const Profile& profile, Measure measure, std::size_t column) {
  for (const auto& [stack, tallies] : profile.stacks()) {
    const double bytes = tallies[measure].bytes.real();
    if (bytes <= 0) continue;
    std::size_t node = 0;
    nodes_[node].totals.at(column) += bytes;
    for (const int function : stack) {
      node = nodes_[node].callees.try_emplace(profile.functions()[function], nodes_.size()).first->second;
      if (node == nodes_.size()) nodes_.push_back({.totals = std::vector<double>(nodes_[0].totals.size())});
      nodes_[node].totals[column] += bytes;
    }
  }
}

double FlameTree::width_of(const Node& node) const {
  double width = 0;
  for (std::size_t i = 0; i < node.totals.size(); ++i) {
    if (nodes_[0].totals[i] > 0) width = std::max(width, node.totals[i] / nodes_[0].totals[i]);
  }
  return width;
}

std::vector<FlameTree::Frame> FlameTree::frames(std::size_t limit) const {
  double too_narrow = 0;
  if (nodes_.size() > limit) {
    std::vector<double> widths;
    widths.reserve(nodes_.size());
    for (const Node& node : nodes_) widths.push_back(width_of(node));
    std::sort(widths.begin(), widths.end(), std::greater());
    too_narrow = widths[limit];
  }

  struct Visit {
    std::size_t node;
    int depth;
    std::string name;
  };
  std::vector<Frame> frames;
  for (std::vector<Visit> pending{{0, 0, "all"}}; !pending.empty();) {
    Visit visit = std::move(pending.back());
    pending.pop_back();
    const Node& node = nodes_[visit.node];
    frames.push_back({visit.depth, std::move(visit.name), node.totals});
    const auto waiting = std::ssize(pending);
    for (const auto& [name, callee] : node.callees) {
      if (width_of(nodes_[callee]) > too_narrow) pending.push_back({callee, visit.depth + 1, name});
    }
    std::reverse(pending.begin() + waiting, pending.end());
  }
  return frames;
}

}  // namespace heapcast::html
