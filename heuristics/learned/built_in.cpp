// The assembler embeds the model files, so the compiler does not have to parse them.
// docs/learning.md gives the commands that trained them.
#include "heuristics/learned/model_file.hpp"

#define LOYD_EMBED_MODEL(size)                                                     \
  asm(".pushsection .rodata\n"                                                     \
      "loyd_model_" #size                                                          \
      ":\n"                                                                        \
      ".incbin \"" LOYD_MODEL_DIR "/" #size                                        \
      ".model\"\n"                                                                 \
      "loyd_model_" #size                                                          \
      "_end:\n"                                                                    \
      ".popsection");                                                              \
  extern "C" [[gnu::visibility("hidden")]] const std::uint8_t loyd_model_##size[]; \
  extern "C" [[gnu::visibility("hidden")]] const std::uint8_t loyd_model_##size##_end[];

LOYD_EMBED_MODEL(5x5)
LOYD_EMBED_MODEL(6x6)
LOYD_EMBED_MODEL(7x7)

namespace loyd::learned {

std::span<const std::uint8_t> built_in_model(Size size) {
  if (size == Size{5, 5}) return {loyd_model_5x5, loyd_model_5x5_end};
  if (size == Size{6, 6}) return {loyd_model_6x6, loyd_model_6x6_end};
  if (size == Size{7, 7}) return {loyd_model_7x7, loyd_model_7x7_end};
  return {};
}

}  // namespace loyd::learned
