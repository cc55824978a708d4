// Internal. solve --show.
#pragma once

#include <functional>
#include <span>
#include <stop_token>
#include <string>

#include "tools/io/records/record.hpp"

namespace loyd::cli {

/// Plays the solutions one after another on the terminal behind `output`, and returns after the
/// last. Once a key is pressed, it stays until it is told to quit. Each record has a solution.
void show_on_screen(std::span<const io::Record> records, int output, const std::stop_token& stop);

/// Gives `print` the board after each move. Past a million tiles in all, it skips to the last.
void show_as_text(const io::Record& record, const std::function<void(const std::string&)>& print);

}  // namespace loyd::cli
