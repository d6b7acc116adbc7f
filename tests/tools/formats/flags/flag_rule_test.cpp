#include <doctest/doctest.h>

#include "sim/core/input_error.hpp"
#include "support/messages.hpp"
#include "tools/formats/flags/flag_file.hpp"
#include "tools/support/text.hpp"

namespace heapcast::testing::flag_rule_test {

struct Case {
  std::string text;
  std::string flags;  ///< or "refused"
  std::string said;   ///< in the refusal or a warning; if empty, there must be none
  std::string pick;
};

void check_cases(const std::vector<Case>& cases) {
  for (const Case& each : cases) {
    INFO(each.text, " picking ", each.pick);
    std::string flags = "refused";
    std::string said;
    try {
      FlagFileContext context{.machine = {.jdk = 21}};
      if (!each.pick.empty()) context.picks = split(each.pick, ',');
      const FlagFile file = interpret_flag_text(each.text, "f", context);
      flags = join(file.flags, " ");
      said = join(file.warnings, "\n");
    } catch (const InputError& error) {
      said = error.what();
    }
    CHECK_MESSAGE(flags == each.flags, said);
    if (each.said.empty()) CHECK(said == "");
    check_holds(said, each.said);
  }
}

// The expected flags are what bash and JDK 21 make of these.
TEST_CASE("flag files follow the shell's rules") {
  check_cases({
      {"A='-Xmx$H'\nH=1g\njava $A M", "refused", "f:1: -Xmx$H holds a variable"},
      {"O=\"-Xms1g -Xmx2g\"\njava \"$O\" M", "refused", "as one word"},
      {"O=\"-Da=b -Xmx2g\"\njava \"$O\" M", "-Da=b -Xmx2g", "f:1: not used: -Xmx2g; it is part of the value"},
      {"O=\"-Da='b c' -Xmx2g\"\njava $O M", "-Da='b", "goes to the program"},
      {"O=\"-Da='b c' -Xmx2g\"\neval java $O M", "-Da=b c -Xmx2g"},
      {"O=(-Xms1g\n  -Xmx2g # big\n)\nO+=(-Xss1m)\njava \"${O[@]}\" M", "-Xms1g -Xmx2g -Xss1m"},
      {"O=(-Xms1g -Xmx2g)\njava $O M", "-Xms1g", "not used: -Xmx2g"},
      {"O=-Xmx1g\nO=-Xmx2g\njava $O M", "-Xmx2g", "f:1: not used: -Xmx1g; O is set again on line 2"},
      {": ${H:=3g}\njava -Xmx$H ${H:+-Xms$H} M", "-Xmx3g -Xms3g"},
      {"#!/bin/sh\njava -Xmx1g \\\n  # small\n  -Xms1g M", "-Xmx1g", "f:4: not used: -Xms1g"},
      {"JAVA_TOOL_OPTIONS=-Xmx4g\njava -jar a.jar", "", "not exported"},
      {"JAVA_TOOL_OPTIONS=-Xmx4g\nexport JAVA_TOOL_OPTIONS\njava -jar a.jar", "-Xmx4g"},
      {"java -jar a.jar\nexport JAVA_TOOL_OPTIONS=-Xmx4g", "", "f:2: not used"},
      {"export _JAVA_OPTIONS=-Xmx4g JDK_JAVA_OPTIONS=-Xmx2g JAVA_TOOL_OPTIONS=-Xmx1g\njava -Xmx3g M",
       "-Xmx1g -Xmx2g -Xmx3g -Xmx4g", "-Xmx3g has no effect: -Xmx4g of line 1"},
      {"JAVA_TOOL_OPTIONS=\"-server -Xmx1g\"", "-server -Xmx1g", "would not start with '-server'"},
      {"cd /a && nohup \"$JAVA_HOME/bin/java\" -Xmx1g -jar a.jar | tee log", "-Xmx1g"},
      {"start() {\n  java $O -jar a.jar\n}\nO=-Xmx2g\nstart", "-Xmx2g"},
      {"java `cat more` -Xmx1g M", "$`cat more` -Xmx1g"},
      {"su app -c 'java -Xmx1g -jar a.jar'", "-Xmx1g"},
      {". ./env.sh\necho \"try -Xmx9g\"\njava -Xmx1g M", "-Xmx1g",
       "f:2: not used: -Xmx9g; it is only printed"},
      {"java -Xms1g -jar a.jar -Xmx2g", "-Xms1g", "f:1: not used: -Xmx2g; it comes after 'a.jar'"},
  });
}

TEST_CASE("flag files follow the launcher's rules") {
  check_cases({
      {"-Xms1g\n-Xmx2g#big\n", "-Xms1g", "f:2: not used: -Xmx2g"},
      {"-Da=it's -Xms1g\n-Xmx2g", "-Da=its -Xms1g -Xmx2g", "f:1: not used: -Xms1g"},
      {"\"-Xmx\\\n   2g\"", "-Xmx2g"},
      {"-Xms1g -jar a.jar\n-Xmx2g", "-Xms1g", "f:2: not used: -Xmx2g"},
      {"-startup\nplugins/a.jar\n-vmargs\n-Xmx2g", "-Xmx2g", "'-vmargs' is not an option of java"},
      {"8:-Xmx1g\n9-:-Xmx2g", "-Xmx2g", "f:1: not used: -Xmx1g; the line is for other JDKs"},
      {std::string("java\0-Xmx2g\0Main\0", 17), "-Xmx2g"},
  });
}

TEST_CASE("a branch is taken, chosen or refused, and never merged with its rival") {
  const std::string by_size = "if big; then\n H=8g\nelse\n H=1g\nfi\njava -Xmx$H M";
  const std::string by_case = "case $E in\n prod) O=-Xmx8g ;;\n *) O=-Xmx1g ;;\nesac\njava $O M";
  check_cases({
      {by_size, "refused", "as in f:2 or f:4"},
      {by_size, "-Xmx8g", "", "2"},
      {by_case, "refused", "O is also set in another branch"},
      {by_case, "-Xmx8g", "another branch was chosen", "prod"},
      {"E=prod\n" + by_case, "-Xmx8g", "f:4: not used: -Xmx1g"},
      {"O=-Xmx2g\nif [ \"x$O\" = \"x\" ]; then O=-Xmx1g; fi\njava $O M", "-Xmx2g", "f:2: not used"},
      {"O=-Xmx2g\n[ -z \"$O\" ] && O=-Xmx1g\njava $O M", "-Xmx2g", "f:2: not used"},
      {"if [ -f big ]; then O=-Xmx8g; fi\njava $O M", "-Xmx8g", "does not tell whether the branch of line 1"},
      {"if \"%O%\"==\"\" (\n set O=-Xmx1g\n) else (\n set O=-Xmx2g\n)\njava %O% M", "-Xmx1g",
       "f:4: not used"},
  });
}

TEST_CASE("a file with two JVMs is refused, and either can be chosen") {
  const std::string roles = "H_OPTS=-XX:+UseG1GC\nH_MASTER_OPTS=-Xmx1g\nH_WORKER_OPTS=-XX:NewRatio=3";
  const std::string services =
      "services:\n  api:\n    environment:\n      - JAVA_OPTS=-Xmx1g\n"
      "  jobs:\n    environment: {JAVA_OPTS: -Xmx2g}\n";
  const std::string properties =
      "<c><property><name>a.map.opts</name><value>-Xmx1g</value></property>\n"
      "<property><name>a.reduce.opts</name><value>-Xmx2g</value></property></c>";
  check_cases({
      {roles, "refused", "H_MASTER_OPTS (line 2) and H_WORKER_OPTS (line 3)"},
      {roles, "-XX:+UseG1GC -Xmx1g", "f:3: not used", "master"},
      {roles, "-XX:+UseG1GC -Xmx1g -XX:NewRatio=3", "", "2,3"},
      {roles, "refused", "no JVM or branch in it has", "nobody"},
      {services, "refused", "more than one JVM"},
      {services, "-Xmx2g", "f:4: not used", "jobs"},
      {properties, "refused", "more than one JVM"},
      {properties, "-Xmx2g", "f:1: not used", "reduce"},
      {"a.jvmargs=-Xmx1g\nb.daemon.jvmargs=-Xmx2g", "refused", "more than one JVM"},
      {"JAVA_OPTS=-Xmx1g\nJVM_ARGS=-Xmx2g", "refused", "more than one JVM"},
      {"JAVA_OPTS=-Xmx1g\nJVM_ARGS=-Xmx2g", "-Xmx2g -Xmx1g", "-Xmx2g has no effect", "1"},
      {"41 Main -Xmx1g\n42 Main -Xmx2g", "refused", "more than one JVM"},
      {"java -Xmx1g A\njava -Xmx2g B", "-Xmx2g", "f:1: not used", "B"},
      {"[program:a]\ncommand=java -Xmx1g A\n[program:b]\ncommand=java -Xmx2g B", "refused",
       "more than one JVM"},
      {"K_HEAP_OPTS=-Xmx1g\nK_JVM_PERFORMANCE_OPTS=-XX:+UseG1GC", "-Xmx1g -XX:+UseG1GC"},
  });
}

TEST_CASE("flags are found under keys of any syntax") {
  check_cases({
      {"wrapper.java.additional.1=-Xms1g\nwrapper.java.additional.2=-Xss1m\nwrapper.java.maxmemory=2048",
       "-Xms1g -Xss1m", "f:3: not used: wrapper.java.maxmemory 2048; it is not a whole number with a unit"},
      {"test {\n  jvmArgs '-Xms1g', '-Xss1m'\n  maxHeapSize = \"2g\"\n}", "-Xms1g -Xss1m -Xmx2g",
       "is assumed to mean -Xmx2g"},
      {"jvmArgs = [\n  \"-Xms1g\",\n  \"-Xmx2g\"\n]", "-Xms1g -Xmx2g"},
      {"{\"run\": {\"vmArgs\": [\"-Xms1g\",\n\"-Xmx2g\"]}}", "-Xms1g -Xmx2g"},
      {"<java>\n<!-- <jvmarg value=\"-Xmx9g\"/> -->\n<jvmarg value=\"-Xms1g\"/><jvmarg "
       "value='-Xmx2g'/></java>",
       "-Xms1g -Xmx2g"},
      {"docker run -e \"JAVA_OPTS=-Xms1g -Xmx2g\" -p 80:80 shop", "-Xms1g -Xmx2g"},
      {"JAVA_OPTS=-Xms1g -Xmx2g\n", "-Xms1g -Xmx2g"},
      {"$env:JAVA_OPTS = \"-Xms1g -Xmx2g\"", "-Xms1g -Xmx2g"},
      {"FROM a\nENTRYPOINT [\"sh\", \"-c\", \"java $O -jar a.jar\"]\nENV O -Xms1g -Xmx2g", "-Xms1g -Xmx2g"},
      {"FROM a\nENV O=-Xmx2g\nCMD [\"java\", \"$O\", \"M\"]", "refused", "no shell expands"},
      {"[Service]\nEnvironment=\"O=-Xms1g -Xmx2g\"\nExecStart=/bin/java ${O} M", "refused", "as one word"},
      {"web: java -Xmx2g -jar a.jar", "-Xmx2g"},
      {"name: it's a shop\nopts: {{ .Values.x }} y\nmore: -Xmx2g", "-Xmx2g", "f:2: this is not valid YAML"},
      {"```yaml\na:\n\topts: -Xmx2g\n```\n", "-Xmx2g"},
      {"a.jvmargs=-XX\\:NewRatio\\=3 \\\n  -Xmx2g", "-XX:NewRatio=3 -Xmx2g"},
      {"a:\n  command: [java]\n  args: [\"-Xmx$(H)\", -jar, a.jar]\n  env:\n  - {name: H, value: 2g}",
       "-Xmx2g"},
      {"data:\n  jvm.options: |\n    -Xms1g\n    # -Xmx9g\n    -Xmx2g\n", "-Xms1g -Xmx2g"},
      {"resources:\n  requests: {memory: 1Gi}\nopts: -Xmx2g", "-Xmx2g", "f:2: not used: memory 1Gi"},
  });
}

TEST_CASE("a container's limits are those of the JVM that was chosen") {
  const std::string pod =
      "containers:\n- name: app\n  env: [{name: JAVA_TOOL_OPTIONS, value: -XX:MaxRAMPercentage=50}]\n"
      "  resources: {limits: {cpu: 500m, memory: 4Gi}}\n"
      "- name: proxy\n  resources: {limits: {cpu: 4, memory: 1Gi}}\n";
  const FlagFile file = interpret_flag_text(pod, "f", {});
  CHECK(file.memory == gib(4));
  CHECK(file.cpu_limit == 0.5);
  check_holds(join(file.warnings, "\n"), "f:6: not used: memory 1Gi");
  CHECK(!interpret_flag_text(pod, "f", {.memory_is_known = true}).memory);
  CHECK(interpret_flag_text("docker run -m 2g a java -Xms1g M", "f", {}).memory == gib(2));
}

TEST_CASE("a JVM's own list of flags gives what it was given") {
  const std::string common =
      "-XX:CICompilerCount=2 -XX:InitialHeapSize=268435456 -XX:MaxHeapSize=1073741824 ";
  const std::string end = " -XX:MinHeapSize=268435456 -XX:+UseCompressedOops -XX:+UseG1GC\n";
  const std::string heap =
      "-XX:MaxHeapSize=1073741824 -XX:+UseG1GC -XX:InitialHeapSize=268435456 -XX:MinHeapSize=268435456";
  const std::string chosen = common + "-XX:MaxNewSize=643825664" + end;
  check_cases({
      {chosen, heap, "are not treated as set by you: MaxNewSize"},
      {common + "-XX:MaxNewSize=104857600" + end, heap + " -XX:MaxNewSize=104857600",
       "is treated as set by you"},
      {chosen + "VM Arguments:\njvm_args: -Xms256m -Xmx1g\njava_command: M -Xmx5g", "-Xms256m -Xmx1g",
       "f:4: not used: -Xmx5g"},
      {"-XX:InitialHeapSize=402653000 -XX:MaxHeapSize=1073741824 -XX:+UseG1GC",
       "-XX:MaxHeapSize=1073741824 -XX:+UseG1GC", "are not treated as set by you: InitialHeapSize"},
      {chosen + chosen, "refused", "a second JVM's flags"},
      {"uintx MaxHeapSize := 1073741824 {product}\nuintx NewRatio = 2 {product}\nbool UseSerialGC := true "
       "{product}",
       "-XX:MaxHeapSize=1073741824 -XX:+UseSerialGC"},
  });
}

}  // namespace heapcast::testing::flag_rule_test
