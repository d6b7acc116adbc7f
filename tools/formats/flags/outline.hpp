#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/formats/flags/ledger.hpp"

namespace heapcast::flag_file {

/// An element of XML, or a map, list or value of YAML or JSON.
struct Outline {
  std::string key;  ///< empty for an item of a list
  Traced text;
  std::vector<Outline> items;

  const Outline* find(std::string_view wanted) const {
    const auto found = std::ranges::find(items, wanted, &Outline::key);
    return found == items.end() ? nullptr : &*found;
  }
};

/// None if the text is in none of these forms, or is a template that is not valid until it is filled in.
std::optional<Outline> outline_of(const Traced& text, Ledger& ledger);

}  // namespace heapcast::flag_file
