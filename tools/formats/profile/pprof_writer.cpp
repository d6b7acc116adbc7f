#include <protozero/pbf_builder.hpp>
#include <zlib.h>

#include <stdexcept>

#include "tools/formats/profile/frames.hpp"
#include "tools/formats/profile/pprof.hpp"
#include "tools/formats/profile/pprof_schema.hpp"

namespace heapcast {
namespace pprof {
namespace {

struct WrittenColumn {
  std::string_view type;
  Measure measure;
  bool is_count = false;
};

// The first four are the names that readers know from Go's heap profiles.
constexpr auto written_columns = std::to_array<WrittenColumn>({
    {"alloc_objects", Measure::allocated, true},
    {"alloc_space", Measure::allocated},
    {"inuse_objects", Measure::retained, true},
    {"inuse_space", Measure::retained},
    {"gc_copied", Measure::copied},
    {"gc_promoted", Measure::promoted},
    {"gc_humongous", Measure::humongous},
});

class Encoder {
 public:
  std::string encode(const Profile& profile) {
    intern("");
    for (const WrittenColumn& column : written_columns) {
      if (profile.has[column.measure])
        add_value_type(ProfileField::sample_type, column.type, column.is_count ? "count" : "bytes");
    }
    for (const auto& [stack, tallies] : profile.stacks()) add_sample(profile, stack, tallies);
    std::uint64_t id = 0;
    for (const std::string& function : profile.functions()) add_function(++id, function);
    add_value_type(ProfileField::period_type, "space", "bytes");
    out_.add_int64(ProfileField::period, profile.sampling.interval.count());
    if (profile.sampling.simulated) out_.add_int64(ProfileField::comment, intern(simulated_comment));
    if (profile.sampling.counts_samples)
      out_.add_int64(ProfileField::comment, intern(counts_samples_comment));
    if (profile.has[Measure::allocated])
      out_.add_int64(ProfileField::default_sample_type, intern("alloc_space"));
    for (const std::string& text : strings_) out_.add_string(ProfileField::string_table, text);
    return message_;
  }

 private:
  std::int64_t intern(std::string_view text) {
    const auto [entry, added] = index_.try_emplace(std::string(text), std::ssize(strings_));
    if (added) strings_.emplace_back(text);
    return entry->second;
  }

  void add_value_type(ProfileField field, std::string_view type, std::string_view unit) {
    protozero::pbf_builder<ValueTypeField> value_type(out_, field);
    value_type.add_int64(ValueTypeField::type, intern(type));
    value_type.add_int64(ValueTypeField::unit, intern(unit));
  }

  void add_sample(const Profile& profile, const Profile::Stack& stack, const PerMeasure<Tally>& tallies) {
    std::vector<std::uint64_t> ids(stack.rbegin(), stack.rend());
    for (std::uint64_t& id : ids) ++id;
    std::vector<std::int64_t> values;
    for (const WrittenColumn& column : written_columns) {
      const Tally& tally = tallies[column.measure];
      if (profile.has[column.measure]) values.push_back(column.is_count ? tally.count : tally.bytes.count());
    }
    protozero::pbf_builder<SampleField> sample(out_, ProfileField::sample);
    sample.add_packed_uint64(SampleField::location_id, ids.begin(), ids.end());
    sample.add_packed_int64(SampleField::value, values.begin(), values.end());
  }

  /// With a location of the same id, because some readers keep only one line of a location.
  void add_function(std::uint64_t id, const std::string& name) {
    {
      protozero::pbf_builder<LocationField> location(out_, ProfileField::location);
      location.add_uint64(LocationField::id, id);
      protozero::pbf_builder<LineField>(location, LocationField::line).add_uint64(LineField::function_id, id);
    }
    // No system name: pprof would take `<init>` in one for a C++ template's arguments, and drop it.
    protozero::pbf_builder<FunctionField> function(out_, ProfileField::function);
    function.add_uint64(FunctionField::id, id);
    function.add_int64(FunctionField::name, intern(name));
    function.add_int64(FunctionField::filename, intern(split_function(name).location));
  }

  std::string message_;
  protozero::pbf_builder<ProfileField> out_{message_};
  std::vector<std::string> strings_;
  std::unordered_map<std::string, std::int64_t> index_;
};

std::string gzipped(const std::string& data) {
  constexpr int gzip_window_bits = 15 + 16;
  z_stream stream{};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, gzip_window_bits, 8, Z_DEFAULT_STRATEGY) !=
      Z_OK)
    throw std::bad_alloc();
  std::string packed(deflateBound(&stream, data.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(data.data()));
  stream.avail_in = static_cast<uInt>(data.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  const int status = deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  if (status != Z_STREAM_END) throw std::runtime_error("zlib could not pack the profile");
  return packed;
}

}  // namespace
}  // namespace pprof

std::string write_pprof(const Profile& profile) {
  return pprof::gzipped(pprof::Encoder().encode(profile));
}

}  // namespace heapcast
