#include "tools/formats/jfr/chunk.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

#include "tools/formats/jfr/limits.hpp"

namespace heapcast::jfr {
namespace {

constexpr std::int64_t metadata_type = 0;
constexpr std::int64_t checkpoint_type = 1;

struct RawEvent {
  std::int64_t type;
  Cursor body;
  std::size_t end;
};

/// Empty if the bytes end before the event does.
std::optional<RawEvent> event_at(std::string_view bytes, std::size_t position) {
  const std::string_view start = bytes.substr(position, 9);
  if (start.size() < 9 && std::ranges::all_of(start, [](unsigned char c) { return c >= 0x80; }))
    return std::nullopt;
  Cursor in(bytes, position);
  const auto size = static_cast<std::uint64_t>(in.number());
  if (size > bytes.size() - position) return std::nullopt;
  Cursor body(bytes.substr(0, position + size), in.position());
  const std::int64_t type = body.number();
  return RawEvent{type, body, position + size};
}

Duration within_limits(double ns) {
  return std::clamp(nanoseconds(ns), Duration(), longest_time);
}

}  // namespace

ChunkHeader read_chunk_header(std::string_view bytes) {
  if (!bytes.starts_with(magic)) throw Damage(0, "no chunk of a recording begins here");
  if (bytes.size() < ChunkHeader::length) throw Damage(bytes.size(), "it ends within the header of a chunk");
  Cursor in(bytes, magic.size());
  const std::uint64_t major = in.big_endian(2);
  const std::uint64_t minor = in.big_endian(2);
  if (major != 2) in.fail(fmt::format("its format is {}.{}, and only 2.x is read", major, minor).c_str());
  const auto next = [&] { return static_cast<std::int64_t>(in.big_endian(8)); };
  const std::int64_t size = next();
  if (size < std::int64_t{ChunkHeader::length}) in.fail("the JVM has not yet written the size of a chunk");
  if (size > largest_chunk.count()) in.fail("a chunk is larger than the limit of 1 GiB");
  // Where the last constants and metadata lie. They are searched for, because a file may end before them.
  next();
  next();
  ChunkHeader header{.size = static_cast<std::size_t>(size),
                     .wall_start = std::clamp(Duration(next()), Duration(), Duration::unlimited()),
                     .duration = std::clamp(Duration(next()), Duration(), longest_time),
                     .start_ticks = next(),
                     .ticks_per_second = next(),
                     .finished = in.byte() == 0};
  if (header.ticks_per_second <= 0) in.fail("the clock of a chunk has no frequency");
  return header;
}

Chunk::Chunk(std::string_view bytes)
    : bytes_(bytes), header_(read_chunk_header(bytes)), steps_left_(bytes.size() * most_steps_per_byte) {
  bytes_ = bytes_.substr(0, header_.size);
  std::optional<Cursor> metadata;
  std::vector<Cursor> checkpoints;
  std::size_t position = ChunkHeader::length;
  while (const std::optional<RawEvent> event = event_at(bytes_, position)) {
    if (event->type == metadata_type) metadata = event->body;  // each takes in those before it
    if (event->type == checkpoint_type) checkpoints.push_back(event->body);
    if (checkpoints.size() > most_constants) event->body.fail("a chunk has more pools than the limit");
    position = event->end;
  }
  if (position < bytes_.size() && !cut_short()) throw Damage(position, "an event runs past its chunk");
  if (!metadata && !cut_short()) throw Damage(position, "a chunk has no metadata");
  bytes_ = bytes_.substr(0, metadata ? position : ChunkHeader::length);
  if (!metadata) return;
  types_ = read_types(*metadata);
  for (const Cursor& checkpoint : checkpoints) read_pools(checkpoint);
  std::sort(constants_.begin(), constants_.end());
}

void Chunk::read_pools(Cursor in) {
  for (int skipped = 0; skipped < 3; ++skipped) in.number();  // its time, duration and link
  in.byte();
  for (std::size_t pools = in.count(); pools > 0; --pools) {
    const auto type = types_.find(in.number());
    if (type == types_.end() && cut_short()) return;  // its metadata was to follow
    if (type == types_.end()) in.fail("constants are of a type that the metadata lacks");
    for (std::size_t left = in.count(); left > 0; --left) {
      if (constants_.size() >= most_constants)
        in.fail("a chunk has more constants than the limit of 20 million");
      const std::int64_t key = in.number();
      constants_.push_back({type->first, key, in.position()});
      skip(type->second, in, 0);
    }
  }
}

void Chunk::read_events(const Listeners& listeners, std::size_t from) const {
  using Wanted = std::pair<const Type*, const Listeners::mapped_type*>;
  std::multimap<std::int64_t, Wanted> wanted;
  for (const auto& [id, type] : types_) {
    const auto [first, last] = listeners.equal_range(type.name);
    for (auto each = first; each != last && id > checkpoint_type; ++each)
      wanted.emplace(id, Wanted{&type, &each->second});
  }
  std::size_t position = std::clamp(from, ChunkHeader::length, size());
  while (const std::optional<RawEvent> event = event_at(bytes_, position)) {
    const auto [first, last] = wanted.equal_range(event->type);
    for (auto each = first; each != last; ++each)
      (*each->second.second)(Value(*this, *each->second.first, event->body.position(), event->end));
    position = event->end;
  }
}

Duration Chunk::time_of(std::int64_t ticks) const {
  return within_limits(static_cast<double>(ticks) * 1e9 / static_cast<double>(header_.ticks_per_second));
}

Value Chunk::constant(const Type& type, std::int64_t key) const {
  const auto found = std::lower_bound(constants_.begin(), constants_.end(), Constant{type.id, key, 0});
  if (found == constants_.end() || found->type != type.id || found->key != key) return {};
  return {*this, type, found->position, size()};
}

void Chunk::spend(std::size_t steps, const Cursor& in) const {
  if (steps > steps_left_) in.fail("reading takes more than the limit of 64 steps for each byte");
  steps_left_ -= steps;
}

void Chunk::skip(const Type& type, Cursor& in, int depth) const {
  if (depth > deepest_nesting) in.fail("values are nested deeper than the limit of 32");
  spend(1, in);
  switch (type.kind) {
    case Kind::record:
      for (const Field& field : type.fields) skip(field, in, depth + 1);
      return;
    case Kind::string:
      return spend(in.string().bytes.size(), in);
    case Kind::boolean:
    case Kind::int8:
      in.byte();
      return;
    case Kind::float32:
    case Kind::float64:
      in.big_endian(type.kind == Kind::float32 ? 4 : 8);
      return;
    default:
      in.number();
  }
}

void Chunk::skip(const Field& field, Cursor& in, int depth) const {
  spend(1, in);
  for (std::size_t left = field.is_array ? in.count() : 1; left > 0; --left) skip_one(field, in, depth);
}

void Chunk::skip_one(const Field& field, Cursor& in, int depth) const {
  if (!field.is_constant) return skip(*field.type, in, depth);
  spend(1, in);
  in.number();
}

Cursor Value::cursor() const {
  return {chunk_->bytes_.substr(0, end_), position_};
}

Value Value::one_of(const Field& field, Cursor in) const {
  Value value = field.is_constant ? chunk_->constant(*field.type, in.number())
                                  : Value(*chunk_, *field.type, in.position(), end_);
  value.field_ = &field;
  return value;
}

Value Value::operator[](std::string_view name) const {
  if (!present() || is_array_) return {};
  Cursor in = cursor();
  for (const Field& field : type_->fields) {
    if (field.name != name) {
      chunk_->skip(field, in, 0);
      continue;
    }
    if (!field.is_array) return one_of(field, in);
    Value array(*chunk_, *field.type, in.position(), end_);
    array.field_ = &field;
    array.is_array_ = true;
    return array;
  }
  return {};
}

std::vector<Value> Value::items() const {
  constexpr std::size_t longest_array = 1'000'000;
  std::vector<Value> items;
  if (!is_array_) return items;
  Cursor in = cursor();
  const std::size_t count = in.count();
  if (count > longest_array) in.fail("an array is longer than the limit of a million");
  while (items.size() < count) {
    items.push_back(one_of(*field_, in));
    chunk_->skip_one(*field_, in, 0);
  }
  return items;
}

std::int64_t Value::integer() const {
  if (!present() || is_array_) return 0;
  Cursor in = cursor();
  const auto narrowed = [&](std::int64_t value, unsigned bits) {
    const std::int64_t range = std::int64_t{1} << bits;
    value &= range - 1;
    return value >= range / 2 && !(field_ != nullptr && field_->is_unsigned) ? value - range : value;
  };
  switch (type_->kind) {
    case Kind::boolean:
    case Kind::int8:
      return narrowed(in.byte(), 8);
    case Kind::int16:
      return narrowed(in.number(), 16);
    case Kind::int32:
      return narrowed(in.number(), 32);
    case Kind::int64:
      return in.number();
    default:
      return 0;
  }
}

double Value::real() const {
  if (!present() || is_array_) return 0;
  const double value = type_->kind == Kind::float32
                           ? std::bit_cast<float>(static_cast<std::uint32_t>(cursor().big_endian(4)))
                       : type_->kind == Kind::float64 ? std::bit_cast<double>(cursor().big_endian(8))
                                                      : static_cast<double>(integer());
  return std::isfinite(value) ? value : 0;
}

std::string Value::text() const {
  Value value = *this;
  for (int depth = 0; depth < deepest_nesting && value.present() && !value.is_array_; ++depth) {
    Cursor in = value.cursor();
    const Type& type = value.type();
    if (type.kind != Kind::string) {
      value = type.fields.size() == 1 ? value[type.fields.front().name] : Value();
      continue;
    }
    const StoredString stored = in.string();
    chunk_->spend(stored.bytes.size(), in);
    if (stored.form != StoredString::Form::constant) return stored.to_utf8();
    value = chunk_->constant(type, stored.key);
  }
  return {};
}

Bytes Value::bytes() const {
  return std::clamp(Bytes(integer()), Bytes(), largest_amount);
}

Duration Value::span() const {
  if (!present() || field_ == nullptr) return {};
  if (field_->nanoseconds_each == 0) return time();
  return within_limits(real() * static_cast<double>(field_->nanoseconds_each));
}

Duration Value::time() const {
  return present() ? chunk_->time_of(integer()) : Duration();
}

}  // namespace heapcast::jfr
