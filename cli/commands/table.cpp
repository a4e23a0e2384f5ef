// `table` prints expressions at each instance of a file's range. Rows are streamed, so a table may be of any length.
#include "cli/commands/command.hpp"
#include "verify/show/text/latex_table.hpp"
#include "verify/show/text/markup.hpp"

namespace nimprove::cli {
namespace {

/// The head waits for the first row, so that bad input prints nothing.
class Table final : public Command {
 public:
  Table()
      : Command({"table",
                 "Print expressions at each instance of a file's range",
                 "table proofs/additive.thm --of 'period, preperiod' --range a=2..9",
                 {Format::csv, Format::json, Format::latex}}) {
    declare_file();
    list("--of", "EXPR,...", columns_, "The expressions, between commas; may be repeated").is_required = true;
    declare_ranges();
    declare_progress();
    declare_limits();
  }

  ExitCode run() override {
    const auto theory = read_theory(file_, columns_);
    start(*theory);
    std::optional<std::string> doubt;
    try {
      doubt = sweep::tabulate(*theory, options_, [&](std::span<const sweep::Record> records) { add(records); });
    } catch (const std::runtime_error&) {
      if (has_rows_ && format_ != Format::json) finish();  // The rows so far are right.
      throw;
    }
    finish();
    return end_with(doubt);
  }

 private:
  void start(const lang::Theory& theory) {
    between_cells_ = format_ == Format::latex ? " & " : format_ == Format::json ? ", " : ",";
    std::vector<std::string> titles;
    for (const lang::Parameter& parameter : theory.parameters)
      titles.push_back(escaped(format_ == Format::latex ? parameter.declared.text() : parameter.name));
    for (const lang::Column& column : theory.columns) titles.push_back(escaped(column.title));
    const std::string head = fmt::format("{}", fmt::join(titles, between_cells_));
    if (format_ == Format::latex) {
      const std::size_t left = theory.parameters.size();
      latex_.emplace(std::string(left, 'r') + (left == 0 ? "" : "|") + std::string(theory.columns.size(), 'r'),
                     head + " \\\\\n\\hline\n");
    } else {
      buffer_ = format_ == Format::json ? R"({"format": 1, "columns": [)" + head + R"(], "rows": [)" : head + '\n';
    }
  }

  void add(std::span<const sweep::Record> records) {
    std::string row;
    for (const sweep::Record& record : records) {
      row.clear();
      for (std::size_t i = 0; i < record.size(); ++i) row.append(i > 0 ? between_cells_ : "").append(cell(record[i]));
      if (format_ == Format::json) buffer_.append(has_rows_ ? ",\n[" : "\n[").append(row) += ']';
      if (format_ == Format::csv) buffer_.append(row) += '\n';
      if (latex_) buffer_ += latex_->add(row + " \\\\\n");
      has_rows_ = true;
    }
    if (records.empty()) return;
    console_->write_out(buffer_, format_ == Format::json);
    buffer_.clear();
  }

  void finish() { console_->write_out(buffer_ + (latex_ ? latex_->finish() : format_ == Format::json ? "]}\n" : "")); }

  [[nodiscard]] std::string escaped(std::string_view text) const {
    return (format_ == Format::latex  ? print::latex_text
            : format_ == Format::json ? json_string
                                      : print::csv_text)(text);
  }

  [[nodiscard]] std::string cell(const std::optional<exact::Value>& value) const {
    if (format_ == Format::json) return value ? json_value(*value) : "null";
    if (!value) return "unknown";
    if (!std::holds_alternative<Number>(*value)) return escaped(exact::written(*value));
    return latex_ ? "$" + exact::written(*value) + "$" : exact::written(*value);
  }

  std::vector<std::string> columns_;
  std::string_view between_cells_;
  std::string buffer_;
  std::optional<print::LatexTable> latex_;
  bool has_rows_ = false;
};

}  // namespace

std::unique_ptr<Command> table_command() { return std::make_unique<Table>(); }

}  // namespace nimprove::cli
