// The folder of an export. An export that fails or is interrupted must not take the place of a good one.
#pragma once

#include <set>

#include "cli/io/console.hpp"
#include "verify/export/export.hpp"
#include "verify/system/file_writer.hpp"

namespace nimprove::cli {

/// Every member throws InputError.
class ExportFolder {
 public:
  /// Creates the folder, and refuses it if a file that must be replaced is protected.
  ExportFolder(std::filesystem::path folder, const exports::Export& proofs, const files::FileWriter& writer,
               Console& console);

  enum class Extent {
    complete,
    partial,     ///< A statement could not be exported.
    broken_off,  ///< By an error or by Ctrl-C.
  };

  /// Writes what has been exported, and removes what is left of the earlier export. But unless this one is complete,
  /// an earlier one that proves more stays; `--force` changes that only for a partial one. Even then, no file
  /// stays that would pass for the proof of a theorem that is now refuted. Returns whether it wrote this export.
  bool update(Extent extent) const;

 private:
  void withdraw_refuted() const;

  std::filesystem::path folder_;
  const exports::Export& proofs_;
  const files::FileWriter& writer_;
  Console& console_;
  std::vector<exports::File> earlier_;
};

}  // namespace nimprove::cli
