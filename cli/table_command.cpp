#include "cli/commands.hpp"
#include "cli/json.hpp"
#include "cli/markup.hpp"
#include "cli/values.hpp"
#include "verify/lang/warnings.hpp"
#include "verify/run/table.hpp"

namespace nimprove::cli {
namespace {

/// The text around and between cells, and that of a cell.
struct TableStyle {
  std::string (*title)(std::string_view);
  std::string (*cell)(const exact::Value&);
  std::string_view unknown;
  std::string head_start, head_end;
  std::string_view row_start, between_cells, row_end, between_rows, end;
  bool keeps_greek = false;
  bool is_json = false;
};

std::string csv_cell(const exact::Value& value) {
  return std::holds_alternative<lang::Number>(value) ? exact::written(value) : csv_text(exact::written(value));
}

std::string latex_cell(const exact::Value& value) {
  return std::holds_alternative<lang::Number>(value) ? "$" + exact::written(value) + "$"
                                                     : latex_text(exact::written(value));
}

TableStyle table_style(const std::string& format, const lang::Theory& theory) {
  if (format == "latex") {
    const std::string columns = std::string(theory.parameters.size(), 'r') + (theory.parameters.empty() ? "" : "|") +
                                std::string(theory.columns.size(), 'r');
    return {latex_text,
            latex_cell,
            "unknown",
            "\\begin{tabular}{" + columns + "}\n",
            " \\\\\n\\hline\n",
            "",
            " & ",
            " \\\\\n",
            "",
            "\\end{tabular}\n",
            true};
  }
  if (format == "json")
    return {json_string, json_value, "null", R"({"format": 1, "columns": [)", R"(], "rows": [)", "\n[", ", ", "]", ",",
            "]}\n",      false,      true};
  return {csv_text, csv_cell, "unknown", "", "\n", "", ",", "\n", "", ""};
}

/// Streams a table. The head waits for the first row, so that bad input prints nothing.
class TableWriter {
 public:
  TableWriter(StatusLine& status, const lang::Theory& theory, TableStyle style)
      : status_(status), style_(std::move(style)), buffer_(style_.head_start) {
    std::vector<std::string> titles;
    for (const lang::Parameter& parameter : theory.parameters)
      titles.emplace_back(style_.keeps_greek ? parameter.declared.text() : parameter.name);
    for (const lang::Column& column : theory.columns) titles.push_back(column.title);
    add_cells(titles, style_.title);
    buffer_ += style_.head_end;
  }

  [[nodiscard]] bool has_rows() const { return has_rows_; }

  void add(std::span<const run::Record> records) {
    for (const run::Record& record : records) {
      if (std::exchange(has_rows_, true)) buffer_ += style_.between_rows;
      buffer_ += style_.row_start;
      add_cells(record,
                [this](const auto& value) { return value ? style_.cell(*value) : std::string(style_.unknown); });
      buffer_ += style_.row_end;
    }
    if (records.empty()) return;
    style_.is_json ? status_.write_json_part(buffer_, "]") : status_.write_out(buffer_);
    buffer_.clear();
  }

  void finish() { status_.write_out(buffer_ += style_.end); }

 private:
  template <class Cells, class Text>
  void add_cells(const Cells& cells, const Text& text) {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (i > 0) buffer_ += style_.between_cells;
      buffer_ += text(cells[i]);
    }
  }

  StatusLine& status_;
  TableStyle style_;
  std::string buffer_;
  bool has_rows_ = false;
};

}  // namespace

ExitCode run_table(const Request& request, Interruption& interruption, StatusLine& status) {
  run::Options options = options_from(request, interruption.token());
  show_progress(options, status);
  const lang::Theory theory =
      lang::read_theory(lang::Source::read(request.operands.front()), request.ranges, request.columns);
  for (const std::string& warning : warnings_about(theory)) status.write_error(warning);
  TableWriter writer(status, theory, table_style(request.format, theory));
  std::optional<std::string> doubt;
  try {
    doubt = run::tabulate(theory, options, [&](std::span<const run::Record> records) { writer.add(records); });
  } catch (const std::runtime_error&) {
    if (writer.has_rows() && request.format != "json")
      writer.finish();  // The rows so far are right, and stay readable.
    throw;
  }
  writer.finish();
  if (doubt) status.write_error("nimprove: " + lang::printable(*doubt));
  return doubt ? ExitCode::undecided : ExitCode::success;
}

}  // namespace nimprove::cli
