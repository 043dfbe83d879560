#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace exactsolve {

inline constexpr std::size_t default_max_file_bytes = std::size_t{256} << 20U;

/// A file's bytes. Throws InputError if it cannot be read, and LimitError past `max_bytes`.
[[nodiscard]] std::string read_file(const std::filesystem::path& path,
                                    std::size_t max_bytes = default_max_file_bytes);

[[nodiscard]] std::string read_standard_input(std::size_t max_bytes = default_max_file_bytes);

struct FileContents {
    std::filesystem::path path;
    std::string bytes;
};

/// Replaces the files, creating their folders. No old file is touched until all new ones are on the disk,
/// so a full disk or an interrupt leaves the old ones whole. Throws OutputError.
void write_files(const std::vector<FileContents>& files);

void write_file(const std::filesystem::path& path, std::string_view bytes);

/// A new folder that only this user can read, removed with all in it on destruction.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

} // namespace exactsolve
