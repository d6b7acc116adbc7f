#pragma once

#include <functional>
#include <string>

#include "tools/formats/flags/traced_text.hpp"

namespace heapcast::flag_file {

struct ShellValue {
  Traced text;
  bool is_list = false;  ///< an array, whose text is as `joined` writes it
};

/// How variables are expanded. One that is not set and has no default stays as it is written.
struct Expansion {
  std::function<const ShellValue*(const std::string& name)> find;
  std::function<void(const std::string& name, const Traced& value)> assign;  ///< for ${NAME:=default}
  bool braces_keep_whole = false;  ///< systemd does not split ${NAME}
};

/// Splits as a shell does: a quoted variable stays one word, and an unquoted one is split at blanks, with no
/// regard to quotes in its value. Also takes %NAME%, and the punctuation of a list such as ["a", "b"].
TracedWords shell_words(const Traced& text, const Expansion& expansion = {});
/// Expands the variables, and gives quotes no meaning.
Traced expanded(const Traced& text, const Expansion& expansion);
/// Text that `shell_words` splits into these words again.
Traced joined(const TracedWords& words);

}  // namespace heapcast::flag_file
