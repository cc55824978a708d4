#include "tools/cli/terminal_view.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <optional>
#include <span>

#include "engine/base/memory.hpp"
#include "tools/cli/playback.hpp"
#include "tools/cli/screen.hpp"
#include "tools/html/page.hpp"
#include "tools/text/escape_controls.hpp"

namespace loyd::cli {
namespace {

class ScreenPlayer {
 public:
  ScreenPlayer(std::span<const io::Record> records, int output)
      : records_(records), screen_(output) {
    open(0);
  }

  void run(const std::stop_token& stop) {
    constexpr std::chrono::milliseconds kFrame{30};
    for (bool more = true; more && !stop.stop_requested();) {
      draw();
      const Clock::time_point before = Clock::now();
      const char key = screen_.key(kFrame);
      more = key == 0 ? advance(seconds_since(before)) : handle_key(key);
    }
  }

 private:
  void open(std::ptrdiff_t index) {
    constexpr double kLeastSpeed = 5;
    constexpr double kMostSeconds = 20;
    if (index < 0 || index >= std::ssize(records_)) return;
    index_ = index;
    playback_.emplace(records_[index]);
    speed_ = std::max(kLeastSpeed, playback_->length() / kMostSeconds);
    playing_ = true;
    due_ = -speed_ / 2;  // The start is shown for half a second.
  }

  /// Makes the moves that are due after `seconds` more. Returns whether to go on.
  bool advance(double seconds) {
    if (!playing_) return true;
    due_ += seconds * speed_;
    if (playback_->position() < playback_->length()) {
      const auto moves = static_cast<std::ptrdiff_t>(std::max(due_, 0.0));
      playback_->seek(playback_->position() + moves);
      due_ -= moves;
    } else if (key_pressed_) {
      playing_ = false;
    } else if (due_ >= speed_) {  // The goal has been shown for a second.
      if (index_ + 1 == std::ssize(records_)) return false;
      open(index_ + 1);
    }
    return true;
  }

  bool handle_key(char key) {
    key_pressed_ = true;
    const std::ptrdiff_t position = playback_->position();
    const auto pause_at = [&](std::ptrdiff_t wanted) {
      playback_->seek(wanted);
      playing_ = false;
    };
    if (key == 'l' || key == '\n') pause_at(position + 1);
    if (key == 'h') pause_at(position - 1);
    if (key == 'g') pause_at(0);
    if (key == 'G') pause_at(playback_->length());
    if (key == 'n' || key == 'j') open(index_ + 1);
    if (key == 'p' || key == 'k') open(index_ - 1);
    if (key == '+' || key == '=') speed_ = std::min(speed_ * 2, 1e7);
    if (key == '-') speed_ = std::max(speed_ / 2, 1.0);
    if (key == ' ') {
      playing_ = !playing_;
      due_ = 0;
      if (playing_ && position == playback_->length()) playback_->seek(0);
    }
    return key != 'q';
  }

  void draw() {
    constexpr int kRowsOfText = 4;
    const io::Record& record = records_[index_];
    const Screen::Extent extent = screen_.extent();
    std::vector<std::string> lines =
        playback_->boxed(extent.columns, extent.rows - kRowsOfText, colour_);
    std::string title =
        fmt::format("board {:.40}: {} moves ({})", text::escape_controls(record.entry.id),
                    playback_->length(), status_name(record.solution->status));
    std::ranges::replace(title, '\n', ' ');
    if (records_.size() > 1) title += fmt::format("  [{} of {}]", index_ + 1, records_.size());
    lines.insert(lines.begin(), title);
    lines.push_back(playback_->caption() +
                    (playing_ ? fmt::format("  ({:.0f} a second)", speed_) : "  (paused)"));
    lines.push_back(fmt::format("space play/pause  left/right step  home/end  +/- speed  {}q quit",
                                records_.size() > 1 ? "n/p board  " : ""));
    screen_.draw(lines);
  }

  static bool wants_colour() {
    const char* const no_colour = std::getenv("NO_COLOR");
    return no_colour == nullptr || *no_colour == '\0';
  }

  std::span<const io::Record> records_;
  Screen screen_;
  bool colour_ = wants_colour();
  std::ptrdiff_t index_ = 0;
  std::optional<Playback> playback_;
  double speed_ = 0;  // Moves a second.
  double due_ = 0;    // Moves that are due by now, and not yet made.
  bool playing_ = true;
  bool key_pressed_ = false;
};

}  // namespace

TerminalView::TerminalView(Session& session, bool json)
    : session_(session),
      output_(json ? STDERR_FILENO : STDOUT_FILENO),
      animated_(Screen::available(output_)) {}

void TerminalView::add(const io::Record& record) {
  if (!record.solution || !record.solution->solved()) return;
  if (!animated_) return print_boards(record);
  using Page = html::PageEntries;
  constexpr std::size_t kRecordBytes = 2048;
  const std::size_t bytes =
      kRecordBytes +
      (sizeof(Tile) * (record.solution->tiles.size() + record.entry.board->size().cells()));
  const bool has_place = kept_.size() < Page::kMaxCount && kept_bytes_ < Page::kMaxBytes;
  if (not_kept_ == 0 && has_place && kept_bytes_ + bytes <= Page::memory_share()) {
    kept_.emplace_back(record).solution->all_tiles.reset();
    kept_bytes_ += bytes;
  } else if (++not_kept_ == 1) {
    const std::string cause =
        has_place ? fmt::format("it needs at least {} of memory; raise --memory-limit",
                                format_bytes(kept_bytes_ + bytes))
                  : fmt::format("it holds {}", Page::kLimits);
    session_.fail(fmt::format("{}: --show ends before this board; {}", record.entry.place, cause),
                  has_place ? Exit::limit : Exit::ok);
  }
}

void TerminalView::play() {
  if (kept_.empty() || session_.stop.stop_requested()) return;
  ScreenPlayer(kept_, output_).run(session_.stop);
}

/// After a million tiles in all, it skips to the last board.
void TerminalView::print_boards(const io::Record& record) {
  const auto print = [&](const std::string& text) {
    if (output_ == STDOUT_FILENO) return session_.console.print(text);
    session_.console.print_to_stderr(text);
  };
  constexpr int kMaxPrintedTiles = 1'000'000;
  const std::ptrdiff_t most = kMaxPrintedTiles / record.entry.board->size().cells();
  Playback playback(record);
  for (std::ptrdiff_t position = 0; position <= playback.length(); ++position) {
    if (position == most && position < playback.length()) {
      print(fmt::format("\nmoves {} to {} are not shown; --html plays them all", position,
                        playback.length() - 1));
      position = playback.length();
    }
    playback.seek(position);
    print(fmt::format("\n{}\n{}", playback.caption(), playback.plain()));
  }
  print("");
}

}  // namespace loyd::cli
