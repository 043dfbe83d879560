#pragma once

namespace exactsolve::cli {

/// Makes Ctrl-C and a termination signal clean up before the program ends, a closed pipe or a file size limit
/// an ordinary write error, and GMP's or FLINT's running out of memory exit 3 instead of aborting.
/// Call it before any thread starts. Child processes inherit blocked and ignored signals, and must reset
/// them.
void handle_sudden_exits();

} // namespace exactsolve::cli
