#include "models/workloads/statistical.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <utility>

#include "models/jvm/causes.hpp"
#include "models/workloads/population_clock.hpp"
#include "models/workloads/rate_schedule.hpp"

namespace heapcast {
namespace {

// Taken when the collector has no room left, to make it act.
constexpr Bytes shortest_step = kib(16);
// Classes load in steps of at most this, so that a metadata collection comes at the right time.
constexpr Bytes metaspace_step = kib(256);
// Arrays this many times smaller than a humongous one pack into regions as small objects do.
constexpr int small_array_divisor = 4;

/// A population in a running program.
struct Stream {
  const Population& population;
  PopulationClock clock;
  Random sizes;
  FateId fate;
  double share = 0;
  bool one_by_one = false;  ///< large arrays
  bool clumped = false;     ///< in this phase
  Bytes next_size;
  double owed =
      0;  ///< bytes towards the next array or clump, or the fraction of a byte that a batch left over
  double objects = 0;
  Bytes allocated;

  Bytes smallest() const { return population.size.value_or(Bytes()); }
  Bytes largest() const { return population.max_size.value_or(smallest()); }
  Bytes mean_size() const { return (smallest() + largest()) / 2; }
  void draw_size() {
    const Bytes drawn = clumped ? std::max(*population.clump * (0.5 + sizes.uniform()), mean_size())
                                : smallest() + (largest() - smallest()) * sizes.uniform();
    next_size = align_up(drawn, word_size);
  }
};

struct Clump {
  Bytes after;  ///< so many bytes of its step that are in no clump
  Cohort cohort;
};

std::vector<std::string> frames_of(const Population& population) {
  std::vector<std::string> frames;
  std::istringstream site(population.site.empty() ? population.name : population.site);
  for (std::string frame; std::getline(site, frame, ';');) frames.push_back(frame);
  return frames;
}

class Statistical final : public Workload {
 public:
  Statistical(StatisticalSpec spec, std::uint64_t seed)
      : spec_(std::move(spec)), seed_(seed), schedule_(spec_.noise, seed) {
    for (const WorkloadPhase& each : spec_.phases) {
      length_ += each.duration * spec_.repeat;
      most_threads_ = std::max(most_threads_, each.threads.value_or(spec_.threads));
    }
    length_ = spec_.length.value_or(length_);
  }

  bool advance(Mutator& mutator) override {
    if (phases_begun_ == 0) begin_program(mutator);
    if (time_ < std::min(phase_end_, length_)) {
      step(mutator);
      return true;
    }
    if (spec_.length && time_ >= length_) return false;
    if (program_phase_ != nullptr && !program_phase_->then_collect.empty()) ask_for_collection(mutator);
    const std::int64_t phases = std::ssize(spec_.phases);
    if (!spec_.length && phases_begun_ == phases * spec_.repeat) return false;
    const std::int64_t first = spec_.length && phases_begun_ >= phases ? spec_.repeat_from : 0;
    begin_phase(spec_.phases[first + (phases_begun_++ - first) % (phases - first)]);
    return true;
  }

  double progress() const override { return time_ / length_; }
  int threads() const override {
    return std::max(spec_.java_threads, static_cast<int>(std::ceil(most_threads_)));
  }

  std::vector<SiteTotals> sites() const override {
    std::vector<SiteTotals> totals;
    const auto add = [&](std::vector<std::string> frames, Bytes bytes, double objects) {
      totals.push_back({.frames = std::move(frames)});
      if (bytes.positive())
        totals.back().allocated = {{bytes, std::max<std::int64_t>(1, std::llround(objects))}};
    };
    for (const Stream& stream : streams_) add(frames_of(stream.population), stream.allocated, stream.objects);
    add({"short-lived"}, short_lived_, short_lived_ / spec_.object_size);
    return totals;
  }

 private:
  void begin_program(Mutator& mutator) {
    largest_ordinary_ = mutator.budget().largest_ordinary;
    for (const Population& population : spec_.populations) {
      const PopulationClock clock(population, spec_.live, spec_.load);
      Stream& stream = streams_.emplace_back(
          Stream{population, clock, Random(seed_, population.name), mutator.fates().add(clock.curve())});
      stream.one_by_one = stream.largest() > largest_ordinary_ / small_array_divisor;
      stream.draw_size();
      if (population.old_referrers) mutator.fates().give_old_referrers(stream.fate);
    }
    for (const Stream& stream : streams_) {
      const auto holds_it = [&](const Stream& holder) {
        return holder.population.name == stream.population.held_by && holder.mean_size() > largest_ordinary_;
      };
      if (std::ranges::any_of(streams_, holds_it)) mutator.fates().give_old_holders(stream.fate);
    }
    mutator.load_classes(spec_.metaspace);
    inherit(mutator);
  }

  void inherit(Mutator& mutator) {
    Bytes total = spec_.initial_garbage;
    for (Stream& stream : streams_) {
      const Bytes bytes = stream.population.initial * spec_.live;
      births_.push_back(stream.clock.inherit(bytes));
      // Half an array in hand makes their count round to the nearest.
      if (stream.one_by_one) stream.owed = (bytes + stream.next_size / 2).real();
      if (stream.one_by_one || !bytes.positive()) continue;
      const Bytes size = stream.population.size.value_or(spec_.object_size);
      cohorts_.push_back({stream.fate, births_.back(), bytes, static_cast<float>(size.real()),
                          site_of(stream), stream.population.shape});
      total += bytes;
    }
    mutator.inherit(Batch{total, cohorts_}, spec_.initial_heap);
  }

  void ask_for_collection(Mutator& mutator) {
    const bool by_user = cause::request_for(program_phase_->then_collect) == cause::Request::by_user;
    for (Stream& stream : streams_) {
      if (!by_user || !stream.population.dies_before_system_gc || !stream.population.mean) continue;
      stream.clock.end_all_lives();
      mutator.fates().set_clock(stream.fate, stream.clock.now());
    }
    mutator.request_collection(program_phase_->then_collect);
  }

  void begin_phase(const WorkloadPhase& phase) {
    program_phase_ = &phase;
    phase_end_ = time_ + phase.duration;
    spell_end_ = time_;
    classes_loaded_ = classes_dropped_ = {};
    schedule_.enter_phase(time_, phase.bursts);
    double total = 0;
    for (Stream& stream : streams_) {
      const Population& population = stream.population;
      const auto share = phase.shares.find(population.name);
      const auto capacity = phase.capacities.find(population.name);
      stream.share = share == phase.shares.end() ? population.share : share->second;
      stream.clock.set_capacity(capacity == phase.capacities.end() ? population.capacity : capacity->second);
      // What never dies by age follows the live set, not the load.
      if (!population.mean) stream.share *= spec_.live / spec_.load;
      total += stream.share;
    }
    for (Stream& stream : streams_) {
      stream.share /= std::max(1.0, total);
      if (stream.population.clump && !stream.one_by_one) choose_clumping(stream);
    }
  }

  /// Where every region would get a clump, spreading them evenly is the same and quicker.
  void choose_clumping(Stream& stream) const {
    const bool clumped = *stream.population.clump > largest_ordinary_ * stream.share;
    if (clumped == stream.clumped) return;
    stream.clumped = clumped;
    stream.draw_size();
  }

  void begin_spell() {
    const auto spell = schedule_.at(time_);
    spell_start_ = time_;
    spell_end_ = std::min({spell.end, phase_end_, length_});
    rate_ = {program_phase_->allocation_rate.per_second * spell.factor * spec_.load};
  }

  /// The program's time until the collector, an array or a class has to be dealt with.
  Duration step_length(const Budget& budget) const {
    Duration length = spell_end_ - time_;
    if (program_phase_->metaspace_loaded > metaspace_step) {
      length =
          std::min(length, program_phase_->duration * (metaspace_step / program_phase_->metaspace_loaded));
    }
    if (rate_.per_second > 0) {
      double batched_share = 1;
      double bytes = Bytes::unlimited().real();
      for (const Stream& stream : streams_) {
        if (!stream.one_by_one || stream.share <= 0) continue;
        batched_share -= stream.share;
        bytes = std::min(bytes, std::max(1.0, stream.next_size.real() - stream.owed + 1) / stream.share);
      }
      if (batched_share > 0)
        bytes = std::min(bytes, std::max(budget.bytes, shortest_step).real() / batched_share);
      length = std::min(length, seconds(bytes / rate_.per_second));
    }
    return std::max(length, Duration(1));
  }

  void step(Mutator& mutator) {
    if (time_ == spell_end_) begin_spell();
    const Duration done =
        mutator.execute({step_length(mutator.budget()), program_phase_->threads.value_or(spec_.threads),
                         program_phase_->idle.value_or(spec_.idle)});
    if (!done.positive()) return;
    const Bytes bytes = rate_ * (time_ + done - spell_start_) - rate_ * (time_ - spell_start_);
    const double share_of_phase_left = done / (phase_end_ - time_);
    time_ += done;
    mutator.dirty_cards(to_mib(bytes) *
                        program_phase_->dirty_cards_per_mib.value_or(spec_.dirty_cards_per_mib));
    allocate(mutator, {.allocated = bytes, .time = done, .share_of_phase_left = share_of_phase_left});
    change_classes(mutator);
  }

  void allocate(Mutator& mutator, ProgramStep step) {
    cohorts_.clear();
    births_.clear();
    double batch = step.allocated.real();
    Bytes in_cohorts;
    for (Stream& stream : streams_) {
      step.born = step.allocated.real() * stream.share;
      births_.push_back(stream.clock.advance(step));
      mutator.fates().set_clock(stream.fate, stream.clock.now());
      stream.owed += step.born;
      if (stream.one_by_one || stream.clumped) {
        batch -= step.born;
      } else if (const Bytes bytes = Bytes::truncated(stream.owed); bytes.positive()) {
        cohorts_.push_back(take_cohort(stream, births_.back(), bytes));
        in_cohorts += bytes;
      }
    }
    const Bytes around_clumps = std::max(Bytes::rounded(batch), in_cohorts);
    take_clumps(step.allocated, around_clumps);
    Bytes in_clumps;
    clump_offsets_.clear();
    for (const Clump& clump : clumps_) {
      cohorts_.push_back(clump.cohort);
      clump_offsets_.push_back(clump.after + in_clumps);
      in_clumps += clump.cohort.bytes;
    }
    mutator.allocate(Batch{around_clumps + in_clumps, cohorts_, clump_offsets_, in_clumps});
    short_lived_ += around_clumps - in_cohorts;
    for (const Cohort& cohort : cohorts_) {
      streams_[cohort.site].allocated += cohort.bytes;
      streams_[cohort.site].objects += cohort.bytes.real() / cohort.object_size;
    }
    for (Stream& stream : streams_) {
      if (stream.one_by_one) allocate_singly(mutator, stream);
    }
  }

  Cohort take_cohort(Stream& stream, BirthRange born, Bytes bytes) const {
    stream.owed -= bytes.real();
    return {stream.fate,     born,
            bytes,           static_cast<float>(object_size_of(stream).real()),
            site_of(stream), stream.population.shape};
  }

  /// A clump is born where its population has saved up for it.
  void take_clumps(Bytes allocated, Bytes around_clumps) {
    clumps_.clear();
    for (Stream& stream : streams_) {
      const auto earlier = std::ssize(clumps_);
      const double born_in_step = allocated.real() * stream.share;
      for (; stream.clumped && stream.owed >= stream.next_size.real(); stream.draw_size()) {
        const double behind = stream.owed - stream.next_size.real();
        const double place = behind < born_in_step ? 1 - behind / born_in_step : 0;
        const double born = stream.clock.birth_of_clump(births_[site_of(stream)], place,
                                                        behind + stream.next_size.real() / 2);
        clumps_.push_back({around_clumps * place, take_cohort(stream, {born, born}, stream.next_size)});
      }
      std::inplace_merge(clumps_.begin(), clumps_.begin() + earlier, clumps_.end(),
                         [](const Clump& a, const Clump& b) { return a.after < b.after; });
    }
  }

  void allocate_singly(Mutator& mutator, Stream& stream) {
    for (; stream.owed >= stream.next_size.real(); stream.draw_size()) {
      const SiteId site = site_of(stream);
      const double born =
          stream.clock.birth_of_array(births_[site], stream.owed - stream.next_size.real() / 2);
      mutator.allocate(LargeObject{stream.next_size, stream.fate, born, site, stream.population.shape});
      ++stream.objects;
      stream.owed -= stream.next_size.real();
      stream.allocated += stream.next_size;
    }
  }

  Bytes object_size_of(const Stream& stream) const {
    return stream.population.size ? stream.mean_size()
                                  : program_phase_->object_size.value_or(spec_.object_size);
  }

  void change_classes(Mutator& mutator) {
    const double done = 1 - (phase_end_ - time_) / program_phase_->duration;
    if (const Bytes more = program_phase_->metaspace_loaded * done - classes_loaded_; more.positive()) {
      classes_loaded_ += more;
      mutator.load_classes(more);
    }
    if (const Bytes more = program_phase_->metaspace_unloaded * done - classes_dropped_; more.positive()) {
      classes_dropped_ += more;
      mutator.drop_classes(more);
    }
  }

  SiteId site_of(const Stream& stream) const { return static_cast<SiteId>(&stream - streams_.data()); }

  StatisticalSpec spec_;
  std::uint64_t seed_;
  RateSchedule schedule_;
  std::vector<Stream> streams_;
  std::vector<Cohort> cohorts_;
  std::vector<Clump> clumps_;
  std::vector<Bytes> clump_offsets_;
  std::vector<BirthRange> births_;  ///< of the present step, by stream
  Duration length_;
  double most_threads_ = 1;
  Bytes largest_ordinary_;
  Bytes short_lived_;

  const WorkloadPhase* program_phase_ = nullptr;
  std::int64_t phases_begun_ = 0;
  Duration time_;  ///< the program's own
  Duration phase_end_;
  Duration spell_start_;  ///< a spell has one allocation rate
  Duration spell_end_;
  ByteRate rate_;
  Bytes classes_loaded_;  ///< in this phase
  Bytes classes_dropped_;
};

}  // namespace

std::unique_ptr<Workload> make_statistical(const StatisticalSpec& spec, std::uint64_t seed) {
  return std::make_unique<Statistical>(spec, seed);
}

}  // namespace heapcast
