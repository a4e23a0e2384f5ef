#include "cli/io/export_folder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "verify/system/checksum.hpp"

namespace nimprove::cli {
namespace {

namespace fs = std::filesystem;

files::Syntax syntax_of(const fs::path& name) {
  using enum files::Syntax;
  return name.extension() == ".lean" ? lean : name.extension() == ".smt2" ? smt2 : markdown;
}

}  // namespace

ExportFolder::ExportFolder(fs::path folder, const exports::Export& proofs, const files::FileWriter& writer,
                           Console& console)
    : folder_(std::move(folder)), proofs_(proofs), writer_(writer), console_(console) {
  try {
    fs::create_directories(folder_);
    for (const exports::File& file : proofs.files()) writer.check(folder_ / file.name);
    for (const fs::path& path : fs::directory_iterator(folder_)) {
      if (!proofs.may_write(path.filename())) continue;
      const std::string text(Source("", files::contents_of(path)).text());
      // Someone's own script is no part of the earlier export, whatever its name.
      if (syntax_of(path) == files::Syntax::smt2 && text.find(exports::script_mark) == std::string::npos) continue;
      writer.check(path);
      earlier_.push_back({path.filename(), text});
    }
  } catch (const fs::filesystem_error& error) {
    throw InputError(folder_.string(), "cannot write to this folder: " + error.code().message());
  }
}

void ExportFolder::withdraw_refuted() const {
  std::string note;
  std::vector<files::OutputFile> changes;
  for (const std::string& theorem : proofs_.theorems_in(earlier_)) {
    if (!proofs_.withdraws(theorem)) continue;
    console_.write_error(
        Diagnostic(folder_.string(), fmt::format("'{}' is now refuted, so its earlier files are removed", theorem))
            .text());
    note += fmt::format(
        "\n**`{}` has since been refuted.** Its files are removed, so what rests on it is not proved.\n", theorem);
    for (const exports::File& file : earlier_) {
      if (proofs_.theorems_in({&file, 1}).contains(theorem)) changes.push_back({folder_ / file.name, std::nullopt});
    }
  }
  for (auto [name, text] : earlier_) {
    if (note.empty() || syntax_of(name) != files::Syntax::markdown) continue;
    const std::size_t second_line = text.find('\n') + 1;
    const std::size_t checksum_length = files::checksum_fits(text) ? text.find('\n', second_line) + 1 - second_line : 0;
    changes.push_back(
        {folder_ / name, with_checksum(syntax_of(name), text.replace(second_line, checksum_length, note))});
  }
  writer_.write(changes);
}

bool ExportFolder::update(Extent extent) const {
  const std::vector<exports::File> made = proofs_.files();
  std::set<std::string> lost = extent == Extent::complete ? std::set<std::string>() : proofs_.theorems_in(earlier_);
  for (const std::string& name : proofs_.theorems_in(made)) lost.erase(name);
  const auto stays = std::ranges::find_if_not(lost, [&](const std::string& name) { return proofs_.withdraws(name); });
  if (stays != lost.end() && !(extent == Extent::partial && writer_.is_forced())) {
    console_.write_error(
        Diagnostic(folder_.string(),
                   fmt::format("nothing was written, since the earlier export here proves '{}' and this one does not{}",
                               *stays, extent == Extent::partial ? "; --force replaces it" : ""))
            .text());
    withdraw_refuted();
    return false;
  }

  std::vector<files::OutputFile> changes;
  for (const auto& [name, text] : made) changes.push_back({folder_ / name, with_checksum(syntax_of(name), text)});
  // A stale file would seem to be part of the proof.
  for (const auto& [name, text] : earlier_) {
    if (std::ranges::count(made, name, &exports::File::name) == 0) changes.push_back({folder_ / name, std::nullopt});
  }
  writer_.write(changes);
  return true;
}

}  // namespace nimprove::cli
