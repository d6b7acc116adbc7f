#pragma once

#include <cstdint>
#include <functional>

#include "models/scenario.hpp"
#include "tools/formats/scenario/slot.hpp"

// Slots for single values. The overload is chosen by the field's C++ type.
namespace heapcast {

SlotPtr make_slot(int& value, const KeyRange& range);
SlotPtr make_slot(std::int64_t& value, const KeyRange& range);
SlotPtr make_slot(std::uint64_t& value, const KeyRange& range);
SlotPtr make_slot(double& value, const KeyRange& range);
SlotPtr make_slot(bool& value, const KeyRange& range);
SlotPtr make_slot(std::string& value, const KeyRange& range);
SlotPtr make_slot(Bytes& value, const KeyRange& range);
SlotPtr make_slot(Duration& value, const KeyRange& range);
SlotPtr make_slot(ByteRate& value, const KeyRange& range);
SlotPtr make_slot(Span& value, const KeyRange& range);
SlotPtr make_slot(HeuristicChoice& value, const KeyRange& range);

/// One of `names`, now the one at `index`. `choose` is told the index of a name that is read.
SlotPtr choice_slot(std::vector<std::string> names, std::size_t index,
                    std::function<void(std::size_t)> choose);
/// JVM flags, as one command line or a list of words.
SlotPtr flags_slot(std::vector<std::string>& flags);
/// The file format's version, which is checked and not stored.
SlotPtr version_slot();

}  // namespace heapcast
