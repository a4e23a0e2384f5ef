// `export --check`, with a script in the place of Lean. lean_kernel tries the real one.
#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

#include "tests/support/check.hpp"

namespace nimprove::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* two_theorems = "theorem first: 1 < 2\ntheorem at: 2 < 3\n";
constexpr const char* first_is_clean = "echo \"'first' depends on axioms: [propext, Classical.choice, Quot.sound]\"\n";
constexpr const char* second_is_clean = "echo \"'Theorem.at' does not depend on any axioms\"\n";

/// The start of a script that tells this version, and accepts an empty file.
std::string lean_of(const std::string& version) {
  return "#!/bin/sh\ncase $1 in --version) echo 'Lean (version " + version +
         ", Release)'; exit;; /dev/null) exit;; esac\n";
}

/// A folder that is the whole PATH.
class Mocked {
 public:
  explicit Mocked(const std::string& script, const std::string& start = lean_of("4.33.0")) {
    fs::permissions(scratch.write("bin/lean", start + script), fs::perms::owner_all);
  }

  [[nodiscard]] Process start(const std::string& theorems, const std::vector<std::string>& flags = {}) const {
    std::vector<std::string> command{"env", "PATH=" + scratch.path("bin"), program_path(), "export"};
    command.insert(command.end(), {scratch.write("t.thm", theorems), "--to", "lean", "--out", out(), "--check"});
    command.insert(command.end(), flags.begin(), flags.end());
    return Process(command);
  }
  [[nodiscard]] std::string out() const { return scratch.path("out; $(x) 'y'"); }

  Scratch scratch;
};

void check_fails(const std::string& script, const std::string& said) {
  const Ending ending = Mocked(script).start(two_theorems).wait();
  BOOST_CHECK_EQUAL(ending.code, 3);
  check_has(ending.out, "Proof.lean FAILED: " + said);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(cli_check)

BOOST_AUTO_TEST_CASE(lean_gets_the_written_file_and_accepts_it) {
  const Mocked mocked(std::string(R"([ $# = 1 ] && read -r line < "$1" && [ -n "$line" ] || exit 1)") + "\n" +
                      first_is_clean + second_is_clean);
  const Ending ending = mocked.start(two_theorems).wait();
  BOOST_CHECK_EQUAL(ending.code, 0);
  check_has(ending.out, "Lean accepts " + mocked.out() + "/Proof.lean, with the standard axioms only.");
  BOOST_CHECK_EQUAL(nlohmann::json::parse(mocked.start(two_theorems, {"--format", "json"}).wait().out)["check"],
                    (nlohmann::json{{"file", mocked.out() + "/Proof.lean"}, {"accepted", true}}));
  // An accepted file does not make up for a false theorem.
  BOOST_CHECK_EQUAL(mocked.start(std::string(two_theorems) + "theorem wrong: 2 < 1").wait().code, 1);
}

BOOST_AUTO_TEST_CASE(a_rejection_fails) {
  const std::string clean = std::string(first_is_clean) + second_is_clean;
  check_fails("echo 'Proof.lean:9:0: error: wrong' >&2\n" + clean + "exit 1",
              "lean ended with the exit code 1\n  Proof.lean:9:0: error: wrong\n");
  check_fails(clean + "kill -TERM $$", "lean was ended by signal 15");
  const auto check =
      nlohmann::json::parse(Mocked("echo no; exit 7").start(two_theorems, {"--format", "json"}).wait().out)["check"];
  BOOST_CHECK_EQUAL(check["accepted"], false);
  BOOST_CHECK_EQUAL(check["reason"], "lean ended with the exit code 7, and named no fault in the proof");
  BOOST_CHECK_EQUAL(check["output"], "no\n");
}

BOOST_AUTO_TEST_CASE(every_theorem_must_list_standard_axioms) {
  const auto listing = [](const std::string& axioms) {
    return std::string(first_is_clean) + "echo \"'Theorem.«at»' depends on axioms: [" + axioms + "\"\n";
  };
  BOOST_CHECK_EQUAL(Mocked(listing("propext,\n Quot.sound]")).start(two_theorems).wait().code, 0);
  check_fails(listing("propext,\n sorryAx]"), "'Theorem.at' depends on sorryAx, which is not a standard axiom");
  check_fails(listing("Lean.ofReduceBool]") + second_is_clean, "'Theorem.at' depends on Lean.ofReduceBool");
  check_fails(listing("propext2]"), "'Theorem.at' depends on propext2");
  check_fails(listing("propext"), "lean did not list the axioms of 'Theorem.at'");
  check_fails(second_is_clean, "lean did not list the axioms of 'first'");
  check_fails("", "lean did not list the axioms of ");
}

BOOST_AUTO_TEST_CASE(an_earlier_export_does_not_pass_for_this_one) {
  const Mocked mocked(std::string(first_is_clean) + second_is_clean);
  check_has(mocked.start("theorem first: 2 < 1").wait().out, "FAILED: it has no theorem");
  BOOST_CHECK_EQUAL(mocked.start(two_theorems).wait().code, 0);
  check_has(mocked.start("theorem first: 1 < 2\ntheorem at: 3 < 2").wait().out, "FAILED: it is from an earlier export");
}

BOOST_AUTO_TEST_CASE(bad_usage) {
  const Mocked mocked("");
  fs::permissions(mocked.scratch.path("bin/lean"), fs::perms::owner_read);
  const Ending missing = mocked.start(two_theorems).wait();
  BOOST_CHECK_EQUAL(missing.code, 2);
  check_has(missing.err, "there is no program 'lean' on the PATH");
  BOOST_CHECK(!fs::exists(mocked.out()));

  const Ending other =
      nimprove({"export", mocked.scratch.path("t.thm"), "--to", "smt2", "--out", mocked.out(), "--check"});
  BOOST_CHECK_EQUAL(other.code, 2);
  check_has(other.err, "it needs --to lean");
}

BOOST_AUTO_TEST_CASE(a_broken_toolchain_is_no_rejection) {
  for (const auto& [start, said] : Cases{{"#!/no/such/interpreter\n", "installation of Lean is broken"},
                                         {"#!/bin/sh\necho no default toolchain; exit 1\n", "no default toolchain"},
                                         {"#!/bin/sh\necho lean 1.0.2\n", "does not say which version"},
                                         {lean_of("4.9.0"), "this is Lean 4.9, and the proofs need version 4.33"},
                                         {lean_of("3.51.1"), "this is Lean 3.51"}}) {
    const Mocked mocked("", start);
    const Ending ending = mocked.start(two_theorems).wait();
    BOOST_CHECK_EQUAL(ending.code, 2);
    check_has(ending.err, said);
    BOOST_CHECK(!fs::exists(mocked.out()));
  }
  const Ending no_library = Mocked("echo \"$1:1:0: error: unknown module prefix 'Init'\"; exit 1",
                                   "#!/bin/sh\n[ \"$1\" = --version ] && echo 'Lean (version 4.33.0)' && exit\n")
                                .start(two_theorems)
                                .wait();
  BOOST_CHECK_EQUAL(no_library.code, 2);
  check_has(no_library.err, "installation of Lean is broken");
  check_has(Mocked("echo \"$1:9:0: error: wrong\"; exit 1", lean_of("4.100.0")).start(two_theorems).wait().out,
            "it is Lean 4.100, and the file is written for 4.33");
}

BOOST_AUTO_TEST_CASE(nothing_that_lean_started_goes_on) {
  const auto eventually = [](const auto& is_so) {
    for (int wait = 0; wait < 6000 && !is_so(); ++wait) std::this_thread::sleep_for(std::chrono::milliseconds(10));
    return is_so();
  };
  // Without a signal, the script ends by itself and leaves its child behind.
  for (const auto& [signal, code] : {std::pair(SIGTERM, 130), std::pair(SIGKILL, -SIGKILL), std::pair(0, 3)}) {
    const Mocked mocked(std::string("/bin/sleep 600 &\necho $! > \"$1.id\"\n") + (signal != 0 ? "wait" : ""));
    Process process = mocked.start(two_theorems);
    const std::string id = mocked.out() + "/Proof.lean.id";
    BOOST_REQUIRE(eventually([&] { return !read_file(id).empty(); }));
    process.signal(signal);
    BOOST_CHECK_EQUAL(process.wait().code, code);
    BOOST_CHECK(eventually([&] { return !fs::exists("/proc/" + std::to_string(std::stoi(read_file(id))) + "/exe"); }));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
