#pragma once

#include <vector>

#include "sim/observer.hpp"
#include "sim/workers/gang.hpp"

namespace heapcast {

/// Adds the shifts of a gang to the records of a pause's workers. `start` counts for the pause's first gang
/// only, and `scale` stretches the gang's clock to that of the pause.
inline void add_shifts(std::vector<WorkerRecord>& records, const GangResult& gang, Duration start,
                       double scale = 1) {
  const bool first = records.empty();
  records.resize(gang.shifts.size());
  for (std::size_t worker = 0; worker < records.size(); ++worker) {
    const Shift& shift = gang.shifts[worker];
    WorkerRecord& record = records[worker];
    if (first) record.start = start + shift.start * scale;
    record.copying += shift.working * scale;
    record.stealing += shift.stealing * scale;
    record.termination += (gang.elapsed - shift.end) * scale;
    record.steals += shift.steals;
  }
}

/// For a pause with one gang.
inline std::vector<WorkerRecord> records_of(const GangResult& gang, Duration start, double scale) {
  std::vector<WorkerRecord> records;
  add_shifts(records, gang, start, scale);
  return records;
}

}  // namespace heapcast
