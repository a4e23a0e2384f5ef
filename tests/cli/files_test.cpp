// No command destroys a file that could not be made again.
#include <nlohmann/json.hpp>

#include "tests/support/check.hpp"

namespace nimprove::test {
namespace {

namespace fs = std::filesystem;

/// A folder in which lines of shell run, with a few inputs.
class Workspace : public Scratch {
 public:
  Workspace() {
    write("t.thm", "params a\nrange a = 1..9\ntheorem t: a < a + 1\ntheorem u: a >= 0");
    write("paper.tex", "\\documentclass{article}\n");
  }

  [[nodiscard]] Ending run(const std::string& line) const { return shell("cd " + path() + " && " + line); }
  [[nodiscard]] std::string read(const std::string& name) const { return read_file(path(name)); }
  void succeeds(const std::string& line) const {
    const Ending ending = run(line);
    BOOST_CHECK_MESSAGE(ending.code == 0, line << ": " << ending.err);
  }
  /// The line ends with this code and message, and leaves the file as it was.
  void spares(const std::string& name, const std::string& line, const std::string& said, int code = 2) const {
    const std::string before = read(name);
    BOOST_REQUIRE(!before.empty());
    const Ending ending = run(line);
    BOOST_CHECK_MESSAGE(ending.code == code && read(name) == before, line << " ends with " << ending.code);
    check_has(ending.err, said);
  }
};

BOOST_AUTO_TEST_SUITE(cli_files)

BOOST_AUTO_TEST_CASE(inputs_stores_and_the_files_of_others_are_refused) {
  const Workspace here;
  here.succeeds(
      "for i in 0 1; do $0 verify t.thm --engine exact --shard $i/2 --store shard-$i.db; done; echo 2,5 >moves; ln -s "
      "paper.tex link.svg");
  here.spares("shard-0.db", "$0 merge --report shard-*.db", "has no checksum");
  here.spares("shard-0.db", "$0 merge shard-1.db --out shard-0.db --report shard-0.db", "is an input");
  here.spares("paper.tex", "$0 plot 2,5,7 --out paper.tex", "has no checksum");
  here.spares("paper.tex", "$0 plot 2,5,7 --out link.svg", "has no checksum");
  here.spares("paper.tex", "$0 regress t.thm --junit paper.tex", "has no checksum");
  here.spares("moves", "$0 plot @moves --out ./moves", "is an input");
  here.succeeds("$0 plot 2,5,7 --out game.svg");
  here.spares("shard-0.db", "$0 verify t.thm --store shard-0.db 1<>shard-0.db", "standard output goes to this file");
  here.write("drawn.svg", "<svg/>");
  here.spares("drawn.svg", "$0 plot 2,5,7 --out drawn.svg", "add --force");
  here.write("figure.svg", "<svg><text>mine</text>" + here.read("game.svg") + "</svg>");
  here.spares("figure.svg", "$0 plot 2,5,7 --out figure.svg", "has been edited");
  check_has(here.run("$0 verify t.thm --store new.db --report new.db").err, "is an input");
  check_has(here.run("$0 regress t.thm --junit both --report both").err, "the same file");

  here.succeeds("$0 plot 2,5,7 --out link.svg --force && [ -L link.svg ]");
  BOOST_CHECK_EQUAL(here.read("paper.tex"), here.read("game.svg"));
}

BOOST_AUTO_TEST_CASE(our_own_output_an_empty_file_and_a_device_are_written) {
  const Workspace here;
  for (const char* line :
       {"$0 plot 2,5,7 --out", "$0 prove t.thm --report", "$0 regress t.thm --junit", "$0 discover 2,c --out"}) {
    const std::string command = line;
    here.succeeds("rm -f f; : >f; chmod 640 f; " + command + " f && " + command +
                  " f && [ -s f ] && [ $(stat -c %a f) = 640 ]");
    here.succeeds(command + " /dev/null");
    check_has(here.run(command + " /dev/stdout >log; cat log").out, here.read("f").substr(0, 15));
  }
  for (const std::string kind : {"lean", "smt2"})
    here.succeeds("for i in 1 2; do $0 export t.thm --to " + kind + " --out out; done");
  BOOST_CHECK_EQUAL(here.run("find . -name '.nimprove*'").out, "");
}

BOOST_AUTO_TEST_CASE(an_edit_of_any_output_needs_force) {
  const Workspace here;
  for (const auto& [command, file] : Cases{{"$0 discover 2,c --out f.thm", "f.thm"},
                                           {"$0 export t.thm --to lean --out out", "out/Proof.lean"},
                                           {"$0 export t.thm --to smt2 --out out", "out/index.md"},
                                           {"$0 export t.thm --to smt2 --out out", "out/01-t-01.smt2"},
                                           {"$0 prove t.thm --report r.html", "r.html"},
                                           {"$0 regress t.thm --junit j.xml", "j.xml"},
                                           {"$0 plot 2,5,7 --out p.svg", "p.svg"},
                                           {"$0 plot 2,5,7 --out p.png", "p.png"},
                                           {"$0 plot 2,5,7 --out p.pdf", "p.pdf"}}) {
    here.succeeds(command + " && " + command);
    const std::string written = here.read(file);
    std::string changed = written;
    changed[changed.size() / 2] ^= 1;
    for (const std::string& edited : {written + "mine\n", "mine\n" + written, changed}) {
      here.write(file, edited);
      here.spares(file, command, "has been edited");
    }
    here.succeeds(command + " --force && " + command);
    if (file != "p.png" && file != "p.pdf") here.succeeds("sed -i 's/$/\\r/' " + file + " && " + command);
  }
  here.succeeds("xmllint --noout j.xml p.svg && $0 plot 2,5 >q.svg && $0 plot 2,7 --out q.svg");
  here.succeeds("cp out/01-t-01.smt2 out/keep.smt2 && echo mine >out/09-own-01.smt2");
  here.succeeds("$0 export t.thm --to smt2 --out out --force && [ -f out/keep.smt2 ] && [ -f out/09-own-01.smt2 ]");
  here.succeeds("echo mine >>out/02-u-01.smt2");
  here.spares("out/02-u-01.smt2", "$0 export t.thm --only t --to smt2 --out out", "has been edited");
}

BOOST_AUTO_TEST_CASE(the_checksums_of_earlier_releases_fit) {
  const Workspace here;
  const std::string notice = " Checksum 18572a97. If this file is edited, nimprove replaces it only with --force.";
  for (const std::string& line : {"#" + notice, "--" + notice, ";" + notice, "<!--" + notice + " -->"}) {
    here.write("f", "a\n" + line + "\nb\n");
    here.succeeds("$0 plot 2,5 --out f");
  }
}

BOOST_AUTO_TEST_CASE(a_failed_export_leaves_the_last_good_one) {
  for (const auto& [kind, file] : Cases{{"lean", "out/Proof.lean"}, {"smt2", "out/02-u-01.smt2"}}) {
    const Workspace here;
    const std::string command = "$0 export t.thm --to " + kind + " --out out";
    here.succeeds(command);
    here.spares(file, command + " --timeout 0.000001", "nothing was written", 3);
    here.write("t.thm", "params a\ntheorem t: a < a + 1\ntheorem u: 1 / a > 0");
    here.spares(file, command, "division by zero");
    here.spares(file, command + " --force", "division by zero");
    here.write("t.thm", "game {3, 24, 91, 112, 115}\ntheorem t: true\ntheorem u: period > 0");
    here.spares(file, "timeout --preserve-status 1 " + command, "", 130);
    here.write("t.thm", "params a\ntheorem t: a < a + 1\ntheorem u: a > 0");
    BOOST_CHECK_EQUAL(here.run(command).code, 1);
    // Proof.lean states the earlier theorem in full, so it cannot pass for a proof of this one.
    BOOST_CHECK_EQUAL(fs::exists(here.path(file)), kind == "lean");
  }
}

BOOST_AUTO_TEST_CASE(a_failed_export_still_withdraws_what_is_refuted) {
  const Workspace here;
  const std::string command = "$0 export t.thm --to smt2 --out out";
  here.succeeds(command);
  here.write("t.thm", "params a\ntheorem t: a > 0\ntheorem u: 1 / a > 0");
  here.spares("out/02-u-01.smt2", command, "'t' is now refuted");
  BOOST_CHECK_EQUAL(here.run("ls out").out, "02-u-01.smt2\nindex.md\n");
  check_has(here.read("out/index.md"), "`t` has since been refuted");
  here.succeeds("echo 'theorem v: 1 < 2' >t.thm && " + command + " && [ ! -e out/02-u-01.smt2 ]");
}

BOOST_AUTO_TEST_CASE(closed_streams_never_reach_a_file) {
  const Workspace here;
  const std::string sweep = "$0 verify t.thm --engine exact --store t.db";
  for (const std::string closed : {" >&-", " <&- >&-", " >&- 2>&-", " <&- >&- 2>&-", " --format json >&-"}) {
    BOOST_CHECK_EQUAL(here.run("rm -f t.db; " + sweep + closed).code, 2);
    check_has(here.run(sweep).out, "2 as declared");
    BOOST_CHECK_EQUAL(here.run("$0 merge t.db --out all.db" + closed).code, 2);
    check_has(here.run("$0 merge all.db").out, "2 as declared");
  }
  here.write("long.thm", "params a\nrange a = 1..10^12\ngame {1, a}\nclaim c: period > 1");
  // Progress is first logged after half a second.
  const Ending stopped = here.run(
      "{ $0 verify long.thm --engine exact --store long.db --progress 2>&- & } && until [ -s long.db ]; do sleep 0.1; "
      "done; sleep 2; kill $!; wait $!");
  BOOST_CHECK_EQUAL(stopped.code, 130);
  BOOST_CHECK(here.read("long.db").starts_with("SQLite format 3"));
  check_has(here.run("$0 seq 2,5 --to 9 >&-").err, "standard output: error: cannot write");
  BOOST_CHECK_EQUAL(here.run("$0 plot 2,5 --out /dev/stderr 2>&-").code, 2);
  here.succeeds("$0 plot 2,5 --out a.png <&- >&- 2>&- && $0 plot 2,5 --out b.png && cmp a.png b.png");
}

BOOST_AUTO_TEST_CASE(a_full_disk_leaves_the_earlier_file_whole) {
  const Workspace here;
  here.succeeds("$0 plot 2,5,7 --out game.svg && $0 export t.thm --to lean --out out");
  here.spares("game.svg", "ulimit -f 2; $0 plot 2,5,9 --out game.svg", "cannot write: File too large");
  here.spares("out/Proof.lean", "ulimit -f 2; $0 export t.thm --only t --to lean --out out", "cannot write");
  BOOST_CHECK_EQUAL(here.run("ulimit -f 2; $0 plot 2,5,9 --out new.svg").code, 2);
  BOOST_CHECK_EQUAL(here.run("find . -name new.svg -o -name '.nimprove*'").out, "");
}

BOOST_AUTO_TEST_CASE(interrupted_json_is_valid) {
  const Workspace here;
  const std::string slow = "3,24,91,112,115";
  here.write("slow.thm", "params a\nrange a = 1..10^9\ngame (if a < 9 then {a} else {" + slow +
                             "})\ntheorem quick: true\ntheorem t: period > 0");
  for (const std::string& arguments :
       {"period " + slow, "play " + slow + ":10^20",
        "seq " + slow + " --to 10^11 --of remoteness --summary --max-heap 10^12",
        std::string("seq 1..5000 --to 10^10 --of remoteness"), std::string("table slow.thm --of period"),
        std::string("verify slow.thm --engine exact --only t"), std::string("discover 100,201,307,c")}) {
    for (const std::string signal : {"INT", "TERM"}) {
      const Ending ending =
          here.run("timeout --preserve-status -s " + signal + " 0.7 $0 " + arguments + " --format json");
      BOOST_CHECK_MESSAGE(ending.code == 130, arguments << " ends with " << ending.code);
      BOOST_CHECK_MESSAGE(
          nlohmann::json::accept(ending.out) && nlohmann::json::parse(ending.out)["interrupted"] == true, arguments);
    }
  }
  const Ending cut =
      nimprove({"seq", "2,5", "--of", "remoteness", "--to", "10^9", "--max-heap", "10^5", "--format", "json"});
  BOOST_CHECK_EQUAL(cut.code, 3);
  BOOST_CHECK_EQUAL(nlohmann::json::parse(cut.out)["incomplete"], true);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace nimprove::test
