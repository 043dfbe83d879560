#include "support/process.hpp"

#include "support/errors.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <fstream>
#include <mutex>
#include <sstream>
#include <utility>

namespace exactsolve {
namespace {

constexpr double bytes_in_megabyte = 1 << 20;
/// Stops a program that writes to a file for ever, long before a disk is full.
constexpr double least_file_megabytes = 1024;

double file_megabytes(const ProcessLimits& limits) {
    return std::max(limits.output_megabytes, least_file_megabytes);
}

class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { reset(); }

    void reset(int number = -1) {
        if (number_ >= 0) {
            close(number_);
        }
        number_ = number;
    }
    [[nodiscard]] int get() const { return number_; }

private:
    int number_;
};

struct Pipe {
    Pipe() {
        std::array<int, 2> ends{};
        if (pipe2(ends.data(), O_CLOEXEC) != 0) {
            throw LimitError(fmt::format("a pipe cannot be made: {}", std::strerror(errno)));
        }
        reader.reset(ends[0]);
        writer.reset(ends[1]);
    }

    /// Takes what has arrived, keeping at most `most` bytes in all. Gives whether there may be more at once.
    bool drain(std::string& kept, std::size_t most) {
        std::array<char, 65536> block;
        const ssize_t count = read(reader.get(), block.data(), block.size());
        if (count == 0) {
            reader.reset();
        }
        kept.append(block.data(), std::min<std::size_t>(std::max<ssize_t>(count, 0), most - kept.size()));
        return count > 0 && kept.size() < most;
    }

    Descriptor reader;
    Descriptor writer;
};

std::vector<char*> pointers_to(const std::vector<std::string>& words) {
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (const std::string& word : words) {
        pointers.push_back(const_cast<char*>(word.c_str()));
    }
    pointers.push_back(nullptr);
    return pointers;
}

std::vector<std::string> environment_with(const std::vector<std::string>& entries) {
    std::vector<std::string> all = entries;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view name(*entry, std::strcspn(*entry, "=") + 1);
        if (std::none_of(entries.begin(), entries.end(),
                         [&](const auto& own) { return own.starts_with(name); })) {
            all.emplace_back(*entry);
        }
    }
    return all;
}

void set_limit(decltype(RLIMIT_CORE) resource, double megabytes) {
    constexpr double most_megabytes = 1 << 24;
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min(limit.rlim_max,
                              static_cast<rlim_t>(std::min(megabytes, most_megabytes) * bytes_in_megabyte));
    setrlimit(resource, &limit);
}

/// Runs between fork() and exec(), so it must not allocate.
void prepare_child(const ProcessRequest& request, const std::array<int, 3>& streams) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (const int number : {SIGPIPE, SIGXFSZ}) {
        std::signal(number, SIG_DFL);
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    set_limit(RLIMIT_CORE, 0);
    if (request.has_deep_stack) {
        // Room to spare, so that endless recursion meets the memory limit first.
        set_limit(RLIMIT_STACK, 2 * request.limits.megabytes + 512);
    }
    set_limit(RLIMIT_FSIZE, file_megabytes(request.limits));
    for (int target = 0; target < 3; ++target) {
        dup2(streams[target], target);
        fcntl(target, F_SETFD, 0);
    }
}

/// The memory in use by a process, if it is of this group.
double megabytes_in_group(const std::filesystem::path& process, pid_t group) {
    constexpr int group_field = 2;
    constexpr int pages_field = 21;
    std::string line;
    std::getline(std::ifstream(process / "stat"), line);
    // The name before the bracket may hold spaces.
    std::istringstream rest(line.substr(line.rfind(')') + 1));
    std::array<std::string, pages_field + 1> fields;
    for (std::string& field : fields) {
        rest >> field;
    }
    return fields[group_field] == std::to_string(group)
               ? std::atof(fields[pages_field].c_str()) * getpagesize() / bytes_in_megabyte
               : 0;
}

double megabytes_of_group(pid_t group) {
    double total = 0;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator("/proc", ignored)) {
        if (std::isdigit(static_cast<unsigned char>(entry.path().filename().c_str()[0])) != 0) {
            total += megabytes_in_group(entry.path(), group);
        }
    }
    return total;
}

class Child {
public:
    explicit Child(const ProcessRequest& request)
        : limits_(request.limits), on_interrupt_([this] { kill_group(); }) {
        const Descriptor input(open(request.input.c_str(), O_RDONLY | O_CLOEXEC));
        if (input.get() < 0) {
            throw InputError(Location{printable(request.input.string())},
                             fmt::format("cannot be read: {}", std::strerror(errno)));
        }
        if (const int failure = start(request, input.get()); failure != 0) {
            finish();
            throw InputError(Location{printable(request.command.front())},
                             fmt::format("cannot be started: {}", std::strerror(failure)));
        }
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() { finish(); }

    ProcessResult wait() {
        const auto most_output =
            static_cast<std::size_t>(std::min(limits_.output_megabytes * bytes_in_megabyte, 0x1p40));
        std::optional<Ending> limit;
        while (!limit && !has_ended()) {
            std::array<pollfd, 2> pipes{
                {{output_.reader.get(), POLLIN, 0}, {errors_.reader.get(), POLLIN, 0}}};
            poll(pipes.data(), pipes.size(), pipes[0].fd < 0 ? 1 : 10);
            output_.drain(result_.output, most_output + 1);
            errors_.drain(result_.errors, max_kept_error_bytes);
            limit = result_.output.size() > most_output ? Ending::output_limit : passed_limit();
        }
        finish();
        while (output_.drain(result_.output, most_output + 1) ||
               errors_.drain(result_.errors, max_kept_error_bytes)) {
        }
        if (result_.output.size() > most_output ||
            (result_.ending == Ending::signalled && result_.code == SIGXFSZ)) {
            limit = Ending::output_limit;
        }
        result_.ending = limit.value_or(result_.ending);
        result_.seconds = elapsed();
        return std::move(result_);
    }

private:
    /// Gives 0, or the error number.
    int start(const ProcessRequest& request, int input) {
        const std::vector<std::string> environment = environment_with(request.environment);
        const std::vector<char*> variables = pointers_to(environment);
        const std::vector<char*> words = pointers_to(request.command);
        Pipe failures;
        const std::lock_guard lock(mutex_);
        process_ = fork();
        if (process_ == 0) {
            prepare_child(request, {input, output_.writer.get(), errors_.writer.get()});
            execve(words.front(), words.data(), variables.data());
            const int failure = errno;
            _exit(write(failures.writer.get(), &failure, sizeof failure) < 0 ? 126 : 127);
        }
        int failure = process_ < 0 ? errno : 0;
        for (Pipe* pipe : {&failures, &output_, &errors_}) {
            pipe->writer.reset();
        }
        fcntl(output_.reader.get(), F_SETFL, O_NONBLOCK);
        fcntl(errors_.reader.get(), F_SETFL, O_NONBLOCK);
        return read(failures.reader.get(), &failure, sizeof failure) < 0 ? errno : failure;
    }

    [[nodiscard]] double elapsed() const {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    }

    /// Leaves the process unreaped, so that its number still names its group.
    [[nodiscard]] bool has_ended() const {
        siginfo_t state{};
        return waitid(P_PID, process_, &state, WEXITED | WNOHANG | WNOWAIT) != 0 || state.si_pid != 0;
    }

    std::optional<Ending> passed_limit() {
        constexpr double check_interval = 0.01;
        constexpr int checks_between_group_checks = 25;
        if (elapsed() > limits_.seconds) {
            return Ending::time_limit;
        }
        if (elapsed() < next_check_) {
            return std::nullopt;
        }
        next_check_ = elapsed() + check_interval;
        const double used = ++checks_ % checks_between_group_checks == 0
                                ? megabytes_of_group(process_)
                                : megabytes_in_group(fmt::format("/proc/{}", process_), process_);
        return used > limits_.megabytes ? std::optional(Ending::memory_limit) : std::nullopt;
    }

    void kill_group() {
        const std::lock_guard lock(mutex_);
        if (process_ > 0) {
            kill(-process_, SIGKILL);
            kill(process_, SIGKILL);
        }
    }

    void finish() {
        kill_group();
        const std::lock_guard lock(mutex_);
        int status = 0;
        rusage usage{};
        if (process_ > 0 && wait4(std::exchange(process_, 0), &status, 0, &usage) > 0) {
            result_.ending = WIFEXITED(status) ? Ending::exited : Ending::signalled;
            result_.code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
            result_.peak_megabytes = static_cast<double>(usage.ru_maxrss) / 1024;
        }
    }

    ProcessLimits limits_;
    Pipe output_;
    Pipe errors_;
    ProcessResult result_{Ending::signalled, SIGKILL, {}, {}};
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    double next_check_ = 0;
    int checks_ = 0;
    std::mutex mutex_;
    pid_t process_ = 0;
    InterruptCleanup on_interrupt_;
};

} // namespace

ProcessResult run_process(const ProcessRequest& request) {
    // A caller that ignores this signal would have its children reaped unseen.
    if (struct sigaction current{};
        sigaction(SIGCHLD, nullptr, &current) == 0 && current.sa_handler == SIG_IGN) {
        std::signal(SIGCHLD, SIG_DFL);
    }
    return Child(request).wait();
}

std::string describe_ending(const ProcessResult& result, const ProcessLimits& limits) {
    switch (result.ending) {
    case Ending::exited:
        return fmt::format("exited with status {}", result.code);
    case Ending::signalled:
        return fmt::format("crashed with signal {} ({})", result.code, strsignal(result.code));
    case Ending::time_limit:
        return fmt::format("passed the time limit of {} s", limits.seconds);
    case Ending::memory_limit:
        return fmt::format("passed the memory limit of {} MB", limits.megabytes);
    default:
        return result.code == SIGXFSZ
                   ? fmt::format("passed the limit of {} MB for a file", file_megabytes(limits))
                   : fmt::format("passed the output limit of {} MB", limits.output_megabytes);
    }
}

std::optional<std::filesystem::path> find_program(const std::string& name) {
    const char* const path = std::getenv("PATH");
    const bool is_path = name.find('/') != std::string::npos;
    std::istringstream folders(is_path ? "." : path != nullptr ? path : "/usr/bin:/bin");
    for (std::string folder; std::getline(folders, folder, ':');) {
        const std::filesystem::path candidate = std::filesystem::path(folder.empty() ? "." : folder) / name;
        std::error_code ignored;
        if (std::filesystem::is_regular_file(candidate, ignored) && access(candidate.c_str(), X_OK) == 0) {
            return std::filesystem::absolute(candidate);
        }
    }
    return std::nullopt;
}

} // namespace exactsolve
