#pragma once

#include <array>
#include <optional>
#include <vector>

#include "tools/collectors/parts/jfr/recording_reader.hpp"
#include "tools/collectors/zgc/logged_collection.hpp"

namespace heapcast::zgc {

/// What a recording says of the pages of one kind, when a relocation set is chosen.
struct RecordedPages {
  Figures::OfKind figures;
  std::optional<int> selected;  ///< from JDK 21 on
};

/// One collection of one generation, as far as a recording shows it.
struct RecordedPart {
  LoggedCollection logged;
  const RecordedCollection* whole = nullptr;
  std::optional<std::array<RecordedPages, 3>> pages;
  Duration selected_at;
  bool is_first = false;  ///< of its whole, so that the heap before it is known
  bool is_last = false;   ///< and that after it
};

/// A recording has none of the log's tables. This works them out from the heap at both ends of a collection,
/// the pages that it chose from, and the allocation samples. The parts are in the order of their starts.
void estimate_tables(const RecordedRun& run, bool generational, std::vector<RecordedPart>& parts);

}  // namespace heapcast::zgc
