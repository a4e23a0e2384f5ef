// `table` prints expressions at each instance of a file's range. Rows are streamed, so a table may be of any length.
#include "verify/sweep/table.hpp"
#include "cli/commands/command.hpp"
#include "cli/commands/shared_flags.hpp"
#include "cli/io/json_value.hpp"
#include "cli/report/progress.hpp"
#include "verify/show/text/latex_table.hpp"
#include "verify/show/text/markup.hpp"

namespace nimprove::cli {
namespace {

/// The text around and between cells, and that of a cell.
struct TableStyle {
  std::string (*title)(std::string_view);
  std::string (*cell)(const exact::Value&);
  std::string_view unknown;
  std::string head_start, head_end;
  std::string_view row_start, between_cells, row_end, between_rows, end;
  bool is_latex = false;
  bool is_json = false;
};

std::string csv_cell(const exact::Value& value) {
  return std::holds_alternative<Number>(value) ? exact::written(value) : print::csv_text(exact::written(value));
}

std::string latex_cell(const exact::Value& value) {
  return std::holds_alternative<Number>(value) ? "$" + exact::written(value) + "$"
                                               : print::latex_text(exact::written(value));
}

std::string latex_columns(const lang::Theory& theory) {
  return std::string(theory.parameters.size(), 'r') + (theory.parameters.empty() ? "" : "|") +
         std::string(theory.columns.size(), 'r');
}

TableStyle table_style(Format format) {
  if (format == Format::latex)
    return {print::latex_text, latex_cell, "unknown", "", " \\\\\n\\hline\n", "", " & ", " \\\\\n", "", "", true};
  if (format == Format::json)
    return {json_string, json_value, "null", R"({"format": 1, "columns": [)", R"(], "rows": [)", "\n[", ", ", "]", ",",
            "]}\n",      false,      true};
  return {print::csv_text, csv_cell, "unknown", "", "\n", "", ",", "\n", "", ""};
}

/// Streams a table. The head waits for the first row, so that bad input prints nothing.
class TableWriter {
 public:
  TableWriter(Console& console, const lang::Theory& theory, TableStyle style)
      : console_(console), style_(std::move(style)), buffer_(style_.head_start) {
    std::vector<std::string> titles;
    for (const lang::Parameter& parameter : theory.parameters)
      titles.emplace_back(style_.is_latex ? parameter.declared.text() : parameter.name);
    for (const lang::Column& column : theory.columns) titles.push_back(column.title);
    add_cells(buffer_, titles, style_.title);
    buffer_ += style_.head_end;
    if (style_.is_latex) latex_.emplace(latex_columns(theory), std::exchange(buffer_, {}));
  }

  [[nodiscard]] bool has_rows() const { return has_rows_; }

  void add(std::span<const sweep::Record> records) {
    for (const sweep::Record& record : records) {
      if (std::exchange(has_rows_, true)) buffer_ += style_.between_rows;
      std::string row;
      std::string& text = latex_ ? row : buffer_;
      text += style_.row_start;
      add_cells(text, record,
                [this](const auto& value) { return value ? style_.cell(*value) : std::string(style_.unknown); });
      text += style_.row_end;
      if (latex_) buffer_ += latex_->add(row);
    }
    if (records.empty()) return;
    style_.is_json ? console_.write_json_part(buffer_, "]") : console_.write_out(buffer_);
    buffer_.clear();
  }

  void finish() { console_.write_out(latex_ ? buffer_ + latex_->finish() : buffer_ += style_.end); }

 private:
  template <class Cells, class Written>
  void add_cells(std::string& text, const Cells& cells, const Written& written) const {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (i > 0) text += style_.between_cells;
      text += written(cells[i]);
    }
  }

  Console& console_;
  TableStyle style_;
  std::string buffer_;
  std::optional<print::LatexTable> latex_;
  bool has_rows_ = false;
};

class Table final : public Command {
 public:
  void declare(Flags& flags) override {
    flags.operand("FILE", file_, "A theorem file");
    flags.list("--of", "EXPR,...", columns_, "The expressions, between commas; may be repeated").is_required = true;
    declare_ranges(flags, ranges_);
    declare_progress(flags, progress);
    declare_limits(flags, options_);
  }
  ExitCode run(Console& console, Interruption& interruption) override;

 private:
  std::string file_;
  std::vector<std::string> columns_;
  std::vector<std::string> ranges_;
  sweep::Options options_;
};

ExitCode Table::run(Console& console, Interruption& interruption) {
  attach(options_, console, interruption.token());
  const lang::Theory theory = lang::read_theory(Source::read(file_), ranges_, columns_);
  TableWriter writer(console, theory, table_style(format));
  std::optional<std::string> doubt;
  try {
    doubt = sweep::tabulate(theory, options_, [&](std::span<const sweep::Record> records) { writer.add(records); });
  } catch (const std::runtime_error&) {
    if (writer.has_rows() && format != Format::json) writer.finish();  // The rows so far are right, and stay readable.
    throw;
  }
  writer.finish();
  if (doubt) console.write_error("nimprove: " + printable(*doubt));
  return doubt ? ExitCode::undecided : ExitCode::success;
}

}  // namespace

std::unique_ptr<Command> table_command() { return std::make_unique<Table>(); }

}  // namespace nimprove::cli
