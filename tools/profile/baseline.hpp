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
  /// array. Of two runs that are alike the later counts. Throws Fault::input.
  explicit Baseline(const std::string& path);

  /// Adds the fields of the comparison to a set-up record or a run, and leaves others alone.
  void compare(io::Json& record) const;

 private:
  struct EarlierRun {
    std::string digest;
    bool complete;
    double expanded;
    double seconds;
    double quickest;
    double slowest;
  };

  void take(const io::Json& record, const text::TextFile& file, std::uint64_t line);

  std::string path_;
  std::string machine_;
  /// By what must be the same, and then by the digest of the boards. "" is the last, whatever its.
  std::map<std::string, std::map<std::string, EarlierRun>> runs_;
};

}  // namespace loyd::profile
