#include "cli/common/manual.hpp"

#include "support/text.hpp"

#include <fmt/ranges.h>

namespace exactsolve::cli {
namespace {

std::string roff(std::string_view text) {
    // The empty glyph keeps a leading dot or apostrophe from being read as a request.
    return "\\&" + replace_all(replace_all(text, "\\", "\\e"), "-", "\\-");
}

std::string manual_section(const Program& program, const Command& command) {
    std::string text = fmt::format(".SS {} {} [OPTIONS] {}\n{}.\n", program.name, command.name,
                                   roff(command.operands), roff(command.summary));
    if (!command.operands.empty()) {
        text += fmt::format(".TP\n\\fI{}\\fR\n{}.\n", roff(command.operands), roff(command.operands_help));
    }
    for (const Option& option : command.options) {
        text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}.\n", roff(option.name), roff(option.value_name),
                            roff(option.help));
    }
    return text + fmt::format(".TP\nExample:\n.nf\n{}\n.fi\n", roff(command.example));
}

std::string completion_case(const Command& command) {
    std::vector<std::string> names{"--help"};
    std::vector<std::string> with_plain_value;
    for (const Option& option : command.options) {
        names.push_back(option.name);
        if (!option.value_name.empty() && !option.takes_path) {
            with_plain_value.push_back(option.name);
        }
    }
    return fmt::format("    {}) options='{}' with_plain_value=' {} ' ;;\n", command.name,
                       fmt::join(names, " "), fmt::join(with_plain_value, " "));
}

} // namespace

std::string manual_page(const Program& program, std::string_view version) {
    std::string sections;
    for (const Command& command : program.commands) {
        sections += manual_section(program, command);
    }
    return fmt::format(R"(.TH {name} 1 "" "exactsolve {version}" "User Commands"
.SH NAME
{name} \- {summary}
.SH SYNOPSIS
\fB{name}\fR \fISUBCOMMAND\fR [\fIOPTIONS\fR] [\fIARGUMENTS\fR]
.br
\fB{name}\fR \fB\-\-help\fR | \fB\-\-version\fR | \fB\-\-manual\fR | \fB\-\-bash\-completion\fR
.SH DESCRIPTION
Numbers that you type are decimal and exact.
Decimals that are printed are rounded once, from the exact value, ties to even.
Results go to standard output; progress and errors go to standard error.
.SH SUBCOMMANDS
{sections}.SH EXIT STATUS
.TP
0
Done, or everything holds.
.TP
1
A claim is refuted, or a check fails.
.TP
2
Bad input or usage, or a result could not be written.
.TP
3
A stated limit was reached, or the question could not be decided.
.PP
\fBexactcompare check\fR uses the exit codes of testlib or of Kattis instead.
.SH SEE ALSO
\fBexactsolve\fR(1), \fBexactcompare\fR(1), and the pages installed under share/doc/exactsolve.
)",
                       fmt::arg("name", program.name), fmt::arg("version", version),
                       fmt::arg("summary", roff(program.summary)), fmt::arg("sections", sections));
}

std::string bash_completion(const Program& program) {
    std::string subcommands;
    std::string cases;
    for (const Command& command : program.commands) {
        subcommands += command.name + " ";
        cases += completion_case(command);
    }
    return fmt::format(R"(# shellcheck shell=bash
_{name}() {{
    local word=$2 previous=$3 options='' with_plain_value=''
    COMPREPLY=()
    if [[ $COMP_CWORD -eq 1 ]]; then
        mapfile -t COMPREPLY < <(compgen -W '{subcommands}--help --version' -- "$word")
        return
    fi
    case ${{COMP_WORDS[1]}} in
{cases}    esac
    if [[ $with_plain_value == *" $previous "* ]]; then
        return
    elif [[ $word == -* ]]; then
        mapfile -t COMPREPLY < <(compgen -W "$options" -- "$word")
    else
        mapfile -t COMPREPLY < <(compgen -f -- "$word")
    fi
}}
complete -o filenames -F _{name} {name}
)",
                       fmt::arg("name", program.name), fmt::arg("subcommands", subcommands),
                       fmt::arg("cases", cases));
}

} // namespace exactsolve::cli
