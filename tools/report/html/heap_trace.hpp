#pragma once

#include "sim/observer.hpp"
#include "tools/report/html/thinner.hpp"

namespace heapcast::html {

struct GenerationSizes {
  Bytes eden;
  Bytes survivor;
  Bytes old;
  Bytes humongous;

  bool operator==(const GenerationSizes&) const = default;
};

/// The sizes of the heap over a run, real or simulated, in bounded memory. Thinning keeps peaks and troughs.
class HeapTrace : public Observer {
 public:
  Interests interests() const override { return {.heap = true}; }
  void on_start(const RunStart& start) override;
  void on_pause(const PauseRecord& pause) override;
  void on_phase(const PhaseRecord& phase) override;
  void on_heap(const HeapSnapshot& snapshot) override;
  void on_end(const RunEnd& end) override;

  const Thinner<Bytes>& used() const { return used_; }
  /// Only where it changes, as is the threshold.
  const Thinner<Bytes>& committed() const { return committed_; }
  const Thinner<Bytes>& marking_threshold() const { return marking_threshold_; }
  /// What is truly reachable, which only a simulation knows.
  const Thinner<Bytes>& live() const { return live_; }
  const Thinner<GenerationSizes>& generations() const { return generations_; }

 private:
  void sample_generations(const HeapSnapshot& snapshot);
  void note_usage(Duration start, Duration end, const HeapUsage& usage);
  void note_generations(Duration time, const GenerationSizes& sizes);

  Bytes region_size_;
  Duration next_sample_;
  Thinner<Bytes> used_{12000};
  Thinner<Bytes> committed_{1000};
  Thinner<Bytes> marking_threshold_{1000};
  Thinner<Bytes> live_{400};
  Thinner<GenerationSizes> generations_{8000};
};

}  // namespace heapcast::html
