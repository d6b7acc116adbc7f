#pragma once

#include <span>
#include <vector>

#include "models/collectors/zgc/figures.hpp"
#include "models/collectors/zgc/runtime.hpp"
#include "sim/heap/slice_pile.hpp"

namespace heapcast::zgc {

/// What a collection does to the pages of one generation. It takes no time.
class Relocation {
 public:
  /// Marks at once, and closes the pages that it takes.
  Relocation(Runtime& runtime, Generation generation);

  const LiveData& live() const { return live_; }
  Figures& figures() { return figures_; }

  /// Frees the empty pages and chooses those to relocate. The others age where they lie.
  void select(int threshold);
  const LiveData& to_move() const { return to_move_; }
  /// Relocates up to this share of that data, the emptiest pages first. A page is compacted in place where
  /// there is no other, so it never fails.
  void move_until(double share);

 private:
  void prefetch_ahead(const std::vector<int>& pages, std::size_t position) const;
  void mark(int page);
  int age_after(const Page& page) const;
  void select_among(std::vector<int>& pages);
  void leave_in_place(int page);
  void lay_down(SlicePile& pile, Bytes footprint, PageKind kind, int age);

  Runtime& runtime_;
  Pages& pages_;
  Heap& heap_;
  Fates& fates_;
  Generation generation_;
  std::vector<int> taken_;
  std::vector<int> chosen_;
  std::size_t moved_pages_ = 0;
  Bytes moved_;
  LiveData live_;
  LiveData to_move_;
  Figures figures_;
  std::array<std::array<int, old_age + 1>, 2> targets_{};  ///< by kind and age
};

}  // namespace heapcast::zgc
