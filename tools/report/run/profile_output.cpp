#include "tools/report/run/profile_output.hpp"

#include "tools/analysis/profile/simulated_profile.hpp"
#include "tools/analysis/summary/run_title.hpp"
#include "tools/formats/profile/collapsed.hpp"
#include "tools/formats/profile/pprof.hpp"
#include "tools/report/profile/profile_report.hpp"
#include "tools/report/run/summary_output.hpp"

namespace heapcast {
namespace {

class ProfileOutput : public Observer {
 public:
  explicit ProfileOutput(const OutputContext& context) : context_(context) {}

  Interests interests() const override { return {.sites = true}; }

  void on_end(const RunEnd& end) override {
    Profile profile = simulated_profile(end.sites, context_.scenario.profile, context_.scenario.seed);
    profile.name = run_title(context_.scenario, context_.jvm);
    context_.files.write("alloc.pb.gz", write_pprof(profile));
    context_.files.write("alloc.collapsed", write_collapsed(profile));
    context_.files.write("alloc.md", profile_markdown(profile));
  }

 private:
  OutputContext context_;
};

}  // namespace

std::unique_ptr<Observer> make_profile_output(const OutputContext& context) {
  return std::make_unique<ProfileOutput>(context);
}

}  // namespace heapcast
