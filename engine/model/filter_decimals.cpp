#include "engine/model/filter_decimals.h"

#include "engine/model/error.h"

#include <fmt/format.h>

namespace rowscope {
namespace {

struct Decimal {
    bool negative = false;
    std::string_view whole; // without leading zeros
    std::string_view fraction; // without trailing zeros
};

std::optional<Decimal> decimalOf(std::string_view text) {
    Decimal number{text.starts_with('-')};
    if (number.negative || text.starts_with('+')) text.remove_prefix(1);
    const std::size_t point = std::min(text.find('.'), text.size());
    number.whole = text.substr(0, point);
    number.fraction = text.substr(std::min(point + 1, text.size()));
    const std::string digits = std::string(number.whole).append(number.fraction);
    if (digits.empty() || digits.find_first_not_of("0123456789") != std::string::npos) return std::nullopt;
    constexpr std::size_t mostDigits = 60;
    if (digits.size() > mostDigits) refuse("A number to compare with has at most {} digits.", mostDigits);
    while (number.whole.starts_with('0')) number.whole.remove_prefix(1);
    while (number.fraction.ends_with('0')) number.fraction.remove_suffix(1);
    return number;
}

// The starts of the numbers without a sign that are larger: the same up to some digit, and that one higher.
std::string largerThan(const Decimal& number) {
    const auto& [negative, whole, fraction] = number;
    std::vector<std::string> ways{fmt::format("[1-9]\\d{{{}}}", whole.size())};
    for (std::size_t at = 0; at < whole.size(); ++at) {
        if (whole[at] == '9') continue;
        ways.push_back(fmt::format("{}[{}-9]\\d{{{}}}", whole.substr(0, at), static_cast<char>(whole[at] + 1),
                                   whole.size() - at - 1));
    }
    for (std::size_t at = 0; at < fraction.size(); ++at) {
        if (fraction[at] != '9')
            ways.push_back(
                fmt::format("{}\\.{}[{}-9]", whole, fraction.substr(0, at), static_cast<char>(fraction[at] + 1)));
    }
    ways.push_back(fmt::format("{}\\.{}0*[1-9]", whole, fraction));
    return fmt::to_string(fmt::join(ways, "|"));
}

} // namespace

std::optional<std::string> decimalsPattern(CompareOp op, std::string_view number) {
    std::optional<Decimal> bound = decimalOf(number);
    if (!bound) return std::nullopt;
    // Zero has two signs. This one leaves it out of the numbers that lie beyond it.
    if (bound->whole.empty() && bound->fraction.empty())
        bound->negative = op == CompareOp::Less || op == CompareOp::GreaterOrEqual;

    // What is wanted is either the numbers that lie further from zero than the bound, or all the others.
    const bool wantsBeyond = (op > CompareOp::Equal) != bound->negative;
    const bool wantsBound = op == CompareOp::LessOrEqual || op == CompareOp::GreaterOrEqual;
    std::string beyond = largerThan(*bound);
    if (wantsBound == wantsBeyond) {
        beyond += bound->fraction.empty() ? fmt::format("|{}(?!\\d)", bound->whole)
                                          : fmt::format("|{}\\.{}", bound->whole, bound->fraction);
    }
    return fmt::format(R"(^(?{}{}0*+(?:{}))[-+]?(?:\d++\.?\d*+|\.\d++)$)", wantsBeyond ? '=' : '!',
                       bound->negative ? "-" : "\\+?", beyond);
}

} // namespace rowscope
