#pragma once

#include <vector>

namespace heapcast {

/// Counts requests by their delay in seconds, in bins 2% wide. Counts may be fractions.
class DelayHistogram {
 public:
  struct Bin {
    double delay = 0;
    double requests = 0;
  };

  /// So many requests, spread evenly between two delays. It takes the same time however far apart they are.
  void add(double one_end, double other_end, double requests);
  /// Those that hold any, by rising delay.
  std::vector<Bin> bins() const;

 private:
  std::vector<double> counts_;
  std::vector<double> density_steps_;  ///< by how much the requests per second of delay rise at each bin
};

}  // namespace heapcast
