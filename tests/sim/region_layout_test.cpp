#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <set>

#include "sim/core/random.hpp"
#include "sim/heap/batch_layout.hpp"
#include "sim/heap/region_set.hpp"
#include "sim/heap/size_order.hpp"

namespace heapcast::region_layout_test {

Bytes bytes_of(FateId fate, const std::vector<Slice>& slices) {
  Bytes sum;
  for (const Slice& slice : slices) sum += slice.fate == fate ? slice.bytes : Bytes();
  return sum;
}

TEST_CASE("clumps lie where their offsets say, and the other cohorts around them") {
  const FateId spread{0};
  const FateId clumped{1};
  const std::array<Cohort, 3> cohorts{{{spread, {0, 1}, Bytes(1500), 16},
                                       {clumped, {0.2, 0.2}, Bytes(600), 16},
                                       {clumped, {0.9, 0.9}, Bytes(496), 16}}};
  const std::array offsets{Bytes(824), Bytes(3600)};
  const Batch batch{Bytes(4096), cohorts, offsets, Bytes(1096)};
  BatchCursor cursor{batch, batch.bytes};
  // Half of what no clump takes belongs to the spread cohort.
  for (const auto& [in_clumps, around] : {std::pair(200, 412), {400, 312}, {0, 512}, {496, 264}}) {
    std::vector<Slice> slices;
    lay_out(cursor, Bytes(1024), 1, slices);
    CHECK(bytes_of(clumped, slices) == Bytes(in_clumps));
    CHECK(std::abs(bytes_of(spread, slices).count() - around) <= 1);
  }
  CHECK(cursor.left() == Bytes());
}

TEST_CASE("a region set agrees with an ordered set") {
  constexpr int regions = 200;
  Random random(1, "members");
  RegionSet ours(regions);
  std::set<int> theirs;
  for (int step = 0; step < 5000; ++step) {
    const int index = random.below(regions);
    const bool member = random.uniform() < (step % 1000 < 500 ? 0.6 : 0.002);
    ours.set(index, member);
    if (member) theirs.insert(index);
    if (!member) theirs.erase(index);
    if (step % 777 == 0) {
      ours.clear();
      theirs.clear();
    }
    std::vector<int> listed;
    ours.for_each([&](int each) { listed.push_back(each); });
    REQUIRE(listed == std::vector(theirs.begin(), theirs.end()));
    REQUIRE(ours.lowest() == (theirs.empty() ? no_region : *theirs.begin()));
    REQUIRE(ours.highest() == (theirs.empty() ? no_region : *theirs.rbegin()));
  }
}

TEST_CASE("region sets combine, and find their lowest run") {
  const auto set_of = [](std::initializer_list<int> members) {
    RegionSet set(130);
    for (const int member : members) set.set(member, true);
    return set;
  };
  RegionSet set = set_of({3, 62, 63, 129});
  set.add_all(set_of({64, 4}));
  CHECK(set.size() == 6);
  CHECK(set.lowest_run(2) == 3);
  CHECK(set.lowest_run(3) == 62);
  CHECK(set.lowest_run(4) == no_region);
  set.remove_all(set_of({3, 4, 5}));
  CHECK(set.lowest() == 62);
  set.keep_only(set_of({0, 63}));
  CHECK(set.size() == 1);
  CHECK(set.highest() == 63);
}

TEST_CASE("items are ordered by size, and equals stay as they were") {
  CHECK(by_size({{mib(2), 0}, {Bytes(257), 1}, {Bytes(), 2}, {Bytes(257), 3}, {Bytes(255), 4}}, mib(2)) ==
        std::vector{2, 4, 1, 3, 0});
}

}  // namespace heapcast::region_layout_test
