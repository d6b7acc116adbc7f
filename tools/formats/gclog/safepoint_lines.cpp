#include "tools/formats/gclog/safepoint_lines.hpp"

#include <algorithm>

#include "tools/formats/gclog/scanner.hpp"

namespace heapcast {

bool read_safepoint(std::string_view message, Duration now, Safepoints& safepoints) {
  constexpr Duration longest = seconds(30 * 24 * 3600);
  Scanner in(message);
  Duration reaching;
  Duration total;
  if (in.take("Safepoint \"")) {
    reaching = Duration(in.after("Reaching safepoint:").integer(longest.count()));
    total = Duration(in.after("Total:").integer(longest.count()));
  } else if (in.take("Total time for which application threads were stopped:")) {  // JDK 12 and older
    total = in.duration();
    reaching = in.after("took:").duration();
  }
  if (!in.ok() || !total.positive()) return false;
  ++safepoints.count;
  safepoints.total = std::min(safepoints.total + total, Duration::unlimited());
  safepoints.reaching = std::min(safepoints.reaching + reaching, Duration::unlimited());
  if (reaching > safepoints.longest_reaching) {
    safepoints.longest_reaching = reaching;
    safepoints.longest_reaching_at = now - total;
  }
  return true;
}

}  // namespace heapcast
