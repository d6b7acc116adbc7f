#include "tools/formats/scenario/service_slots.hpp"

#include <fmt/core.h>

#include <cmath>

#include "tools/formats/scenario/limits.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

constexpr double least_cpu_quota = 0.01;  // Linux grants no less than a millisecond in a period
constexpr double millicpus = 1000;

double parse_frequency(std::string_view text) {
  const std::size_t slash = text.find('/');
  try {
    if (slash == std::string_view::npos) return parse_number(text);
    return parse_number(text.substr(0, slash)) /
           to_seconds(parse_duration("1 " + std::string(trim(text.substr(slash + 1)))));
  } catch (const InputError&) {
    throw InputError(quote(text) + " is not a frequency; write it like 6000/s or 30/min");
  }
}

class FrequencySlot : public Slot {
 public:
  FrequencySlot(Frequency& value, const KeyRange& range) : value_(value), range_(range) {}

  void read(const YamlNode& node) override {
    expect_kind(node, YamlNode::Kind::scalar);
    const double per_second = parse_frequency(node.text);
    if (per_second < range_.min || per_second > range_.max) {
      throw InputError(fmt::format("{} is out of range; it must be {}", quote(node.text),
                                   range_text(KeyType::frequency, range_)));
    }
    value_ = {per_second};
  }
  YamlNode write() const override {
    return {.kind = YamlNode::Kind::scalar, .text = format_number(value_.per_second) + "/s"};
  }
  KeyInfo describe() const override { return {KeyType::frequency, range_}; }

 private:
  Frequency& value_;
  KeyRange range_;
};

class CpusSlot : public Slot {
 public:
  explicit CpusSlot(JvmLaunch& launch) : launch_(launch) {}

  void read(const YamlNode& node) override {
    expect_kind(node, YamlNode::Kind::scalar);
    set_cpus(launch_, node.text);
  }
  YamlNode write() const override {
    return {.kind = YamlNode::Kind::scalar,
            .text = launch_.cpu_quota ? fmt::format("{:.0f}m", *launch_.cpu_quota * millicpus)
                                      : std::to_string(launch_.cpus)};
  }
  KeyInfo describe() const override { return {KeyType::cpus, {least_cpu_quota, most_cpus_taken}}; }

 private:
  JvmLaunch& launch_;
};

double parse_cpus(std::string_view text) {
  try {
    return text.ends_with('m') ? parse_number(text.substr(0, text.size() - 1)) / millicpus
                               : parse_number(text);
  } catch (const InputError&) {
    throw InputError(quote(text) + " is not a number of CPUs; write 4, or a quota like 0.5 or 1500m");
  }
}

}  // namespace

SlotPtr make_slot(Frequency& value, const KeyRange& range) {
  return std::make_unique<FrequencySlot>(value, range);
}

SlotPtr cpus_slot(JvmLaunch& launch) {
  return std::make_unique<CpusSlot>(launch);
}

void set_cpus(JvmLaunch& launch, std::string_view text) {
  text = trim(text);
  const double cpus = std::round(parse_cpus(text) * millicpus) / millicpus;
  if (cpus < least_cpu_quota || cpus > most_cpus_taken) {
    throw InputError(fmt::format("{} is out of range; it must be from 1 to {}, or a quota of at least 10m",
                                 quote(text), most_cpus_taken));
  }
  launch.cpus = static_cast<int>(std::ceil(cpus));
  launch.cpu_quota = text.ends_with('m') || cpus != launch.cpus ? std::optional(cpus) : std::nullopt;
}

std::string cpus_in_words(const JvmLaunch& launch) {
  if (!launch.cpu_quota) return counted(launch.cpus, "CPU");
  return fmt::format("a quota of {} CPU{}", *launch.cpu_quota, *launch.cpu_quota == 1 ? "" : "s");
}

}  // namespace heapcast
