#include "tools/cli/solve_views.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "tools/cli/screen.hpp"
#include "tools/cli/show.hpp"
#include "tools/html/player_page.hpp"

namespace loyd::cli {

SolveViews::SolveViews(const ViewOptions& options, const std::vector<std::string>& inputs,
                       bool json, Session& session)
    : session_(session),
      output_(json ? STDERR_FILENO : STDOUT_FILENO),
      on_screen_(options.show && Screen::available(output_)),
      as_text_(options.show && !on_screen_) {
  if (options.html) file_.emplace(*options.html, inputs);
}

void SolveViews::add(const io::Record& record) {
  if (file_) {
    html::add_to_player(page_, record);
    only_refusals_ = only_refusals_ && !record.solution;
    if (page_.left_out() == 1) {
      session_.console.note(fmt::format("{}: the page is full from here on; it holds {}",
                                        record.entry.place, html::PageEntries::kLimits));
    }
  }
  if (!record.solution || !record.solution->solved()) return;
  if (as_text_) show_as_text(record, [this](const std::string& text) { print(text); });
  if (!on_screen_) return;
  if (kept_.size() < html::PageEntries::kMaxCount && kept_bytes_ < html::PageEntries::kMaxBytes) {
    kept_.emplace_back(record).solution->all_tiles.reset();
    kept_bytes_ +=
        sizeof(Tile) * (record.solution->tiles.size() + record.entry.board->size().cells());
  } else if (++not_kept_ == 1) {
    session_.console.note(fmt::format("{}: --show ends before this board; it holds {}",
                                      record.entry.place, html::PageEntries::kLimits));
  }
}

void SolveViews::finish() {
  if (file_) file_->write(html::player_page(page_), only_refusals_);
  show_on_screen(kept_, output_, session_.stop);
}

void SolveViews::print(const std::string& text) {
  if (output_ == STDOUT_FILENO) return session_.console.print(text);
  session_.console.print_to_stderr(text);
}

}  // namespace loyd::cli
