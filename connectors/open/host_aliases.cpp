#include "connectors/open/host_aliases.h"

#include "engine/model/byte_text.h"
#include "engine/model/error.h"

#include <algorithm>
#include <ranges>

namespace rowscope {

std::vector<HostAlias> parseHostAliases(std::string_view text) {
    std::vector<HostAlias> aliases;
    for (const auto part : std::views::split(text, '\n')) {
        const std::string_view line = trimmed({part.begin(), part.end()});
        if (line.empty()) continue;
        try {
            const std::size_t sign = line.find('=');
            if (sign == std::string_view::npos) refuse("Write the server's own name, '=', and where to reach it.");
            HostAlias alias{Endpoint::parse(line.substr(0, sign)), Endpoint::parse(line.substr(sign + 1))};
            if (std::ranges::count(aliases, alias.from, &HostAlias::from) > 0) refuse("That name has one already.");
            aliases.push_back(std::move(alias));
        } catch (const Error& error) {
            refuse("The host alias {} cannot be used. {}", quote(line), error.what());
        }
    }
    return aliases;
}

std::string textOf(const std::vector<HostAlias>& aliases) {
    std::string text;
    for (const HostAlias& alias : aliases) text += alias.from.text() + " = " + alias.to.text() + '\n';
    return text;
}

} // namespace rowscope
