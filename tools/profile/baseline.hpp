// Internal. An earlier profile, to compare runs with.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "tools/io/records/record.hpp"
#include "tools/text/text_file.hpp"

namespace loyd::profile {

class Baseline {
 public:
  /// Reads the output of `loyd profile --json`: as it was written, indented, or gathered in an
  /// array. If two runs have the same configuration and boards, the later run counts. Throws
  /// Fault::input.
  explicit Baseline(const std::string& path);

  /// Adds the fields of the comparison to a set-up record or a run, and leaves others alone.
  void compare(io::Json& record) const;

 private:
  struct EarlierRun {
    std::string digest;
    bool complete;
    double expanded;
    double seconds;
    double fastest;
    double slowest;
  };

  void add_record(const io::Json& record, const text::TextFile& file, std::uint64_t line);

  std::string path_;
  std::string machine_;
  /// Keyed by the configuration and threads, and then by the digest of the boards. The empty digest
  /// holds the last run on any boards.
  std::map<std::string, std::map<std::string, EarlierRun>> runs_;
};

}  // namespace loyd::profile
