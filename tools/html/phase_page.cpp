#include "tools/html/phase_page.hpp"

namespace loyd::html {

io::Json phase_entry(const std::string& id, const analysis::Verdict& verdict) {
  const io::Json outline = verdict.outline();
  io::Json json{{"id", id}};
  for (const char* const key : {"status", "message", "length", "metric", "notation"}) {
    json[key] = outline[key];
  }
  json["meaning"] = notation_meaning(verdict.notation());
  // The page plays the directions of the tiles, and names the moves in the user's notation itself.
  io::Json& phases = json["phases"] = analysis::phases_json(verdict.phases(), Notation::tile);
  for (std::size_t i = 0; i < phases.size(); ++i)
    phases[i]["locked"] = verdict.phases().phases[i].locked;
  return json;
}

ResultsPage phase_page(const PageEntries& solves, const analysis::PhaseMeans& means) {
  return make_results_page(
      "loyd verify",
      {"controls.css", "player.css", "phases.css", "transport.js", "picker.js", "playback.js",
       "tiles.js", "move_list.js", "phases.js", "phase_page.js"},
      {{"means", means.json()}}, solves);
}

}  // namespace loyd::html
