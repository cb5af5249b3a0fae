#include "engine/storage/numbered_files.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowscope {

Path NumberedFiles::pathOf(std::uint64_t number) const {
    return m_folder / fmt::format("{:06}{}", number, m_extension);
}

std::vector<std::uint64_t> NumberedFiles::numbers() const {
    std::vector<std::uint64_t> found;
    for (const std::string& name : m_fileSystem->list(m_folder)) {
        const auto number = parseNumber<std::uint64_t>(std::string_view(name).substr(0, name.find('.')));
        if (number && pathOf(*number).filename() == name) found.push_back(*number);
    }
    std::ranges::sort(found);
    return found;
}

bool NumberedFiles::tryRemove(std::uint64_t number) const noexcept {
    try {
        m_fileSystem->remove(pathOf(number));
        return true;
    } catch (const std::exception&) {
        return false;
    }
}

} // namespace rowscope
