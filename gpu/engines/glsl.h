#pragma once

#include "gpu/plan/view.h"
#include "gpu/transform.h"

#include <initializer_list>
#include <string>
#include <string_view>

// Pieces of shader text that both Stockham engines write.

namespace phasor::gpu {

/// Text for fill(). Whole numbers become unsigned GLSL constants.
struct Word {
    Word(std::string word) : text(std::move(word)) {}
    Word(const char* word) : text(word) {}
    Word(std::size_t number) : text(std::to_string(number) + "u") {}
    std::string text;
};

/// `pattern` with each $ replaced by the next word.
std::string fill(std::string_view pattern, std::initializer_list<Word> words);

std::string realLiteral(double value, Precision precision);

/// The constructor of an FftView (view.glsl).
std::string viewLiteral(const View& view);

/// Defines `void fftDft<radix>(inout cplx v0, ...)`, a forward DFT in straight-line code.
std::string butterflyFunction(std::size_t radix, Precision precision);

} // namespace phasor::gpu
