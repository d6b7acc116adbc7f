#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/collectors/parts/logs/jdk8/assembler.hpp"
#include "tools/collectors/parts/logs/jdk8/pieces.hpp"

namespace heapcast::jdk8 {

/// Finds the runs in lines of JDK 8's format, and passes over all other lines.
class Reader final : private Assembler::Listener {
 public:
  /// `records` counts the pauses and phases of all readers against the limit.
  Reader(const LogLimits& limits, std::size_t& records)
      : limits_(limits), assembler_(*this), records_(records) {}
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;

  /// `place` gives the "file:line" of the line that is being read.
  void begin_file(std::string name, std::function<std::string()> place);
  /// Throws InputError over a limit.
  void read(std::string_view line);
  /// Returns whether the file had a header or a pause in this format.
  bool end_file();
  /// Appends the runs, and leaves the reader spent.
  void finish(std::vector<GcLog>& runs);

 private:
  void on_record(const Record& record) override;
  void on_step(const Stamps& stamps, std::string_view text) override;
  void on_broken(std::string_view text) override;

  bool read_frame(std::string_view line);
  void begin_header();
  void end_piece();
  Duration place_in_time(const Record& record);
  void count_record();

  LogLimits limits_;
  Assembler assembler_;
  std::string name_;
  std::function<std::string()> place_;
  std::vector<Piece> pieces_;
  std::size_t earlier_pieces_ = 0;  ///< than this file's
  Piece piece_;
  std::size_t& records_;
  Duration event_time_;
};

}  // namespace heapcast::jdk8
