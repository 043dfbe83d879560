# exactsolve_embed_files(TARGET NAMESPACE FUNCTION PATTERN...) builds the files that match the patterns, which
# are relative to the top of the source tree, into TARGET. It defines this function, which lists them by path:
#
#     std::span<const exactsolve::EmbeddedFile> NAMESPACE::FUNCTION();
function(exactsolve_embed_files target namespace function)
    list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE patterns)
    file(GLOB paths CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" ${patterns})
    set(entries "")
    foreach(path IN LISTS paths)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${path}")
        file(SIZE "${PROJECT_SOURCE_DIR}/${path}" size)
        file(READ "${PROJECT_SOURCE_DIR}/${path}" bytes HEX)
        string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
        string(APPEND entries "        {\"${path}\", {\"${bytes}\", ${size}}},\n")
    endforeach()
    set(source "${CMAKE_CURRENT_BINARY_DIR}/embedded_${function}.cpp")
    file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
#include "support/embedded.hpp"

#include <span>

namespace @namespace@ {

std::span<const exactsolve::EmbeddedFile> @function@() {
    static constexpr exactsolve::EmbeddedFile files[] = {
@entries@    };
    return files;
}

}
]])
    target_sources(${target} PRIVATE "${source}")
endfunction()
