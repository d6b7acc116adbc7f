#pragma once

#include <cstdint>
#include <vector>

#include "models/collectors/zgc/settings.hpp"
#include "sim/simulation.hpp"

namespace heapcast::zgc {

enum class PageKind : std::uint8_t { small, medium, large };
constexpr int old_age = oldest_age;

/// It goes by the index of its first region.
struct Page {
  PageKind kind = PageKind::small;
  int age = 0;
  Bytes size;
  Bytes filled;
  LiveData marked;
  std::vector<int> more_regions;  ///< which need not be adjacent
};

/// Memory, in pages. It has no policy.
class Pages {
 public:
  Pages(Simulation& simulation, const Jvm& jvm, const Settings& settings);

  Page& operator[](int page) { return pages_[page]; }
  /// Whole pages count.
  Bytes used() const { return young_used_ + old_used_; }
  Bytes used_in(Generation generation) const {
    return generation == Generation::old ? old_used_ : young_used_;
  }
  Bytes peak_used() const { return peak_used_; }
  Bytes free() const { return heap_.region_size() * heap_.size() - used(); }
  /// Of a page of this kind that can hold an object.
  Bytes size_of(PageKind kind, Bytes object = {}) const;

  /// There must be room.
  int open(PageKind kind, Bytes size, int age);
  void release(int page);
  /// Garbage and all.
  void set_age(int page, int age);
  /// Takes all pages of a generation, for a collection that `keep`s those that it does not release.
  std::vector<int> take_all(Generation generation);
  void keep(int page);

  /// The region that the page's next bytes go into.
  int top_region(int page) const;
  template <class Visit>
  void for_each_region(int page, Visit visit) const {
    visit(page);
    for (const int region : pages_[page].more_regions) visit(region);
  }

  /// Gives back what has been free since the last call, unless the heap has had to grow.
  Bytes uncommit(double share);

 private:
  Bytes& used_at(int age) { return age == old_age ? old_used_ : young_used_; }
  int take_region(int age);

  Heap& heap_;
  Bytes medium_size_;
  Bytes least_committed_;
  std::vector<Page> pages_;
  std::vector<int> young_;
  std::vector<int> old_;
  Bytes young_used_;
  Bytes old_used_;
  Bytes peak_used_;
  int least_free_;  ///< committed regions, since the last uncommit
};

}  // namespace heapcast::zgc
