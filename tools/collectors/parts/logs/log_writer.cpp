#include "tools/collectors/parts/logs/log_writer.hpp"

#include "tools/collectors/g1/log_writer.hpp"
#include "tools/collectors/shenandoah/log_writer.hpp"

namespace heapcast {

std::unique_ptr<Observer> make_log_writer(std::ostream& out, const JvmLaunch& launch, const Jvm& jvm) {
  if (jvm.collector() == CollectorKind::g1) return make_g1_log_writer(out, launch, jvm);
  return make_shenandoah_log_writer(out, launch, jvm);
}

}  // namespace heapcast
