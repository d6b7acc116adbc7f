#include "sim/heap/fates.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "sim/core/normal_cdf.hpp"

namespace heapcast {
namespace {

// Cohorts merge while their births span at most this share of their lifetime.
constexpr double merge_resolution = 1.0 / 8;

double fixed_share(BirthRange born, double born_after) {
  if (born.to <= born_after) return 0;
  return born.from >= born_after ? 1 : (born.to - born_after) / (born.to - born.from);
}

double lognormal_share(const Curve& curve, double youngest, double width) {
  const auto score = [&](double age) { return std::log(age / curve.mean) / curve.sigma + curve.sigma / 2; };
  if (width <= youngest * merge_resolution) {
    const double age = youngest + width / 2;
    return age > 0 ? normal_cdf(-score(age)) : 1;
  }
  const auto life_left_beyond = [&](double age) {
    if (age <= 0) return curve.mean;
    const double z = score(age);
    return curve.mean * normal_cdf(curve.sigma - z) - age * normal_cdf(-z);
  };
  return std::clamp((life_left_beyond(youngest) - life_left_beyond(youngest + width)) / width, 0.0, 1.0);
}

/// A cohort is asked about again and again at one moment: in every region that it was dealt to, and when it
/// moves.
double remembered_lognormal_share(const Curve& curve, double youngest, double width) {
  struct Answer {
    std::array<double, 4> question;
    double share;
  };
  constexpr unsigned index_bits = 8;
  thread_local std::array<Answer, 1U << index_bits> answers{};
  constexpr std::uint64_t scrambler = 0x9e3779b97f4a7c15U;
  Answer& answer = answers[(std::bit_cast<std::uint64_t>(youngest + width) * scrambler) >> (64 - index_bits)];
  const std::array question{youngest, width, curve.mean, curve.sigma};
  if (answer.question != question) answer = {question, lognormal_share(curve, youngest, width)};
  return answer.share;
}

}  // namespace

double Curve::share_by_age(BirthRange born, double now) const {
  if (kind == Kind::fixed) return fixed_share(born, now - mean);
  return remembered_lognormal_share(*this, std::max(0.0, now - born.to), born.to - born.from);
}

FateId Fates::add(Curve curve) {
  const bool exponential = curve.kind == Curve::Kind::exponential;
  entries_.push_back({.curve = curve, .per_lifetime = exponential ? 1 / curve.mean : 0});
  return {static_cast<std::uint32_t>(entries_.size() - 1), 0};
}

FateId Fates::acquire_handle() {
  if (spare_handles_.empty()) {
    spare_handles_.push_back(add({}).index);
    entries_.back().is_handle = true;
  }
  const std::uint32_t index = spare_handles_.back();
  spare_handles_.pop_back();
  return {index, entries_[index].serial};
}

void Fates::release(FateId handle) {
  Entry& entry = entries_[handle.index];
  if (!entry.tenured) return recycle(handle.index);
  entry.released = true;
  dead_holders_.push_back(handle.index);
}

void Fates::recycle(std::uint32_t index) {
  entries_[index] = {.serial = entries_[index].serial + 1, .is_handle = true};
  spare_handles_.push_back(index);
}

double Fates::expected_reachable(const Slice& slice, double ahead) const {
  return slice.bytes.real() * share_left(slice, ahead);
}

bool Fates::try_merge(Slice& into, const Slice& from) const {
  if (into.fate != from.fate || into.age != from.age || into.site != from.site) return false;
  const Entry& entry = entries_[into.fate.index];
  const BirthRange born{std::min(into.born.from, from.born.from), std::max(into.born.to, from.born.to)};
  const double age = entry.now - born.to;  // negative in a queue, whose clock trails the births
  // Cohorts that nearly cover each other always join, however near their end, or every copy would multiply
  // them.
  const double wider = std::max(into.born.to - into.born.from, from.born.to - from.born.from);
  const double span = born.to - born.from <= wider * (1 + merge_resolution) ? 0 : born.to - born.from;
  if (entry.curve.kind == Curve::Kind::fixed) {
    if (span > (entry.curve.mean + std::max(0.0, -age)) * merge_resolution) return false;
  } else if (entry.curve.kind == Curve::Kind::lognormal) {
    if (span > std::max(entry.curve.mean / 2, 2 * age) * merge_resolution) return false;
    into.share_at_copy = entry.curve.share_alive(born, entry.now);
  }
  into.born = born;
  into.absorb(from);
  return true;
}

void Fates::note_tenured(FateId fate) {
  Entry& entry = entries_[fate.index];
  if (entry.is_handle && entry.serial == fate.serial) entry.tenured = true;
}

void Fates::forget_dead_holders() {
  for (const std::uint32_t index : dead_holders_) recycle(index);
  dead_holders_.clear();
}

void Fates::add_fate_of_held_dead() {
  if (held_dead_) return;
  held_dead_ = add({});
  entries_.back().released = true;
}

void Fates::give_old_holders(FateId fate) {
  entries_[fate.index].has_old_holders = any_old_holders_ = true;
  add_fate_of_held_dead();
}

void Fates::set_apart(std::vector<Slice>& slices, std::size_t index, double share_of_dead) const {
  const Bytes live = reachable(slices[index]);
  Slice dead = slices[index];
  dead.fate = *held_dead_;
  dead.bytes = (dead.bytes - live) * share_of_dead;
  if (!dead.bytes.positive()) return;
  if (live.positive()) {
    settle(slices[index], live);
    slices.push_back(dead);
  } else {
    slices[index] = dead;
  }
}

void Fates::set_apart_with_old_holders(std::vector<Slice>& slices) const {
  for (std::size_t i = slices.size(); i-- > 0;) {
    if (entries_[slices[i].fate.index].has_old_holders) set_apart(slices, i, 1);
  }
}

void Fates::hold_dead_survivors(std::vector<Slice>& slices, double share) {
  add_fate_of_held_dead();
  for (std::size_t i = slices.size(); i-- > 0;) {
    if (slices[i].age > 0 && !held_by_dead_objects(slices[i].fate)) set_apart(slices, i, share);
  }
}

}  // namespace heapcast
