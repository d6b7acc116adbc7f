#include "tools/collectors/parts/logs/log_writer.hpp"

#include "tools/collectors/registry.hpp"

namespace heapcast {

std::unique_ptr<Observer> make_log_writer(std::ostream& out, const JvmLaunch& launch, const Jvm& jvm) {
  return tools_of(jvm).make_log_writer(out, launch, jvm);
}

}  // namespace heapcast
