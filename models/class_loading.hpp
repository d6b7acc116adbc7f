#pragma once

#include <memory>
#include <vector>

#include "models/jvm/class_table.hpp"
#include "models/scenario.hpp"
#include "sim/workload.hpp"

namespace heapcast {

/// A loader's table, and when copies of it come and go.
struct ClassLoader {
  std::string name;
  std::vector<LoadedClass> classes;
  Duration start;
  std::optional<Duration> every;
  std::optional<Duration> lifetime;
  bool declared = false;  ///< by the scenario; the workload accounts for the metaspace of the others

  /// By this point of the program's own time.
  std::int64_t copies_loaded(Duration time) const;
  std::int64_t copies_dropped(Duration time) const { return lifetime ? copies_loaded(time - *lifetime) : 0; }
  std::int64_t copies_alive(Duration time) const { return copies_loaded(time) - copies_dropped(time); }
  /// Of one copy.
  Bytes metadata() const;
};

/// A fault in `Scenario::class_loaders`.
class LoaderError : public InputError {
 public:
  LoaderError(std::string key_path, const std::string& problem)
      : InputError(problem), path(std::move(key_path)) {}
  std::string path;  ///< such as "class_loaders.0.classes.2"
};

/// The boot loader, the workload's and those that the scenario declares. Throws LoaderError.
std::vector<ClassLoader> class_loaders_of(const Scenario& scenario);
/// Over the classes that are reachable at this point of the program's own time.
VtableStats vtable_stats(const Scenario& scenario, Duration time);

/// The same program, which also loads and drops the classes that the scenario declares.
std::unique_ptr<Workload> with_class_loading(std::unique_ptr<Workload> workload, const Scenario& scenario);

}  // namespace heapcast
