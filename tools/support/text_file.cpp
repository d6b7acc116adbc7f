#include "tools/support/text_file.hpp"

#include "sim/core/input_error.hpp"
#include "tools/support/text_source.hpp"

namespace heapcast {

std::string read_text_file(const std::string& path, Bytes limit) {
  TextSource source(path, limit);
  std::string text;
  for (std::string_view piece = source.next(); !piece.empty(); piece = source.next()) text += piece;
  if (source.cut_short()) throw InputError(source.name() + ": the gzip data stops before its end");
  return text;
}

}  // namespace heapcast
