// A theorem file from the command line, and the statements of it that are asked about.
#pragma once

#include <memory>

#include "cli/commands/flags.hpp"
#include "cli/report/printer.hpp"

namespace nimprove::cli {

/// What `verify`, `prove` and `export` take.
struct TheoremOptions {
  std::string file;
  std::vector<std::string> ranges;
  std::vector<std::string> only;
  decide::Options deciding;
  ReportOptions report;

  /// Declares the file, --only and the limits.
  void declare(Flags& flags);
};

struct TheoremArgument {
  /// Reads the file. Without `only`, all statements are chosen. Throws InputError.
  TheoremArgument(const TheoremOptions& options, Printer& printer, std::size_t section = 0);

  /// Prints the result of each chosen statement as it comes.
  void report(const std::function<decide::Result(std::size_t statement)>& decide) const;

  std::shared_ptr<const lang::Theory> theory;
  std::vector<std::size_t> chosen;  ///< In the file's order.

 private:
  Printer& printer_;
  std::size_t section_;
};

}  // namespace nimprove::cli
