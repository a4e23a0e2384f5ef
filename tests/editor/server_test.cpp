// What no real editor sends, and the errors that the server shares with the command line. neovim.lua has the rest.
#include <nlohmann/json.hpp>

#include "tests/support/check.hpp"

namespace nimprove::test {
namespace {

using nlohmann::json;

std::string framed(const std::string& body) {
  return "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
}

Ending served(std::initializer_list<std::string> bodies) {
  const Scratch scratch;
  std::string input;
  for (const std::string& body : bodies) input += framed(body);
  return shell("$0 lsp < " + scratch.write("input", input));
}

constexpr const char* greeting = R"({"id": 1, "method": "initialize"})";

/// "LINE:FROM-TO" for each error, as the protocol counts.
std::string places_of_errors(const std::string& text) {
  const json opening{{"method", "textDocument/didOpen"},
                     {"params", {{"textDocument", {{"uri", "file:///t.thm"}, {"text", text}}}}}};
  const std::string out = served({greeting, opening.dump()}).out;
  const json last = json::parse(out.substr(out.rfind("\r\n")));
  std::string places;
  for (const json& each : last["params"]["diagnostics"]) {
    const json& range = each["range"];
    places += range["start"]["line"].dump() + ":" + range["start"]["character"].dump() + "-" +
              range["end"]["character"].dump() + " ";
  }
  return places;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(editor_server)

BOOST_AUTO_TEST_CASE(places_are_the_same_with_any_line_end) {
  for (const std::string end : {"\n", "\r\n", "\r"})
    BOOST_CHECK_EQUAL(places_of_errors("params δ" + end + "claim a: δ ≤ q" + end + "claim b: δ = 𝐚"),
                      "1:13-14 2:13-15 ");
}

BOOST_AUTO_TEST_CASE(bad_messages_get_their_codes) {
  const Ending ending = served({R"({"id": 0, "method": "shutdown"})", greeting, "{", R"({"id": 2, "method": "dance"})",
                                R"({"id": 3, "method": "textDocument/hover"})", R"({"id": 4, "method": "shutdown"})",
                                R"({"method": "exit"})"});
  for (const char* code : {"-32002", "-32700", "-32601", "-32602"}) check_has(ending.out, code);
  BOOST_CHECK_EQUAL(ending.code, 0);
  BOOST_CHECK_EQUAL(served({greeting, R"({"method": "exit"})"}).code, 1);
  check_has(shell("printf 'hello\\n\\n' | $0 lsp").err, "for an editor to start");
}

BOOST_AUTO_TEST_CASE(odd_messages_are_answered) {
  const std::string deep =
      R"({"method": "x", "params": )" + std::string(200'000, '[') + std::string(200'000, ']') + "}";
  const std::string with_half_a_pair =
      R"({"method": "textDocument/didOpen", "params": {"textDocument": {"uri": "t", "text": "claim c: q # \ud83d"}}})";
  check_has(served({greeting, deep, with_half_a_pair}).out, "unknown name 'q'");
}

BOOST_AUTO_TEST_CASE(one_mistake_is_one_error) {
  check_cases(places_of_errors, {{"let f(n) = zz\nclaim a: f(1) = 1\nclaim b: f(2) = 1", "0:11-13 "},
                                 {"let f(n) = n ?\nlet h(n) = f(n)\nclaim a: h(1) = 1", "0:13-14 "},
                                 {"params a?, b\nclaim c: a = b", "0:8-9 "},
                                 {"param a\nclaim c: a = 1", "0:0-5 "},
                                 {"gme {1, 2}\nclaim c: period = 3", "0:0-3 "},
                                 {"game {1}\nlet P = 1 ?\nclaim c: P = 1", "1:10-11 "},
                                 {"claim c: 1 = zz\n@", "0:13-15 1:0-1 "}});
}

BOOST_AUTO_TEST_CASE(the_command_line_has_all_errors_and_no_verdict) {
  const Scratch scratch;
  const std::string file =
      scratch.write("t.thm", "params δ\nlet f = (δ +\nclaim a: f = 1\nclaim b: δ = q\nclaim c: true\nclaim d: 1 ? 2");
  const Ending ending = nimprove({"prove", file, "--format", "json"});
  BOOST_CHECK_EQUAL(ending.code, 2);
  const json report = json::parse(ending.out);
  BOOST_CHECK(report["results"].empty());
  // That `f` is faulty makes no further error of the claim that uses it.
  BOOST_REQUIRE_EQUAL(report["errors"].size(), 3);
  BOOST_CHECK_EQUAL(report["errors"][1]["line"], 4);
  BOOST_CHECK_EQUAL(report["errors"][1]["column"], 14);
  check_has(nimprove({"prove", file}).err, "t.thm:6:12");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
