#include "tools/formats/flags/flag_file.hpp"

#include <doctest/doctest.h>

#include "sim/core/input_error.hpp"
#include "tools/support/text.hpp"

namespace heapcast::flag_file_test {

/// The flags, or the refusal.
std::string read(std::string_view text, int jdk = 21) {
  try {
    return join(read_flag_text(text, "f", jdk), " ");
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST_CASE("flags are found in the forms that people keep them in") {
  const std::vector<std::string> forms{
      "-Xmx2g -XX:+UseG1GC",
      "# the service's heap\n-Xmx2g  # was 1g\n\n\"-XX:+UseG1GC\"\n",
      "-Xmx2g\n-cp\nlib/*\n-XX:+UseG1GC\ncom.example.Main\n",
      "#!/bin/sh\ncd /srv; echo go\njava -version\nexec /bin/java -Xmx2g \\\n  -XX:+UseG1GC -jar a \"$@\"",
      "HEAP=${HEAP:-2g}\nOPTS=\"-Xmx$HEAP\"\nOPTS=\"$OPTS\n  -XX:+UseG1GC\"\nUNUSED=-Xmx9g\njava $OPTS A\n",
      "export APP_OPTS=\"$APP_OPTS -Xmx2g\"\nAPP_OPTS+=\" -XX:+UseG1GC\"\n",
      "if [ -z \"$HEAP\" ]; then\n  export HEAP=\"-Xmx2g\"\nfi\nGC=-XX:+UseG1GC\n",
      "OPTS=(-Xmx2g -XX:+UseG1GC)\njava \"${OPTS[@]}\" Main\n",
      "JAVA_TOOL_OPTIONS=-Xmx2g java -XX:+UseG1GC Main",
      "Picked up JAVA_TOOL_OPTIONS: -Xmx2g -XX:+UseG1GC",
      ("@echo off\nREM don't edit\nset MEM=2g\n\"C:\\Program Files\\jdk\\bin\\java.exe\" -Xmx%MEM% ^\n "
       "-XX:+UseG1GC -jar a.jar\npause"),
      "UID PID CMD\nweb 41 1 0 09:00 ? 00:01:00 java -Xmx2g -XX:+UseG1GC shop.Main -v\nme 77 1 0 grep java\n",
      "41 Main -Xmx2g -XX:+UseG1GC",
      "[Service]\nEnvironment=\"OPTS=-Xmx2g\"\nExecStart=/usr/bin/java $OPTS -XX:+UseG1GC -jar a.jar\n",
      "FROM base\nENTRYPOINT [\"java\", \"-Xmx2g\",\"-XX:+UseG1GC\", \"-jar\", \"a.jar\"]\n",
      "env:\n  - name: JAVA_TOOL_OPTIONS\n    value: \"-Xmx2g -XX:+UseG1GC\"\n",
      "-Xmx2g\n+UseG1GC\n",
  };
  for (const auto& form : forms) {
    INFO(form);
    CHECK(read(form) == "-Xmx2g -XX:+UseG1GC");
  }
  CHECK(read("# all commented out\n#-Xmx4g\n").empty());
  CHECK(read("java -XX:OnOutOfMemoryError=kill -9 %p -Xmx2g Main") ==
        "-XX:OnOutOfMemoryError=kill -9 %p -Xmx2g");
  CHECK(read("java -Xms1g -jar a.jar -Xmx2g") == "-Xms1g a.jar -Xmx2g");
  CHECK(read("java $EXTRA -Xmx2g Main") == "$EXTRA -Xmx2g");
}

TEST_CASE("version prefixes select lines") {
  const std::string options = "11:-Xmx1g\n9-17:-Xms8m\n18-:-Xms9m\n";
  CHECK(read(options, 11) == "-Xmx1g -Xms8m");
  CHECK(read(options, 17) == "-Xms8m");
  CHECK(read(options, 25) == "-Xms9m");
}

TEST_CASE("a bad or ambiguous flag file is refused, with the line") {
  CHECK(read("-Xmx1g\n\n-XX:G1ReservePercent=99\n")
            .starts_with("f:3: -XX:G1ReservePercent=99 is out of range"));
  CHECK(read("-Xmx1g\nXX:+UseG1GC\n").starts_with("f:2: "));
  CHECK(read("A=1\nOPTS=\"-Xmx1g\njava $OPTS Main\n").starts_with("f:2: a \" is never closed"));
  CHECK(read("java -Xmx1g A\njava -Xmx2g B\n").starts_with("f:2: a second java command"));
  CHECK(read("if big; then\nH=-Xmx8g\nelse\nH=-Xmx1g\nfi\n").starts_with("f:4: H is also set"));
  CHECK(read("[0.004s][info][gc] Using G1\n").starts_with("f: found no JVM flags"));

  CHECK(read("\n").starts_with("f: the file is empty"));

  std::string doubling = "A=xxxxxxxx\n";
  for (int i = 0; i < 40; ++i) doubling += "A=$A$A\n";
  CHECK(read(doubling).find("expand") != std::string::npos);
}

}  // namespace heapcast::flag_file_test
