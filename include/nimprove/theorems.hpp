// A theorem file: the verdicts on its statements, tables over its range, and proofs for other programs.
// Link with nimprove::verify.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "nimprove/control.hpp"

namespace nimprove {

/// The flags of the same names.
struct Request {
  std::vector<std::string> only = {};  ///< Names of statements; without any, all are meant.
  std::optional<double> timeout = {};  ///< In seconds.
  unsigned jobs = 0;                   ///< Threads; 0 for all cores.
  std::uint64_t max_heap = 0;          ///< 0 for the program's default, and so for the next.
  std::uint64_t max_steps = 0;
  enum class Engine { automatic, z3, exact };
  Engine engine = Engine::automatic;  ///< For `verify`.
};

/// An integer beyond 64 bits in decimal, or a fraction such as "3/11".
struct LongNumber {
  std::string text;
};
/// As a theorem file would write it.
struct WordText {
  std::string text;
};
using ExactNumber = std::variant<std::int64_t, LongNumber>;
/// The first alternative is a value that a limit kept from being computed, and the last a finite set.
using Value = std::variant<std::monostate, bool, std::int64_t, LongNumber, WordText, std::vector<ExactNumber>>;

/// The verdict on one statement. A field that JSON also has means the same as there.
struct Result {
  std::string name;
  std::string kind;
  std::string verdict;
  bool as_declared = false;
  std::string by;
  std::string method;
  std::string reason;
  double seconds = 0;
  std::optional<std::uint64_t> instances;
  std::optional<std::uint64_t> relevant;
  /// The parameters and then the variables, with their names in ASCII.
  std::optional<std::vector<std::pair<std::string, Value>>> counterexample;
  bool least = false;
  std::vector<std::string> explanation;  ///< The lines of --explain, without the tables that take more proofs.
  std::string text;                      ///< As the program prints it.
  std::string read_as;
  std::string stopped_by;
};

struct Table {
  std::vector<std::string> titles;  ///< The parameters in ASCII, and then the expressions as they were written.
  std::vector<std::vector<Value>> columns;
  std::string doubt;  ///< Why values or rows are missing. Empty if none are.
};

enum class ProofFormat { lean, smt2, latex };

struct Proofs {
  std::vector<Result> results;  ///< A statement that is true but not exported is "unknown" here.
  std::vector<std::pair<std::string, std::string>> files;  ///< The name and the text of each.
};

/// Each call reads the text afresh, and may throw BadInput, LimitReached or Interrupted. Several threads may call at
/// once.
struct Theorems {
  std::string text;
  std::string file = "input.thm";        ///< The name that messages give the text.
  std::vector<std::string> ranges = {};  ///< Such as "a=2..1000". Each replaces the file's range of that parameter.

  static Theorems read(const std::filesystem::path& path);

  /// On the range.
  [[nodiscard]] std::vector<Result> verify(const Request& request = {}, const Control& control = {}) const;
  /// For all parameters.
  [[nodiscard]] std::vector<Result> prove(const Request& request = {}, const Control& control = {}) const;
  /// One row for each instance of the range. Each text is an expression, or several between commas.
  [[nodiscard]] Table table(const std::vector<std::string>& expressions, const Request& request = {},
                            const Control& control = {}) const;
  /// Of the theorems, or the statements that the request names. Nothing is written to the disk.
  [[nodiscard]] Proofs export_proofs(ProofFormat format, const Request& request = {},
                                     const Control& control = {}) const;
};

}  // namespace nimprove
