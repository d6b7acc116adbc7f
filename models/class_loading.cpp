#include "models/class_loading.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "models/workloads/kmeans_classes.hpp"

namespace heapcast {
namespace {

constexpr std::size_t most_declared_classes = 5000;
constexpr Bytes largest_loader = gib(64);
constexpr ByteRate fastest_loading{gib(1).real()};

void check_loader_size(const ClassLoader& loader, const std::string& path) {
  double size = 0;
  for (const LoadedClass& loaded : loader.classes)
    size += std::max(loaded.metadata, word_size * loaded.vtable_length).real() *
            static_cast<double>(loaded.count);
  if (size > largest_loader.real()) throw LoaderError(path, "its classes take more than the limit of 64g");
  if (loader.every && Bytes::rounded(size) / *loader.every > fastest_loading)
    throw LoaderError(path + ".every", "it loads faster than the limit of 1g/s");
}

/// Stands between a program and the JVM, to follow the program's own time.
class ClassLoadingWorkload final : public Workload, private Mutator {
 public:
  ClassLoadingWorkload(std::unique_ptr<Workload> program, const std::vector<ClassLoader>& loaders)
      : program_(std::move(program)) {
    for (const ClassLoader& loader : loaders) {
      if (loader.declared) streams_.push_back({loader, loader.metadata()});
    }
  }

  bool advance(Mutator& mutator) override {
    jvm_ = &mutator;
    const bool more = program_->advance(*this);
    for (Stream& stream : streams_) catch_up(stream);
    return more;
  }
  double progress() const override { return program_->progress(); }
  int threads() const override { return program_->threads(); }
  std::vector<SiteTotals> sites() const override { return program_->sites(); }
  std::optional<Referents> referents() const override { return program_->referents(); }

 private:
  struct Stream {
    ClassLoader loader;
    Bytes metadata;
    std::int64_t loaded = 0;
    std::int64_t dropped = 0;
  };

  void catch_up(Stream& stream) {
    const ClassLoader& loader = stream.loader;
    while (stream.loaded < loader.copies_loaded(time_)) {
      drop_until(stream, loader.start + loader.every.value_or(Duration()) * stream.loaded++);
      // In pieces, as classes come: each may cross the threshold that the one before raised.
      constexpr Bytes piece = kib(256);
      for (Bytes left = stream.metadata; left.positive(); left -= piece)
        jvm_->load_classes(std::min(left, piece));
    }
    drop_until(stream, time_);
  }

  void drop_until(Stream& stream, Duration time) {
    const std::int64_t copies = stream.loader.copies_dropped(time) - stream.dropped;
    if (copies <= 0) return;
    stream.dropped += copies;
    jvm_->drop_classes(stream.metadata * copies);
  }

  /// Work stops about when the next loader is due, so that a program that hardly allocates loads on time.
  Duration execute(const Work& work) override {
    Work part = work;
    for (const Stream& stream : streams_) {
      const ClassLoader& loader = stream.loader;
      if (stream.loaded > 0 && !loader.every) continue;
      const Duration due = loader.start + loader.every.value_or(Duration()) * stream.loaded;
      part.time = std::min(part.time, std::max(due - time_, milliseconds(1)));
    }
    const Duration done = jvm_->execute(part);
    time_ += done;
    return done;
  }
  Budget budget() const override { return jvm_->budget(); }
  Fates& fates() override { return jvm_->fates(); }
  void allocate(const Batch& batch) override { jvm_->allocate(batch); }
  void allocate(const LargeObject& object) override { jvm_->allocate(object); }
  void inherit(const Batch& batch, Bytes committed) override { jvm_->inherit(batch, committed); }
  void dirty_cards(double cards) override { jvm_->dirty_cards(cards); }
  void load_classes(Bytes metaspace) override { jvm_->load_classes(metaspace); }
  void drop_classes(Bytes metaspace) override { jvm_->drop_classes(metaspace); }
  void request_collection(std::string_view cause) override { jvm_->request_collection(cause); }

  std::unique_ptr<Workload> program_;
  std::vector<Stream> streams_;
  Mutator* jvm_ = nullptr;
  Duration time_;
};

}  // namespace

std::int64_t ClassLoader::copies_loaded(Duration time) const {
  if (time < start) return 0;
  return every ? 1 + (time - start).count() / every->count() : 1;
}

Bytes ClassLoader::metadata() const {
  Bytes sum;
  for (const LoadedClass& loaded : classes) sum += loaded.metadata * loaded.count;
  return sum;
}

std::vector<ClassLoader> class_loaders_of(const Scenario& scenario) {
  ClassTable table(scenario.jvm.jdk);
  std::vector<ClassLoader> loaders{{"boot", table.core_classes()}};
  if (std::holds_alternative<KMeansSpec>(scenario.workload)) {
    for (LoadedClass& loaded : table.define(kmeans::library_classes()))
      loaders[0].classes.push_back(std::move(loaded));
    loaders.push_back({"app", table.define(kmeans::own_classes())});
  }
  std::size_t declared = 0;
  for (std::size_t i = 0; i < scenario.class_loaders.size(); ++i) {
    const LoaderSpec& spec = scenario.class_loaders[i];
    const std::string path = fmt::format("class_loaders.{}", i);
    declared += std::max<std::size_t>(spec.classes.size(), 1);
    if (declared > most_declared_classes)
      throw LoaderError(path,
                        fmt::format("at most {} classes may be listed; use `count`", most_declared_classes));
    try {
      loaders.push_back({spec.name, table.define(spec.classes), spec.start, spec.every, spec.lifetime, true});
    } catch (const ClassError& error) {
      throw LoaderError(fmt::format("{}.classes.{}", path, error.index), error.what());
    }
    check_loader_size(loaders.back(), path);
  }
  return loaders;
}

VtableStats vtable_stats(const Scenario& scenario, Duration time) {
  VtableStats stats;
  for (const ClassLoader& loader : class_loaders_of(scenario)) {
    for (const LoadedClass& loaded : loader.classes)
      stats.add(loaded, loader.copies_alive(time), scenario.jvm.jdk);
  }
  return stats;
}

std::unique_ptr<Workload> with_class_loading(std::unique_ptr<Workload> workload, const Scenario& scenario) {
  if (scenario.class_loaders.empty()) return workload;
  return std::make_unique<ClassLoadingWorkload>(std::move(workload), class_loaders_of(scenario));
}

}  // namespace heapcast
