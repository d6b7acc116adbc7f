#include "models/workloads/kmeans.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "models/workloads/fork_join_pool.hpp"
#include "models/workloads/kmeans_sites.hpp"
#include "models/workloads/kmeans_tasks.hpp"

namespace heapcast {
namespace kmeans {
namespace {

// Fitted to the benchmark's logs.
constexpr Duration boot_time = milliseconds(60);
constexpr double ns_per_coordinate_made = 44;
constexpr Bytes stream_objects_per_point{208};
constexpr Bytes program_classes = mib(0.6);
// It lies in the oldest eden region, from whose survivors G1 sizes its second eden.
constexpr Bytes boot_garbage = mib(0.55);
// Code runs this much slower at first, and the excess fades with the work done.
constexpr double warm_up_slowness = 3;
constexpr Duration warm_up_work = milliseconds(60);
constexpr double iteration_noise = 0.05;

constexpr std::int64_t fewest_points_per_step = 64;

class KMeans final : public Workload {
 public:
  KMeans(const KMeansSpec& spec, const ObjectLayout& layout, int threads, std::uint64_t seed)
      : spec_(spec),
        layout_(layout),
        threads_(threads),
        tasks_(spec, layout),
        pool_(threads, Random(seed, "steals")),
        noise_(seed, "iterations"),
        per_point_{{{point_array, layout.reference_array(spec.dimensions)},
                    {point_coordinate, layout.instance(Bytes(8), 0), spec.dimensions},
                    {point_stream, stream_objects_per_point / 4, 4}}},
        work_left_(boot_time / spec.speed) {}

  bool advance(Mutator& mutator) override {
    if (points_made_ < spec_.points) {
      make_points(mutator);
    } else if (!pool_.idle()) {
      pool_.advance(mutator);
    } else if (iterations_begun_ < iterations()) {
      begin_iteration(mutator);
    } else {
      return false;
    }
    return true;
  }

  double progress() const override {
    return static_cast<double>(iterations_begun_) / static_cast<double>(iterations() + 1);
  }
  int threads() const override { return iterations_begun_ > 0 ? threads_ + 1 : 1; }

  std::vector<SiteTotals> sites() const override {
    std::vector<SiteTotals> totals = empty_sites();
    for (const Objects& objects : per_point_) count_allocation(objects, points_made_, totals);
    if (data_) count_allocation({point_stream, boot_garbage}, 1, totals);
    for (const Bytes size : list_arrays_) count_allocation({point_list_array, size}, 1, totals);
    count_allocations(tasks_.shapes(), totals);
    return totals;
  }

  std::optional<Referents> referents() const override {
    if (!data_) return std::nullopt;
    return Referents{*data_, (per_point_[0].bytes() + per_point_[1].bytes()) * points_made_};
  }

 private:
  std::int64_t iterations() const { return std::int64_t{spec_.iterations} * spec_.loops; }

  void make_points(Mutator& mutator) {
    if (!data_) {
      data_ = mutator.fates().add({});
      mutator.load_classes(program_classes);
      mutator.allocate(Batch{boot_garbage});
    }
    work_left_ -= mutator.execute({work_left_});
    if (work_left_.positive()) return;

    std::array<Cohort, 2> kept;
    for (std::size_t i = 0; i < kept.size(); ++i) {
      const Objects& objects = per_point_[i];
      kept[i] = {
          *data_, {}, objects.bytes() * points_due_, static_cast<float>(objects.size.real()), objects.site};
    }
    const Bytes each = per_point_[0].bytes() + per_point_[1].bytes() + per_point_[2].bytes();
    mutator.allocate(Batch{each * points_due_, kept});
    points_made_ += points_due_;
    if (points_made_ == spec_.points) return;
    if (points_made_ == list_capacity_) grow_list(mutator);

    const std::int64_t fitting = std::max(floor_div(mutator.budget().bytes, each), fewest_points_per_step);
    points_due_ = std::min({fitting, list_capacity_ - points_made_, spec_.points - points_made_});
    work_left_ = nanoseconds(static_cast<double>(points_due_) * spec_.dimensions * ns_per_coordinate_made /
                             spec_.speed);
  }

  void grow_list(Mutator& mutator) {
    list_capacity_ = grown_capacity(list_capacity_, list_capacity_ + 1);
    const Bytes size = layout_.reference_array(list_capacity_);
    const FateId array = mutator.fates().acquire_handle();
    mutator.allocate(LargeObject{size, array, 0, point_list_array, Shape::reference_array});
    list_arrays_.push_back(size);
    if (list_array_) mutator.fates().release(*list_array_);
    list_array_ = array;
  }

  void begin_iteration(Mutator& mutator) {
    TaskShape& root = tasks_.iteration();
    const double length = root.subtree.work / warm_up_work;
    const double cold =
        std::exp(-length * static_cast<double>(iterations_begun_)) * -std::expm1(-length) / length;
    const double slowness =
        (1 + warm_up_slowness * cold) * noise_.at(iterations_begun_).factor(iteration_noise);
    ++iterations_begun_;
    pool_.submit(root, slowness / spec_.speed, mutator);
  }

  KMeansSpec spec_;
  ObjectLayout layout_;
  int threads_;
  Tasks tasks_;
  ForkJoinPool pool_;
  Random noise_;
  std::array<Objects, 3> per_point_;  ///< the first two stay for ever
  std::optional<FateId> data_;
  std::optional<FateId> list_array_;
  std::vector<Bytes> list_arrays_;
  std::int64_t list_capacity_ = 0;
  std::int64_t points_made_ = 0;
  std::int64_t points_due_ = 0;  ///< allocated when `work_left_` is done
  Duration work_left_;
  std::int64_t iterations_begun_ = 0;
};

}  // namespace
}  // namespace kmeans

std::unique_ptr<Workload> make_kmeans(const KMeansSpec& spec, const ObjectLayout& layout, int cpus,
                                      std::uint64_t seed) {
  return std::make_unique<kmeans::KMeans>(spec, layout, spec.threads > 0 ? spec.threads : cpus, seed);
}

}  // namespace heapcast
