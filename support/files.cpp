#include "support/files.hpp"

#include "support/errors.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <list>
#include <memory>

namespace exactsolve {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

std::string read_all(std::FILE* file, const Location& where, std::size_t max_bytes) {
    if (file == nullptr) {
        throw InputError(where, fmt::format("cannot be read: {}", std::strerror(errno)));
    }
    std::string bytes;
    std::array<char, 65536> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file)) {
        if (bytes.size() + count > max_bytes) {
            throw LimitError(where,
                             fmt::format("is larger than the limit of {} bytes", with_commas(max_bytes)));
        }
        bytes.append(block.data(), count);
    }
    if (std::ferror(file) != 0) {
        throw InputError(where, fmt::format("cannot be read: {}", std::strerror(errno)));
    }
    return bytes;
}

[[noreturn]] void fail_to_write(const fs::path& path, std::string_view reason) {
    throw OutputError(Location{printable(path.string())}, fmt::format("cannot be written: {}", reason));
}

/// Where a write to `path` should land: a symbolic link keeps pointing at the new contents.
fs::path resolved(const fs::path& path) {
    std::error_code error;
    fs::path target = fs::canonical(path, error);
    return error ? path : target;
}

/// Devices and pipes take bytes as they come; renaming over one would destroy it.
bool is_stream(const fs::path& path) {
    std::error_code ignored;
    return fs::is_other(fs::status(path, ignored));
}

void write_bytes(const fs::path& destination, const char* mode, const FileContents& file) {
    const OpenFile stream(std::fopen(destination.c_str(), mode));
    if (!stream || std::fwrite(file.bytes.data(), 1, file.bytes.size(), stream.get()) != file.bytes.size() ||
        std::fflush(stream.get()) != 0 || (!is_stream(destination) && fsync(fileno(stream.get())) != 0)) {
        fail_to_write(file.path, std::strerror(errno));
    }
}

/// The next contents of a file, beside it under another name until committed.
class StagedFile {
public:
    explicit StagedFile(const fs::path& path)
        : target_(resolved(path)), staged_(unused_name_beside(target_)), on_interrupt_(staged_) {}
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;
    ~StagedFile() { unlink(staged_.c_str()); }

    void write(const FileContents& file) const {
        std::error_code error;
        if (fs::is_directory(target_, error) || !target_.has_filename()) {
            fail_to_write(file.path, "it is a folder");
        }
        if (target_.has_parent_path()) {
            fs::create_directories(target_.parent_path(), error);
        }
        write_bytes(staged_, "wbx", file);
        if (const fs::file_status old = fs::status(target_, error); fs::exists(old)) {
            fs::permissions(staged_, old.permissions(), error);
        }
    }

    void commit() const {
        if (std::rename(staged_.c_str(), target_.c_str()) != 0) {
            fail_to_write(target_, std::strerror(errno));
        }
    }

private:
    static fs::path unused_name_beside(const fs::path& target) {
        static std::atomic<unsigned> counter;
        return target.parent_path() / fmt::format(".exactsolve-{}-{}.tmp", getpid(), counter++);
    }

    fs::path target_;
    fs::path staged_;
    InterruptCleanup on_interrupt_;
};

} // namespace

std::string read_file(const fs::path& path, std::size_t max_bytes) {
    const Location where{printable(path.string())};
    const OpenFile file(std::fopen(path.c_str(), "rb"));
    return read_all(file.get(), where, max_bytes);
}

std::string read_standard_input(std::size_t max_bytes) {
    return read_all(stdin, Location{"standard input"}, max_bytes);
}

void write_files(const std::vector<FileContents>& files) {
    std::list<StagedFile> staged;
    for (const FileContents& file : files) {
        if (is_stream(file.path)) {
            write_bytes(file.path, "wb", file);
        } else {
            staged.emplace_back(file.path).write(file);
        }
    }
    for (const StagedFile& file : staged) {
        file.commit();
    }
}

void write_file(const fs::path& path, std::string_view bytes) {
    write_files({{path, std::string(bytes)}});
}

TemporaryFolder::TemporaryFolder() {
    std::string pattern = (fs::temp_directory_path() / "exactsolve-XXXXXX").string();
    if (mkdtemp(pattern.data()) == nullptr) {
        fail_to_write(pattern, std::strerror(errno));
    }
    path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

} // namespace exactsolve
