#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

namespace exactsolve {

/// A place in a user's file. Line 0 stands for the file as a whole.
struct Location {
    std::string file;
    std::size_t line = 0;
};

/// "FILE: line N: CAUSE", without the parts that are not known.
[[nodiscard]] std::string located(const Location& where, std::string_view cause);

/// The base of every error that the libraries throw on purpose.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
    Error(const Location& where, std::string_view cause) : std::runtime_error(located(where, cause)) {}
};

/// The input or the usage is wrong.
class InputError : public Error {
public:
    using Error::Error;
};

/// A stated limit was reached, or the question could not be decided.
class LimitError : public Error {
public:
    using Error::Error;
};

/// A result could not be written.
class OutputError : public Error {
public:
    using Error::Error;
};

/// Calls `action`, and puts `where` before the message of an input or limit error that it throws.
template <class Action>
auto at_location(const Location& where, const Action& action) {
    try {
        return action();
    } catch (const InputError& error) {
        throw InputError(where, error.what());
    } catch (const LimitError& error) {
        throw LimitError(where, error.what());
    }
}

} // namespace exactsolve
