#pragma once

#include <array>
#include <string>
#include <string_view>

#include "models/collectors/zgc/pages.hpp"

namespace heapcast::zgc {

/// What one collection of one generation finds and does, as its log tables have it.
struct Figures {
  struct OfKind {
    int pages = 0;
    Bytes size;
    Bytes empty;
    Bytes relocated;
  };
  /// At Mark Start, Mark End, Relocate Start and Relocate End.
  using Course = std::array<Bytes, 4>;

  Course heap_used{};
  Course committed{};
  Course used{};  ///< by the generation
  Course allocated{};
  Course reclaimed{};
  Course promoted{};
  Bytes live;
  std::array<OfKind, 3> kinds{};
  AgeTable live_by_age{};
  AgeTable garbage_by_age{};
  int threshold = 0;
  int workers = 0;
  Bytes metaspace_used;
  Bytes metaspace_committed;

  OfKind& of(PageKind kind) { return kinds.at(static_cast<std::size_t>(kind)); }
  const OfKind& of(PageKind kind) const { return kinds.at(static_cast<std::size_t>(kind)); }
};

/// As in "512M(25%)".
std::string share_text(Bytes size, Bytes capacity);

/// Tells the observers the tables, in the log's words. `prefix` is such as "y: ", and empty without
/// generations.
void tell_figures(const Simulation& simulation, int id, std::string_view prefix, const Figures& figures,
                  Bytes capacity);

}  // namespace heapcast::zgc
