// Public. Sliding-tile boards, twisty puzzles and rule sets: solving, scrambling and moves.
#pragma once

#include "engine/base/control.hpp"
#include "engine/base/error.hpp"
#include "engine/base/result.hpp"
#include "engine/domains/rules/rule_puzzle.hpp"
#include "engine/domains/tiles/board.hpp"
#include "engine/domains/tiles/goal.hpp"
#include "engine/domains/twisty/twisty_puzzle.hpp"
#include "engine/search/method.hpp"
#include "engine/search/trace.hpp"
#include "tools/solver/moves.hpp"
#include "tools/solver/rule_scrambler.hpp"
#include "tools/solver/scrambler.hpp"
#include "tools/solver/solver.hpp"
#include "tools/solver/twisty_scrambler.hpp"
