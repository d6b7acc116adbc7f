#pragma once

#include <cstdint>
#include <initializer_list>

namespace heapcast {

/// What a pause or a concurrent phase does, in terms that hold for every collector.
enum class Role : std::uint8_t {
  collects_young,
  collects_old,  ///< some old regions, or the old generation
  collects_all,  ///< the whole heap at once, with the program stopped
  marks,
  scans_roots,
  relocates,
  updates_references,
  rebuilds_remembered_sets,
  unloads_classes,
  opens_collection,   ///< which goes on concurrently under the same GC(n)
  closes_collection,  ///< from here on, nothing can cancel it
  takes_over,         ///< a concurrent cycle's work, because the program ran out of memory before it
  aside,              ///< no part of a collection: it belongs to a background cycle, or is housekeeping
};

class Roles {
 public:
  constexpr Roles() = default;
  constexpr Roles(std::initializer_list<Role> roles) {
    for (const Role role : roles) bits_ |= bit(role);
  }

  constexpr bool has(Role role) const { return (bits_ & bit(role)) != 0; }
  constexpr Roles with(Role role) const {
    Roles more = *this;
    more.bits_ |= bit(role);
    return more;
  }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr bool operator==(const Roles&) const = default;

 private:
  static constexpr std::uint32_t bit(Role role) { return 1U << static_cast<unsigned>(role); }

  std::uint32_t bits_ = 0;
};

}  // namespace heapcast
