#include "tools/html/phase_page.hpp"

#include <string_view>

namespace loyd::html {
namespace {

std::string move_analysis_text(const analysis::Verdict& verdict) {
  constexpr int kMaxListedMoves = 100;
  std::string lines;
  text::TextWriter out([&](std::string_view block) { lines += block; });
  verdict.write_move_analysis(out, kMaxListedMoves);
  out.flush();
  return lines;
}

}  // namespace

io::Json phase_entry(const std::string& id, const analysis::Verdict& verdict) {
  const io::Json outline = verdict.outline();
  io::Json json{{"id", id}};
  for (const char* const key : {"status", "message", "length", "goal", "metric", "notation"}) {
    json[key] = outline[key];
  }
  if (outline.contains("lock")) json["lock"] = outline["lock"];
  json["move_analysis"] = move_analysis_text(verdict);
  json["meaning"] = notation_meaning(verdict.notation());
  // The page plays the directions of the tiles, and names the moves in the user's notation itself.
  io::Json& phases = json["phases"] = analysis::phases_json(verdict.phases(), Notation::tile);
  for (std::size_t i = 0; i < phases.size(); ++i)
    phases[i]["locked"] = verdict.phases().phases[i].locked;
  return json;
}

io::Json invalid_phase_entry(const std::string& id, const std::string& error) {
  return {{"id", id}, {"status", "invalid"}, {"reason", error}};
}

ResultsPage phase_page(const PageEntries& solves, const analysis::PhaseMeans& means) {
  return make_results_page(
      "loyd verify",
      {"controls.css", "player.css", "phases.css", "transport.js", "picker.js", "playback.js",
       "tiles.js", "move_list.js", "phases.js", "phase_page.js"},
      {{"means", means.json()}}, solves);
}

}  // namespace loyd::html
