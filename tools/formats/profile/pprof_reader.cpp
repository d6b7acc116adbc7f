#include <fmt/core.h>
#include <protozero/pbf_message.hpp>

#include <optional>

#include "sim/core/input_error.hpp"
#include "tools/formats/profile/pprof.hpp"
#include "tools/formats/profile/pprof_schema.hpp"
#include "tools/formats/profile/profile_file.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace pprof {
namespace {

using protozero::data_view;
using protozero::pbf_wire_type;
using Numbers = std::vector<std::uint64_t>;

[[noreturn]] void refuse_damaged() {
  throw InputError("is neither a whole pprof profile nor collapsed stacks");
}

/// Every value of an integer field, packed or not.
template <class Field>
Numbers numbers_in(data_view message, Field field) {
  Numbers numbers;
  for (protozero::pbf_message<Field> reader(message); reader.next(field);) {
    if (reader.wire_type() == pbf_wire_type::varint) {
      numbers.push_back(reader.get_uint64());
    } else if (reader.wire_type() == pbf_wire_type::length_delimited) {
      for (const std::uint64_t number : reader.get_packed_uint64()) numbers.push_back(number);
    } else {
      refuse_damaged();
    }
  }
  return numbers;
}

template <class Field>
std::uint64_t number_in(data_view message, Field field) {
  const Numbers numbers = numbers_in(message, field);
  return numbers.empty() ? 0 : numbers.back();
}

/// Every value of a string or message field.
template <class Field>
std::vector<data_view> parts_in(data_view message, Field field) {
  std::vector<data_view> parts;
  for (protozero::pbf_message<Field> reader(message); reader.next(field, pbf_wire_type::length_delimited);)
    parts.push_back(reader.get_view());
  return parts;
}

std::optional<Measure> measure_named(std::string_view type) {
  for (const Measure measure : {Measure::copied, Measure::promoted, Measure::humongous}) {
    if (type == fmt::format("gc_{}", name_of(measure))) return measure;
  }
  if (type.starts_with("inuse") || type.find("live") != std::string_view::npos) return Measure::retained;
  if (type.starts_with("alloc") || type == "space" || type == "objects") return Measure::allocated;
  return std::nullopt;
}

class Decoder {
 public:
  explicit Decoder(data_view message)
      : message_(message), strings_(parts_in(message, ProfileField::string_table)) {}

  Profile decode() {
    read_columns();
    read_locations();
    for (const data_view sample : parts_in(message_, ProfileField::sample)) read_sample(sample);
    for (const std::uint64_t comment : numbers_in(message_, ProfileField::comment)) {
      if (text(comment) == simulated_comment) profile_.sampling.simulated = true;
      if (text(comment) == counts_samples_comment) profile_.sampling.counts_samples = true;
    }
    for (const data_view type : parts_in(message_, ProfileField::period_type)) {
      const std::uint64_t period = number_in(message_, ProfileField::period);
      // Go writes a period of 1 for a profile that has every object.
      if (text(number_in(type, ValueTypeField::unit)) == "bytes" &&
          (period > 1 || profile_.sampling.simulated))
        profile_.sampling.interval = Bytes::truncated(static_cast<double>(period));
    }
    return std::move(profile_);
  }

 private:
  struct Column {
    std::optional<Measure> measure;
    bool is_count = false;
  };

  std::string_view text(std::uint64_t index) const {
    if (index >= strings_.size()) refuse_damaged();
    return {strings_[index].data(), strings_[index].size()};
  }

  void read_columns() {
    std::vector<std::string> names;
    bool any = false;
    for (const data_view column : parts_in(message_, ProfileField::sample_type)) {
      const std::string_view type = text(number_in(column, ValueTypeField::type));
      const std::string_view unit = text(number_in(column, ValueTypeField::unit));
      const auto measure = unit == "bytes" || unit == "count" ? measure_named(type) : std::nullopt;
      columns_.push_back({measure, unit == "count"});
      if (measure) profile_.has[*measure] = any = true;
      names.emplace_back(type);
    }
    if (names.empty()) refuse_damaged();
    if (!any)
      throw InputError(fmt::format("holds {}; give a profile of allocation", quote(join(names, ", "))));
  }

  void read_locations() {
    std::unordered_map<std::uint64_t, int> functions;
    std::unordered_map<std::uint64_t, int> by_name;  // a long name may be used many times
    for (const data_view function : parts_in(message_, ProfileField::function)) {
      std::uint64_t name = number_in(function, FunctionField::name);
      if (name == 0) name = number_in(function, FunctionField::system_name);
      if (!by_name.contains(name)) by_name[name] = profile_.function_of(text(name));
      functions[number_in(function, FunctionField::id)] = by_name[name];
    }
    for (const data_view location : parts_in(message_, ProfileField::location)) {
      std::vector<int>& frames = locations_[number_in(location, LocationField::id)];
      for (const data_view line : parts_in(location, LocationField::line)) {
        const auto function = functions.find(number_in(line, LineField::function_id));
        if (function == functions.end()) refuse_damaged();
        frames.push_back(function->second);
      }
      if (frames.empty()) frames.push_back(profile_.function_of(""));
    }
  }

  void read_sample(data_view sample) {
    Profile::Stack inner_first;
    for (const std::uint64_t id : numbers_in(sample, SampleField::location_id)) {
      const auto location = locations_.find(id);
      if (location == locations_.end()) refuse_damaged();
      budget_.spend_frames(location->second.size());
      inner_first.insert(inner_first.end(), location->second.begin(), location->second.end());
    }
    if (inner_first.empty()) inner_first.push_back(profile_.function_of(""));
    const Numbers values = numbers_in(sample, SampleField::value);
    if (values.size() != columns_.size()) refuse_damaged();
    PerMeasure<Tally>& tallies = profile_.at({inner_first.rbegin(), inner_first.rend()});
    for (std::size_t i = 0; i < values.size(); ++i) {
      const auto [measure, is_count] = columns_[i];
      if (!measure) continue;
      const auto value = static_cast<std::int64_t>(values[i]);
      budget_.spend_value(value);
      tallies[*measure] += is_count ? Tally{.count = value} : Tally{.bytes = Bytes(value)};
    }
  }

  data_view message_;
  std::vector<data_view> strings_;
  std::vector<Column> columns_;
  std::unordered_map<std::uint64_t, std::vector<int>> locations_;  ///< innermost first
  ProfileBudget budget_;
  Profile profile_;
};

}  // namespace
}  // namespace pprof

Profile parse_pprof(std::string_view message) {
  try {
    return pprof::Decoder({message.data(), message.size()}).decode();
  } catch (const protozero::exception&) {
    pprof::refuse_damaged();
  }
}

}  // namespace heapcast
