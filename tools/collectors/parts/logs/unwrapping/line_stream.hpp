#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <string_view>

// The steps that undo what was done to a log on its way here. Each is a stream that reads the one before.
namespace heapcast {

struct TextLine {
  std::string_view text;
  std::string_view sender;  ///< the host, pod or container that a log store has noted; may be empty
  std::int64_t number = 0;  ///< in the file
};

struct KeptLine {
  explicit KeptLine(const TextLine& line = {}) : text(line.text), sender(line.sender), number(line.number) {}
  TextLine view() const { return {text, sender, number}; }

  std::string text;
  std::string sender;
  std::int64_t number;
};

class LineStream {
 public:
  virtual ~LineStream() = default;
  /// False at the end. The line is valid until the next call.
  virtual bool next(TextLine& line) = 0;
};

/// Reads ahead for a few collections, so that the next step can be chosen although a pipe is read only once.
class SampledLines final : public LineStream {
 public:
  explicit SampledLines(std::unique_ptr<LineStream> source);

  bool next(TextLine& line) override;
  /// The lines that were read ahead, and that `next` has yet to return.
  const std::deque<KeptLine>& sample() const { return sample_; }

 private:
  std::unique_ptr<LineStream> source_;
  std::deque<KeptLine> sample_;
  KeptLine current_;
};

/// Whether the text holds a line in a format that only a JVM writes.
bool is_jvm_text(std::string_view text);
/// Whether it is the whole closing line of a pause or a phase. A way to read a file is right if it yields
/// more.
bool closes_event(std::string_view text);

/// By the names that log stores give to their fields.
bool names_message_field(std::string_view name);
bool names_sender_field(std::string_view name);

}  // namespace heapcast
