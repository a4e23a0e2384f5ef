// The results that a run has so far, and the forms in which they are shown: text, JSON, JUnit XML and HTML.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>

#include "cli/io/console.hpp"
#include "cli/io/lean_check.hpp"
#include "solver/positions.hpp"
#include "verify/discover/discovery.hpp"
#include "verify/discover/one_game.hpp"
#include "verify/show/outline/outline.hpp"
#include "verify/show/text/result_text.hpp"
#include "verify/system/files.hpp"
#include "verify/terms/sequence.hpp"

namespace nimprove::cli {

/// All that a run has come to so far.
struct Report {
  struct Entry {
    std::shared_ptr<const lang::Theory> theory;
    decide::Result result;
    bool states_ranges = false;  ///< They are not the ones that the user gave, but come from stores.
    std::optional<outline::Outline> outline = std::nullopt;  ///< If one is to be shown.
  };
  struct Error {
    std::string file;
    std::string message;
    std::optional<Diagnostic::Location> location = std::nullopt;
  };
  std::vector<Entry> entries;
  std::vector<Error> errors;
  std::optional<LeanVerdict> check;
  bool interrupted = false;
};

std::string summary_text(const Report& report);
std::string report_json(const Report& report, bool explain);
std::string report_junit(const Report& report);
/// One page that needs no other file. Its pictures take some computing, and are left out after a request to stop.
std::string report_html(const Report& report, const sweep::Options& options);

/// What `discover` found.
std::string discovery_json(const discover::GameDiscovery& discovery);
std::string discovery_json(const discover::Family& family, const discover::Discovery& discovery);

// Single values as our JSON has them. Long output is put together from these, so that it can be streamed.

/// Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);
/// A number is a string if it is a fraction or needs more than 63 bits. A set is a list.
std::string json_value(const exact::Value& value);

/// What the user wants besides the verdicts.
struct ReportOptions {
  bool explain = false;
  bool lists_failures = false;  ///< At the end, once more.
  std::string page;             ///< The path of an HTML report, if any.
  std::string junit;
  bool force = false;
};

/// Prints results as they come, and writes the files that were asked for at the end.
/// Results come in numbered sections, which threads may fill at the same time. They are printed in order.
class Printer {
 public:
  Printer(Format format, const ReportOptions& wanted, const files::FileWriter& files, const decide::Options& options,
          Console& console)
      : format_(format), wanted_(wanted), options_(options), console_(console), files_(files) {}

  /// Runs `work` and closes the section. An InputError from it becomes part of the report.
  void fill(std::size_t section, const std::string& file, const std::function<void()>& work);
  void heading(std::size_t section, const std::string& text);
  void add(std::size_t section, Report::Entry entry, std::size_t name_width);
  /// Adds the result of each chosen statement as it comes.
  void add_each(std::size_t section, const std::shared_ptr<const lang::Theory>& theory,
                const std::vector<std::size_t>& chosen, const std::function<decide::Result(std::size_t)>& decide);
  void add(LeanVerdict check);
  void add_error(std::size_t section, const Report::Error& error);
  /// Prints the rest, and writes the files. After Ctrl-C, another thread may call it while results still come.
  ExitCode finish(bool interrupted);

 private:
  struct Section {
    std::string text;
    Report report;
    bool closed = false;
  };
  void update(std::size_t section, const std::function<void(Section&)>& change);
  void flush(bool all);
  void print(const std::string& text);

  Format format_;
  ReportOptions wanted_;
  decide::Options options_;
  std::mutex mutex_;
  Console& console_;
  files::FileWriter files_;
  std::deque<Section> sections_;
  std::size_t current_ = 0;  // Those before it have been printed and are in `report_`.
  Report report_;
  bool unread_ = false;
  bool finished_ = false;
};

struct BoxOutput {
  terms::Quantity of;
  Format format;  ///< Any of `seq` but a b-file.
  bool is_summary;
  Number first_index;  ///< Of a list of positions.
};

/// What `seq` prints for a game on several heaps.
void write_box(Console& console, exact::PositionGame& game, const solver::Box& box, const BoxOutput& wanted);

/// Streams a sequence in one of the formats of `seq`, in constant memory.
class SeqWriter {
 public:
  SeqWriter(Console& console, terms::Quantity of, Format format);

  /// The index of the next term.
  void number_from(const Number& index) { index_ = index; }
  /// For outcomes, 0 is P and 1 is N.
  void add(const Number& term);
  /// Each of the terms, raised by `lift`. This is many times faster than one by one.
  void add(std::span<const std::uint32_t> terms, const Number& lift);
  void add(std::span<const std::uint64_t> terms, const Number& lift);
  void finish();

 private:
  void append(const Number& number);
  static constexpr std::size_t batch = 256;
  /// Appends so many terms to a line of text, unless one of them needs more than a character.
  bool append_characters(const std::uint32_t* terms);
  void flush_if_full();

  Console& console_;
  Format format_;
  bool letters_;
  print::TerminalColours colours_;
  Number index_;
  bool empty_ = true;
  std::string buffer_;
};

}  // namespace nimprove::cli
