// `table` prints expressions at each instance of a file's range, or of a family's. Rows are streamed, so a table may be
// of any length.
#include "cli/commands/command.hpp"
#include "verify/discover/theorem_file.hpp"
#include "verify/show/text/latex_table.hpp"
#include "verify/show/text/markup.hpp"

namespace nimprove::cli {
namespace {

/// The head waits for the first row, so that bad input prints nothing.
class Table final : public Command {
 public:
  Table()
      : Command({"table",
                 "Print expressions at each instance of a file or a family",
                 "table proofs/additive.thm --of 'period, preperiod' --range a=2..9",
                 {Format::csv, Format::json, Format::latex}}) {
    declare_operands("FILE", "A theorem file, or a family such as '{a, b, 2b}'");
    list("--of", "EXPR,...", columns_,
         "The expressions, between commas; may be repeated (for a family: preperiod, period)");
    list("--assume", "FORMULA", assumptions_, "A condition on the parameters of a family");
    declare_ending();
    declare_ranges();
    declare_progress();
    declare_limits();
  }

  ExitCode run() override {
    const auto theory = is_family() ? family_theory() : file_theory();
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
  /// Whatever names a file is that file.
  [[nodiscard]] bool is_family() const {
    const auto is_file = [](const std::string& text) {
      std::error_code ignored;
      return std::filesystem::exists(text, ignored) || text.ends_with(".thm");
    };
    return std::ranges::none_of(operands_, is_file) &&
           (operands_.size() > 1 || operands_[0].find_first_of("{,") != std::string::npos);
  }

  [[nodiscard]] std::shared_ptr<const lang::Theory> file_theory() const {
    if (operands_.size() > 1) throw InputError(operands_[1], "'table' takes one file");
    if (!assumptions_.empty() || ending_.convention != lang::GameFlags().convention || !ending_.seed.empty()) {
      throw InputError(operands_[0], "a file has its own assumptions and its own game",
                       "--assume, --misere, --sink and --after are for a family");
    }
    if (columns_.empty()) throw InputError("--of", "this flag is required for a file", "give it as in --of 'period'");
    return read_theory(operands_[0], columns_);
  }

  [[nodiscard]] std::shared_ptr<const lang::Theory> family_theory() {
    std::vector<Source> assumptions;
    for (const std::string& text : assumptions_) assumptions.emplace_back("--assume", text);
    const auto family = discover::read_family({"FAMILY", joined_operands()}, ending_, value_kind_, assumptions);
    if (columns_.empty()) columns_ = {"preperiod, period"};
    return std::make_shared<const lang::Theory>(
        lang::read_theory({"the family", discover::theorem_file(family, {})}, ranges_, columns_));
  }

  void start(const lang::Theory& theory) {
    between_cells_ = format_ == Format::latex ? " & " : format_ == Format::json ? ", " : ",";
    std::vector<std::string> titles;
    for (const lang::Parameter& parameter : theory.parameters)
      titles.push_back(escaped(format_ == Format::latex ? parameter.declared.text() : parameter.name));
    for (const lang::Column& column : theory.columns) titles.push_back(escaped(column.title));
    const std::string head = fmt::format("{}", fmt::join(titles, between_cells_));
    if (format_ == Format::latex) {
      std::string layout(theory.parameters.size(), 'r');
      if (!layout.empty()) layout += '|';
      words_.assign(theory.parameters.size(), nullptr);
      const auto is_word = [](const lang::Column& column) {
        return column.value->type == lang::Type::word || column.value->type == lang::Type::infinite_word;
      };
      word_columns_ = static_cast<std::size_t>(std::ranges::count_if(theory.columns, is_word));
      for (const lang::Column& column : theory.columns) {
        words_.push_back(is_word(column) ? &lang::meaning(*column.value) : nullptr);
        layout +=
            is_word(column) ? fmt::format("p{{{:.2f}\\linewidth}}", 0.45 / static_cast<double>(word_columns_)) : "r";
      }
      latex_.emplace(layout, head + " \\\\\n\\hline\n");
    } else {
      buffer_ = format_ == Format::json ? R"({"format": 1, "columns": [)" + head + R"(], "rows": [)" : head + '\n';
    }
  }

  void add(std::span<const sweep::Record> records) {
    std::string row;
    for (const sweep::Record& record : records) {
      row.clear();
      for (std::size_t i = 0; i < record.size(); ++i)
        row.append(i > 0 ? between_cells_ : "").append(cell(record[i], i));
      if (format_ == Format::json) buffer_.append(has_rows_ ? ",\n[" : "\n[").append(row) += ']';
      if (format_ == Format::csv) buffer_.append(row) += '\n';
      if (latex_ && word_columns_ == 0) buffer_ += latex_->add(row + " \\\\\n");
      if (latex_ && word_columns_ > 0) buffer_ += latex_->add(row + " \\tabularnewline\n", print::lines_of_words(row));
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

  [[nodiscard]] std::string cell(const std::optional<exact::Value>& value, std::size_t column) const {
    if (format_ == Format::json) return value ? json_value(*value) : "null";
    if (!value) return "unknown";
    if (latex_ && words_[column] != nullptr)
      return "\\raggedright " + print::latex_word(exact::written(*value), words_[column]->op == lang::Op::outcomes);
    if (!std::holds_alternative<Number>(*value)) return escaped(exact::written(*value));
    return latex_ ? "$" + exact::written(*value) + "$" : exact::written(*value);
  }

  std::vector<std::string> columns_;
  std::vector<std::string> assumptions_;
  std::vector<const lang::Expr*> words_;  // For LaTeX: the expression of each column that has words, and else null.
  std::size_t word_columns_ = 0;
  std::string_view between_cells_;
  std::string buffer_;
  std::optional<print::LatexTable> latex_;
  bool has_rows_ = false;
};

}  // namespace

std::unique_ptr<Command> table_command() { return std::make_unique<Table>(); }

}  // namespace nimprove::cli
