#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>

// What the name of a variable or key says, judged by its everyday words and never by the product.
namespace heapcast::flag_file {

/// The lower-case words of a name, whether it is spelt KAFKA_HEAP_OPTS, a.b-c or extraJavaOptions.
using NameWords = std::set<std::string>;

NameWords words_of_name(std::string_view name);
/// The words that tell whose setting it is: "spark" and "driver" of spark.driver.extraJavaOptions.
NameWords subject_of(std::string_view name);
bool is_within(const NameWords& few, const NameWords& many);

/// "4g", "1.5Gi" or "2048", but not a small number that may count anything.
bool looks_like_size(std::string_view word);
bool names_memory(std::string_view name);

enum class Quantity : std::uint8_t {
  none,
  largest_heap,
  first_heap,
  memory,  ///< which is the heap to some programs
  other_memory,
  memory_limit,
  cpu_limit,
};
/// `scope` holds the names of the sections around it.
Quantity quantity_named(std::string_view scope, std::string_view name);

}  // namespace heapcast::flag_file
