#pragma once

#include <cstdint>
#include <string_view>

// The causes of collections, in HotSpot's words.
namespace heapcast::cause {

constexpr std::string_view evacuation = "G1 Evacuation Pause";
constexpr std::string_view humongous = "G1 Humongous Allocation";
constexpr std::string_view preventive = "G1 Preventive Collection";
constexpr std::string_view compaction = "G1 Compaction Pause";
constexpr std::string_view periodic = "G1 Periodic Collection";
constexpr std::string_view allocation_failure = "Allocation Failure";
constexpr std::string_view ergonomics = "Ergonomics";
constexpr std::string_view metadata = "Metadata GC Threshold";
constexpr std::string_view metadata_last_resort = "Metadata GC Clear Soft References";
constexpr std::string_view system_gc = "System.gc()";
constexpr std::string_view gc_locker = "GCLocker Initiated GC";

/// What a collection that is asked for from outside the collector amounts to.
enum class Request : std::uint8_t {
  by_user,  ///< full or concurrent, as `ExplicitGCInvokesConcurrent` says
  young,
  concurrent,
  full,
};

constexpr Request request_for(std::string_view cause) {
  if (cause == system_gc || cause == "Diagnostic Command") return Request::by_user;
  if (cause == gc_locker || cause == "WhiteBox Initiated Young GC") return Request::young;
  if (cause.starts_with("CodeCache GC") || cause == metadata || cause == periodic) return Request::concurrent;
  return Request::full;
}

}  // namespace heapcast::cause
