// Runs the examples of the manual. A block marked "thm NAME" is a file, and one marked "console" a session.
#include <regex>
#include <sstream>

#include "tests/support/check.hpp"

namespace nimprove::test {
namespace {

std::string without_times(const std::string& text) {
  return std::regex_replace(text, std::regex(R"(\d+\.\d\d s)"), "_ s");
}

/// Returns the number of commands.
int check_page(const std::string& page) {
  const Scratch scratch;
  std::filesystem::create_directory_symlink(project_root() / "proofs", scratch.path("proofs"));
  std::istringstream lines(read_file(project_root() / page));
  int commands = 0;
  for (std::string fence; std::getline(lines, fence);) {
    if (!fence.starts_with("```")) continue;
    std::string block;
    std::string session;
    for (std::string line; std::getline(lines, line) && line != "```";) {
      block += line + "\n";
      if (fence != "```console" || !line.starts_with("$ ")) continue;
      session +=
          line + "\n" + shell("cd " + scratch.path() + " && PATH=${0%/*}:$PATH && " + line.substr(2) + " 2>&1").out;
      ++commands;
    }
    if (fence.starts_with("```thm ")) scratch.write(fence.substr(7), block);
    if (fence == "```console") BOOST_CHECK_EQUAL(without_times(session), without_times(block));
  }
  for (const auto& made : std::filesystem::directory_iterator(scratch.path())) {
    if (made.path().extension() != ".svg") continue;
    BOOST_CHECK_MESSAGE(read_file(made) == read_file(project_root() / "docs/images" / made.path().filename()),
                        made.path().filename() << " in docs/images is not what " << page << " draws");
  }
  return commands;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(cli_manual)

BOOST_AUTO_TEST_CASE(the_examples_print_what_is_shown) {
  for (const char* page : {"README.md", "docs/tutorial.md", "docs/pictures.md", "docs/discover.md", "docs/games.md",
                           "docs/prover.md", "docs/verdicts.md"})
    BOOST_CHECK_GT(check_page(page), 0);
}

BOOST_AUTO_TEST_CASE(every_help_has_an_example) {
  const std::string help = nimprove({"--help"}).out;
  const std::regex command(R"(\n  ([a-z]+)  )");
  int commands = 0;
  for (std::sregex_iterator each(help.begin(), help.end(), command), end; each != end; ++each, ++commands)
    check_has(nimprove({each->str(1), "--help"}).out, "Example:\n  nimprove " + each->str(1));
  BOOST_CHECK_GE(commands, 10);
}

BOOST_AUTO_TEST_CASE(mistyped_words_get_a_suggestion) {
  for (const auto& [line, meant] : Cases{{"verfy x.thm", "verify"},
                                         {"plto 2,5,7", "plot"},
                                         {"plot 2,5,7 --widht 9", "--width"},
                                         {"seq sqares --to 9", "squares"},
                                         {"seq 2 --to 9 --format jsno", "json"},
                                         {"plot 2 --of outcom", "outcome"}}) {
    check_has(shell("$0 " + line).err, "did you mean '" + meant + "'?");
  }
}

BOOST_AUTO_TEST_CASE(a_flag_is_not_taken_for_a_value) {
  for (const auto& [line, flag] : Cases{{"prove x.thm --only --explain", "--only"},
                                        {"verify x.thm --store --no-locks", "--store"},
                                        {"verify --report --format json x.thm", "--report"},
                                        {"plot 2,5 --out --froce", "--out"},
                                        {"plot 2,5 --title -h", "--title"}}) {
    const Ending ending = shell("$0 " + line);
    BOOST_CHECK_EQUAL(ending.code, 2);
    check_has(ending.err, flag + " needs a value");
  }
  check_has(shell("$0 plot 2,5 --title=--force").out, ">--force</text>");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
