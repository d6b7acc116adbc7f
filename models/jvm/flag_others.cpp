#include "models/jvm/flag_others.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_table.hpp"
#include "sim/core/spelling.hpp"

namespace heapcast {
namespace other_flag_rows {

using Effect = OtherFlag::Effect;

// The first group that matches decides, and the collectors' own come before these.
constexpr auto groups = std::to_array<OtherFlagGroup>({
    // Gone with JDK 8's logging, the permanent generation and CMS.
    {{Effect::none, 9},
     "PrintGCDateStamps PrintGCTimeStamps PrintGCCause PrintGCID PrintGCTaskTimeStamps "
     "PrintGCApplicationStoppedTime "
     "PrintGCApplicationConcurrentTime PrintTenuringDistribution PrintHeapAtGC PrintAdaptiveSizePolicy "
     "PrintReferenceGC PrintPromotionFailure PrintTLAB PrintPLAB PrintFLSStatistics UseGCLogFileRotation "
     "NumberOfGCLogFiles GCLogFileSize"},
    {{Effect::none, 11},
     "UseParNewGC ExplicitGCInvokesConcurrentAndUnloadsClasses UseCGroupMemoryLimitForHeap"},
    {{Effect::none, 17}, "PermSize MaxPermSize UseParallelOldGC AggressiveOpts"},
    {{Effect::none, 21}, "UseBiasedLocking BiasedLocking*"},
    {{Effect::unmodelled},
     "UseStringDeduplication StringDeduplication* UseLargePages* LargePage* UseTransparentHugePages "
     "UseHugeTLBFS "
     "UseSHM UseNUMA* NUMA* ParallelRefProc* ReferencesPerThread SoftRefLRUPolicyMSPerMB GCCardSizeInBytes "
     "GCDrainStackTargetSize ParGCArrayScanChunk MarkStackSize* "
     "AllocateHeapAt ErgoHeapSizeLimit HeapBaseMinAddress OldSize CompressedClassSpaceSize "
     "MetaspaceReclaimPolicy "
     "MaxDirectMemorySize ZeroTLAB CompactStrings "
     "HeapDumpBeforeFullGC HeapDumpAfterFullGC VerifyBeforeGC VerifyAfterGC VerifyDuringGC"},
    // Read only by other collectors.
    {{Effect::none}, "UseCondCardMark"},
    // Diagnostics, the compilers and the runtime.
    {{Effect::none},
     "Print* Trace* Log* Display* Show* Debug* HeapDump* *OnOutOfMemoryError OnError ErrorFile* "
     "*CoredumpOnCrash "
     "Perf* UsePerfData *FlightRecord* NativeMemoryTracking *Attach* "
     "EnableDynamicAgentLoading OmitStackTraceInFastThrow MaxJavaStackTraceDepth PreserveFramePointer Tier* "
     "CI* "
     "*Compil* *Inlin* *CodeCache* *CodeHeap* *JVMCI* *NodeLimit* *Loop* *Intrinsic* *Vector* *Safepoint* "
     "DoEscapeAnalysis Eliminate* Optimize* AutoBoxCacheMax AllocatePrefetch* UseAVX UseSSE* UseAES UseFMA "
     "UseSuperWord UseFast* TypeProfile* Shared* ArchiveClassesAtExit AutoCreateSharedArchive AOT* *Thread* "
     "StringTableSize UseContainerSupport *Contended* TrimNativeHeapInterval AlwaysPreTouchStacks "
     "PreTouchParallelChunkSize MaxFDLimit"},
});

bool matches(std::string_view pattern, std::string_view name) {
  const bool open_start = pattern.starts_with('*');
  const bool open_end = pattern.ends_with('*');
  const auto text =
      pattern.substr(open_start ? 1 : 0, pattern.size() - (open_start ? 1 : 0) - (open_end ? 1 : 0));
  if (open_start) return open_end ? name.find(text) != std::string_view::npos : name.ends_with(text);
  return open_end ? name.starts_with(text) : name == text;
}

using Pattern = std::pair<std::string_view, OtherFlag>;

const std::vector<Pattern>& patterns() {
  static const auto all = [] {
    std::vector<OtherFlagGroup> in_order;
    for (const CollectorModel* model : all_collectors())
      in_order.insert(in_order.end(), model->flags.unmodelled.begin(), model->flags.unmodelled.end());
    in_order.insert(in_order.end(), groups.begin(), groups.end());
    std::vector<Pattern> split;
    for (const auto& [flag, text] : in_order) {
      for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.find(' ', start), text.size());
        split.emplace_back(text.substr(start, end - start), flag);
      }
    }
    return split;
  }();
  return all;
}

}  // namespace other_flag_rows

OtherFlag other_flag(std::string_view name) {
  for (const auto& [pattern, flag] : other_flag_rows::patterns()) {
    if (!other_flag_rows::matches(pattern, name)) continue;
    // A wide pattern must not hide a slip such as ParallelGCThread.
    const bool wide =
        pattern == "*Thread*" ||
        std::ranges::any_of(all_collectors(), [&pattern = pattern](const CollectorModel* model) {
          return pattern == std::string(model->title) + "*";
        });
    return wide && misspelt_gc_flag(name) ? OtherFlag{} : flag;
  }
  return {};
}

std::string_view other_collector(std::string_view flag_name) {
  const CollectorModel* model = collector_selected_by(flag_name);
  return model != nullptr && model->only_replayed ? model->title : "";
}

std::optional<std::string> misspelt_gc_flag(std::string_view name) {
  static const auto names = [] {
    auto all = flag_names();
    all.insert(all.end(),
               {"UnlockExperimentalVMOptions", "UnlockDiagnosticVMOptions", "UseStringDeduplication"});
    return all;
  }();
  // Real flags come as close as three letters to a modelled one.
  constexpr std::size_t slip = 2;
  if (name.size() > 60) return std::nullopt;  // longer than any of them
  auto nearest = nearest_name(name, names);
  return nearest && edit_distance(name, *nearest) <= slip ? nearest : std::nullopt;
}

}  // namespace heapcast
