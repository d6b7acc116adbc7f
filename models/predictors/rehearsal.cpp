#include "models/predictors/rehearsal.hpp"

#include <algorithm>

namespace heapcast {
namespace {

/// Time and memory grow with the square of this. Older regions are taken to survive like the oldest.
constexpr std::int64_t most_regions_rehearsed = 2048;
/// Survival changes slowly at high ages, so there one region stands for a few of its neighbours.
constexpr std::size_t ages_taken_singly = 48;

}  // namespace

Rehearsal::Rehearsal(std::unique_ptr<Workload> program, Bytes region_size)
    : program_(std::move(program)), region_size_(region_size), regions_(1), boundaries_(1) {}

void Rehearsal::advance() {
  ended_ = !program_->advance(*this);
}

std::int64_t Rehearsal::boundary_at(Bytes allocated) {
  const Bytes reach = allocated - region_size_ / 2;
  while (!ended_ && boundaries_.back().allocated < reach) advance();
  const auto found = std::partition_point(boundaries_.begin(), boundaries_.end(),
                                          [&](const Boundary& each) { return each.allocated < reach; });
  return std::min(first_ + (found - boundaries_.begin()), last_boundary());
}

double Rehearsal::alive_in(std::int64_t boundary, int regions) {
  while (!ended_ && last_boundary() < boundary) advance();
  const std::vector<float>& alive = boundaries_[std::clamp(boundary, first_, last_boundary()) - first_].alive;
  const auto known = std::ssize(alive);
  if (regions <= 0 || known == 0) return 0;
  if (regions <= known) return alive[regions - 1];
  const double oldest = alive.back() - (known > 1 ? alive[known - 2] : 0);
  return alive.back() + oldest * static_cast<double>(regions - known);
}

void Rehearsal::forget_before(std::int64_t boundary) {
  for (; first_ < std::min(boundary, last_boundary() + 1) && boundaries_.size() > 1; ++first_)
    boundaries_.pop_front();
}

void Rehearsal::close_region() {
  regions_.resize(std::min({std::ssize(regions_), std::ssize(boundaries_), most_regions_rehearsed}));
  Boundary& boundary = boundaries_.emplace_back(Boundary{allocated_});
  boundary.alive.reserve(regions_.size());
  double alive = 0;
  for (std::size_t age = 0; age < regions_.size();) {
    double in_region = 0;
    std::erase_if(regions_[age], [&](const Slice& slice) {
      const double expected = fates_.expected_reachable(slice);
      in_region += expected / region_size_.real();
      return expected < 1;
    });
    const std::size_t next = std::min(age + 1 + age / ages_taken_singly, regions_.size());
    for (; age < next; ++age) boundary.alive.push_back(static_cast<float>(alive += in_region));
  }
  regions_.emplace_front();
  used_ = {};
}

void Rehearsal::allocate(const Batch& batch) {
  for (Bytes placed; placed < batch.bytes;) {
    const Bytes taken = std::min(batch.bytes - placed, region_size_ - used_);
    const double from = placed / batch.bytes;
    const double to = (placed += taken) / batch.bytes;
    for (const Cohort& cohort : batch.cohorts) {
      const double span = cohort.born.to - cohort.born.from;
      regions_.front().push_back({.fate = cohort.fate,
                                  .born = {cohort.born.from + span * from, cohort.born.from + span * to},
                                  .bytes = cohort.bytes * (to - from),
                                  .object_size = cohort.object_size});
    }
    allocated_ += taken;
    used_ += taken;
    if (used_ == region_size_) close_region();
  }
}

void Rehearsal::allocate(const LargeObject& object) {
  if (object.size > region_size_ / 2) {
    allocated_ += object.size;
    return;
  }
  // As a batch, so that it leaves no gap at a region's end.
  const Cohort cohort{
      object.fate, {object.born, object.born}, object.size, static_cast<float>(object.size.real())};
  allocate(Batch{object.size, {&cohort, 1}});
}

}  // namespace heapcast
