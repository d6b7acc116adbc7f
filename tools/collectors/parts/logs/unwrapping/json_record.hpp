#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace heapcast {

/// Finds the log's text in the JSON records of a log store, whatever the store calls that field.
class JsonRecordReader {
 public:
  /// False if the record is no JSON.
  bool read(std::string_view record);

  /// Of the last record. Several messages are joined by line ends.
  const std::string& text() const { return text_; }
  const std::string& sender() const { return sender_; }
  /// Whether the record says that its line goes on in the next one.
  bool is_partial() const { return partial_; }

 private:
  class Collector;
  struct Field {
    std::string name;
    std::string value;
    int depth = 0;
    bool names_sender = false;
  };

  const Field* message_field();

  std::vector<Field> fields_;  ///< the strings; only the first `count_`, so that their memory is used again
  std::size_t count_ = 0;
  std::string message_name_;  ///< of the field that last held a JVM's line
  std::string text_;
  std::string sender_;
  bool partial_ = false;
};

}  // namespace heapcast
