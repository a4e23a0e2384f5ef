#include "cli/io/file_writer.hpp"

#include <fmt/format.h>

#include <deque>

#include "cli/io/staged_file.hpp"
#include "verify/lang/source.hpp"

namespace nimprove::cli {

namespace fs = std::filesystem;

bool is_same_file(const fs::path& first, const fs::path& second) {
  std::error_code error;
  const std::optional<fs::path> file = first.empty() || second.empty() ? std::nullopt : ordinary_file(first);
  return file && (file == ordinary_file(second) || fs::equivalent(first, second, error));
}

void FileWriter::check(const fs::path& path, const FileKind& kind) const {
  const auto refuse = [&](const std::string& cause) {
    if (!force_)
      throw lang::InputError(path.string(), cause, "it is left as it is; name another, or add --force to replace it");
  };
  if (std::ranges::any_of(inputs_, [&](const std::string& input) { return is_same_file(path, input); }))
    refuse("this file is an input, and would be overwritten");
  if (!force_ && &kind != &theorem_file && (path.extension() == ".thm" || path.extension() == ".THM"))
    throw lang::InputError(path.string(), "this is the name of a theorem file", "name a file for the output");
  require_access(path);
  const Origin origin = origin_of(path, kind);
  if (origin == Origin::store) refuse("this file is a store, and would be overwritten");
  if (origin == Origin::edited)
    refuse("this file has been edited since nimprove wrote it, and the changes would be lost");
  if (origin == Origin::foreign) refuse(fmt::format("this file is not {}, and would be overwritten", kind.noun));
}

void FileWriter::keep_copy(const OutputFile& file) const {
  const std::string earlier = contents_of(file.path);
  if (earlier == file.text) return;
  for (int number = 1;; ++number) {
    const fs::path copy = file.path.string() + (number == 1 ? ".bak" : fmt::format(".{}.bak", number));
    if (std::error_code error; !fs::exists(fs::symlink_status(copy, error))) {
      StagedFile(copy, earlier, file.path).commit();
    } else if (contents_of(copy) != earlier) {
      continue;
    }
    return console_.write_error(lang::warning(file.path.string(), "the earlier file is kept as " + copy.string()));
  }
}

void FileWriter::write(std::span<const OutputFile> files) const {
  std::deque<std::string> texts;
  std::deque<StagedFile> staged;
  for (const OutputFile& file : files) {
    check(file.path, *file.kind);  // It may have changed during the work.
    if (file.text) staged.emplace_back(file.path, texts.emplace_back(with_checksum(*file.kind, *file.text)));
  }
  for (const OutputFile& file : files) {
    if (!force_ && (file.keeps_copy || origin_of(file.path, *file.kind) == Origin::uncertain)) keep_copy(file);
  }
  for (StagedFile& file : staged) file.commit();
  for (const OutputFile& file : files) {
    if (std::error_code error; !file.text && !fs::remove(file.path, error) && error)
      throw lang::InputError(file.path.string(), "cannot remove this file of an earlier export: " + error.message());
  }
}

void FileWriter::write(const fs::path& path, const FileKind& kind, std::string text) const {
  const OutputFile file{path, &kind, std::move(text)};
  write(std::span(&file, 1));
}

}  // namespace nimprove::cli
