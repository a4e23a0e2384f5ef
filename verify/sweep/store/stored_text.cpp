// Reads a stored theorem file again. A store's work counts only for the meaning that the text had when the work was
// done, so this is the one place that knows how language 1, that of release 0.2, differs from today's.
#include "verify/lang/syntax/lexer.hpp"
#include "verify/lang/syntax/spelling.hpp"
#include "verify/sweep/store/store.hpp"

namespace nimprove::store {
namespace {

/// In a stored flag of language 1, `2e+1` is 20 even if the file has a parameter e. This writes the number out.
std::string without_exponents(const std::string& flag) {
  std::string text;
  for (std::size_t at = 0, end = 0; at < flag.size(); at = end) {
    const auto pass_digits_after = [&](std::string_view mark) {
      const std::size_t first = end + mark.size();
      const bool found = flag.compare(end, mark.size(), mark) == 0 && first < flag.size() &&
                         lang::is_digit(static_cast<unsigned char>(flag[first]));
      if (found) end = std::min(flag.find_first_not_of("0123456789_", first), flag.size());
      return found;
    };
    if (pass_digits_after("")) {
      pass_digits_after(".");
      if (std::ranges::any_of(std::array{"e", "e+", "E", "E+"}, pass_digits_after)) {
        const Source number("--range", flag.substr(at, end - at));
        const Number value = Number::parse_decimal(lang::tokenize_flag(number).front().text);
        text += value.is_integer() ? value.str() : "(" + value.str() + ")";
        continue;
      }
    } else if (lang::starts_name(next_character(flag, end))) {
      lang::take_name(flag, end);
    }
    text += flag.substr(at, end - at);
  }
  return text;
}

}  // namespace

std::shared_ptr<const lang::Theory> read_again(const SourceRow& source) {
  std::vector<std::string> flags = source.ranges;
  if (source.language == 1) std::ranges::transform(flags, flags.begin(), without_exponents);
  return std::make_shared<const lang::Theory>(lang::read_theory({source.file, source.text}, flags));
}

void require_same_meaning(const lang::Theory& theory, const lang::Statement& statement, unsigned language) {
  if (language != 1) return;
  std::vector<const lang::Expr*> parts = theory.range_formulas();
  parts.insert(parts.end(), theory.assumptions.begin(), theory.assumptions.end());
  parts.push_back(statement.formula);
  for (const lang::Expr* part : parts) {
    lang::visit(*part, [](const lang::Expr& e) {
      if (e.op != lang::Op::nonnegative && !e.of_integers) return true;
      throw InputError(e.span, "the release that stored this dropped a member of a set where it is negative",
                       "the text needs no change, unless 'verify' now finds a negative member");
    });
  }
}

}  // namespace nimprove::store
