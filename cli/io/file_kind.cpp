#include "cli/io/file_kind.hpp"

#include <fmt/format.h>

#include <boost/crc.hpp>
#include <fstream>

#include "cli/io/staged_file.hpp"
#include "verify/discover/theorem_file.hpp"
#include "verify/export/export.hpp"
#include "verify/picture/render.hpp"

namespace nimprove::cli {
namespace {

constexpr std::string_view checksum_word = " Checksum ";

std::string checksum_line(const FileKind& kind, std::string_view rest) {
  boost::crc_32_type crc;
  crc.process_bytes(rest.data(), rest.size());
  return fmt::format("{}{}{:08x}. If this file is edited, nimprove replaces it only with --force.{}\n",
                     kind.comment_start, checksum_word, crc.checksum(), kind.comment_end);
}

/// The text from the name of the first element on, in lower case.
std::string first_element(std::string_view text) {
  std::size_t at = text.find_first_not_of(" \t\n");
  while (at < text.size() && (text.substr(at).starts_with("<?") || text.substr(at).starts_with("<!")))
    at = text.find('<', text.substr(at).starts_with("<!--") ? text.find("-->", at) : at + 1);
  std::string rest(at < text.size() && text[at] == '<' ? text.substr(at + 1) : "");
  for (char& c : rest) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return rest;
}

/// Empty if the file is shorter.
std::string last_bytes(const std::filesystem::path& path) {
  std::string bytes(64, '\0');
  std::ifstream file(path, std::ios::binary);
  return file.seekg(-std::ssize(bytes), std::ios::end).read(bytes.data(), std::ssize(bytes)) ? bytes : "";
}

}  // namespace

const FileKind picture_file{"a picture", R"(font-family="sans-serif" role="img"><title>)", "svg"};
const FileKind png_file{.noun = "a picture by nimprove", .mark = picture::rendered_mark, .signature = "\x89PNG"};
const FileKind pdf_file{.noun = "a picture by nimprove", .mark = picture::rendered_mark, .signature = "%PDF"};
const FileKind report_file{"a report", "<title>nimprove report</title>", "html"};
const FileKind junit_file{"a JUnit report", R"(<testsuites name="nimprove")", "testsuite"};
const FileKind theorem_file{"a theorem file from 'discover'", discover::file_mark, "", "#"};
const FileKind lean_file{"an exported proof", exports::lean_mark, "", "--"};
const FileKind smt2_file{"an exported proof", exports::script_mark, "", ";"};
const FileKind index_file{"the index of an exported proof", exports::index_mark, "", "<!--", " -->"};

std::string with_checksum(const FileKind& kind, std::string text) {
  if (!kind.comment_start.empty()) text.insert(text.find('\n') + 1, checksum_line(kind, text));
  return text;
}

std::string contents_of(const std::filesystem::path& path, std::size_t most_bytes) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  std::string bytes(error ? 0 : std::min<std::uintmax_t>(size, most_bytes), '\0');
  std::ifstream file(path, std::ios::binary);
  bytes.resize(static_cast<std::size_t>(file.read(bytes.data(), std::ssize(bytes)).gcount()));
  return bytes;
}

Origin origin_of(const std::filesystem::path& path, const FileKind& kind) {
  std::error_code error;
  if (!ordinary_file(path) || !std::filesystem::exists(path, error) || std::filesystem::is_empty(path, error))
    return Origin::nothing;
  if (!kind.signature.empty()) {
    // The first release wrote SVG under any name.
    if (contents_of(path, kind.signature.size()) != kind.signature) return origin_of(path, picture_file);
    return last_bytes(path).find(kind.mark) != std::string::npos ? Origin::ours : Origin::foreign;
  }
  // Line ends and a byte-order mark are no edits: git and editors change them unasked.
  const lang::Source head("", contents_of(path, 2048));
  if (head.text().starts_with("SQLite format 3")) return Origin::store;
  if (!kind.root.empty()) {
    if (!first_element(head.text()).starts_with(kind.root)) return Origin::foreign;
    // A figure that has one of our pictures inside it is not ours.
    const std::string root = "<" + std::string(kind.root);
    const std::size_t mark = head.text().find(kind.mark);
    return mark != std::string_view::npos && head.text().rfind(root, mark) == head.text().find(root)
               ? Origin::ours
               : Origin::uncertain;
  }
  if (head.text().find(kind.mark) == std::string_view::npos) return Origin::foreign;
  if (!head.text().starts_with(kind.mark)) return Origin::edited;

  const lang::Source whole("", contents_of(path));
  std::string rest(whole.text());
  const std::size_t line = rest.find(fmt::format("\n{}{}", kind.comment_start, checksum_word));
  if (line == std::string::npos) return Origin::uncertain;
  rest.erase(line, rest.find('\n', line + 1) - line);
  return with_checksum(kind, std::move(rest)) == whole.text() ? Origin::ours : Origin::edited;
}

}  // namespace nimprove::cli
