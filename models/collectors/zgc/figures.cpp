#include "models/collectors/zgc/figures.hpp"

#include <fmt/core.h>

#include <cmath>
#include <span>

namespace heapcast::zgc {

namespace {

std::int64_t in_mib(Bytes size) {
  return floor_div(size, mib(1));
}

class Tables {
 public:
  Tables(const Simulation& simulation, int id, std::string_view prefix, Bytes capacity)
      : simulation_(simulation), id_(id), prefix_(prefix), capacity_(capacity) {}

  void say(std::string_view tags, const std::string& text) const {
    simulation_.audience().tell(&Observer::on_note, simulation_.now(), id_, tags,
                                std::string(prefix_) + text);
  }

  std::string cell(Bytes size) const {
    return fmt::format(" {:8}M ({:.0f}%)   ", in_mib(size), 100 * (size / capacity_));
  }

  /// The first `blank` columns have no figure.
  void row(std::string_view name, const Figures::Course& course, std::size_t blank = 0) const {
    std::string text = fmt::format("{:>9}:", name);
    for (std::size_t column = 0; column < course.size(); ++column)
      text += column < blank ? "         -        " : cell(course.at(column));
    say("gc,heap", text);
  }

  void heading() const {
    say("gc,heap", "               Mark Start          Mark End        Relocate Start      Relocate End");
  }

 private:
  const Simulation& simulation_;
  int id_;
  std::string_view prefix_;
  Bytes capacity_;
};

void tell_pages(const Tables& tables, const Figures& figures, bool generational) {
  constexpr std::array names{"Small", "Medium", "Large"};
  for (std::size_t kind = 0; kind < names.size(); ++kind) {
    const auto& [pages, size, empty, relocated] = figures.kinds.at(kind);
    tables.say("gc,reloc",
               generational
                   ? fmt::format("{:<13} {:12} {:12} {:12} {:11}M {:11}M {:11}M",
                                 std::string(names.at(kind)) + " Pages:", pages, 0, 0, in_mib(size),
                                 in_mib(empty), in_mib(relocated))
                   : fmt::format("{} Pages: {} / {}M, Empty: {}M, Relocated: {}M, In-Place: 0",
                                 names.at(kind), pages, in_mib(size), in_mib(empty), in_mib(relocated)));
  }
}

void tell_ages(const Tables& tables, const Figures& figures) {
  tables.say("gc,reloc", "Age Table:");
  for (int age = 0; age < old_age; ++age) {
    if (!(figures.live_by_age[age] + figures.garbage_by_age[age]).positive()) continue;
    tables.say("gc,reloc",
               fmt::format("{:<11}{}{}", age == 0 ? "Eden" : fmt::format("Survivor {}", age),
                           tables.cell(figures.live_by_age[age]), tables.cell(figures.garbage_by_age[age])));
  }
}

}  // namespace

std::string share_text(Bytes size, Bytes capacity) {
  return fmt::format("{}M({:.0f}%)", in_mib(size), 100 * (size / capacity));
}

void tell_figures(const Simulation& simulation, int id, std::string_view prefix, const Figures& figures,
                  Bytes capacity) {
  const Tables tables(simulation, id, prefix, capacity);
  const bool generational = !prefix.empty();
  const bool young = generational && !prefix.starts_with('O');
  tables.say("gc,metaspace",
             fmt::format("Metaspace: {}M used, {}M committed, 1088M reserved", in_mib(figures.metaspace_used),
                         in_mib(figures.metaspace_committed)));
  tell_pages(tables, figures, generational);
  if (young) tell_ages(tables, figures);
  if (generational) tables.say("gc,heap", "Heap Statistics:");
  tables.heading();
  tables.row("Capacity", figures.committed);
  tables.row("Used", figures.heap_used);
  if (generational) {
    tables.say("gc,heap", young ? "Young Generation Statistics:" : "Old Generation Statistics:");
    tables.heading();
    tables.row("Used", figures.used);
  }
  tables.row("Live", {Bytes(), figures.live, figures.live, figures.live}, 1);
  tables.row("Allocated", figures.allocated, 1);
  tables.row("Reclaimed", figures.reclaimed, 2);
  if (young) tables.row("Promoted", figures.promoted, 2);
}

}  // namespace heapcast::zgc
