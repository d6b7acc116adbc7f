#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <map>

#include "tools/dev/fuzz/targets.hpp"

namespace heapcast::fuzz {

std::string file_holding(const std::string& content) {
  static const int descriptor = memfd_create("input", 0);
  const bool written = ftruncate(descriptor, 0) == 0 &&
                       pwrite(descriptor, content.data(), content.size(), 0) == std::ssize(content);
  require(written, "the input can be put in a file");
  return "/proc/self/fd/" + std::to_string(descriptor);
}

namespace {

auto chosen_target() {
  const std::map<std::string, void (*)(const std::string&)> targets{
      {"gc_log", try_gc_log}, {"region_log", try_region_log}, {"scenario", try_scenario},
      {"flags", try_flags},   {"recording", try_recording},   {"profile", try_profile}};
  const char* name = std::getenv("HEAPCAST_FUZZ_TARGET");
  require(name != nullptr && targets.contains(name), "HEAPCAST_FUZZ_TARGET names a target");
  return targets.at(name);
}

}  // namespace
}  // namespace heapcast::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const auto target = heapcast::fuzz::chosen_target();
  heapcast::fuzz::accepts([&] { target({data, data + size}); });
  return 0;
}
