#pragma once

#include <string_view>

namespace exactsolve {

/// A file of the source tree, built into the program by exactsolve_embed_files() in cmake/Embed.cmake.
struct EmbeddedFile {
    /// Relative to the top of the source tree.
    std::string_view path;
    std::string_view bytes;
};

} // namespace exactsolve
