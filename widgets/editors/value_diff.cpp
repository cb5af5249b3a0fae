#include "widgets/editors/value_diff.h"

#include "engine/model/byte_text.h"
#include "engine/model/json_text.h"
#include "widgets/controls.h"
#include "widgets/editors/code_editor.h"
#include "widgets/text.h"

#include <algorithm>
#include <set>

namespace rowscope {
namespace {

constexpr std::size_t longestShown = std::size_t{32} * 1024;
constexpr std::size_t context = 256;

std::string comparableText(BytesView value, ValueType type, TimeStyle style) {
    if (type == ValueType::Untyped || type == ValueType::Text || type == ValueType::Json) {
        return readableBytes(isJson(value) ? indentJson(value) : Bytes(value), Lines::Many);
    }
    return formatValue(value, type, style).value_or(readableBytes(value));
}

std::vector<std::string_view> linesOf(std::string_view text) {
    std::vector<std::string_view> lines;
    for (std::size_t at = 0; at < text.size(); at += lines.back().size() + 1)
        lines.push_back(text.substr(at, text.find('\n', at) - at));
    return lines;
}

// Between the common start and the common end, marks each line that the other side lacks.
void markDifferences(CodeEditor& editor, std::string_view text, std::string_view other) {
    const std::size_t first = std::ranges::mismatch(text, other).in1 - text.begin();
    const std::size_t last =
        std::mismatch(text.rbegin(), text.rend() - first, other.rbegin(), other.rend() - first).first.base() -
        text.begin();
    const std::vector<std::string_view> otherLines = linesOf(other);
    const std::set<std::string_view> shared(otherLines.begin(), otherLines.end());
    bool marked = false;
    for (const std::string_view line : linesOf(text)) {
        const std::size_t start = line.data() - text.data();
        const std::size_t from = leadingBytes(text, std::max(start, first)).size();
        const std::size_t to = std::min(start + line.size(), last);
        if (from >= to || shared.contains(line)) continue;
        editor.highlight(from, to - from);
        marked = true;
    }
    if (!marked) editor.highlight(first, last - first);
}

} // namespace

ValueDiff::ValueDiff(const Side& older, const Side& newer, ValueType type, TimeStyle style, QWidget* parent)
    : QWidget(parent) {
    const std::size_t firstDifference = std::ranges::mismatch(older.value, newer.value).in1 - older.value.begin();
    const bool tooLong = std::max(older.value.size(), newer.value.size()) > longestShown;
    const std::size_t start =
        tooLong && firstDifference > context ? leadingBytes(older.value, firstDifference - context).size() : 0;
    const auto textOf = [&](const Side& side) {
        return comparableText(leadingBytes(BytesView(side.value).substr(start), longestShown), type, style);
    };

    QHBoxLayout* sides = rowOf({}, nullptr, {}, 12);
    for (const auto& [side, other] : {std::pair(&older, &newer), std::pair(&newer, &older)}) {
        auto* editor = named(new CodeEditor, side->title);
        const std::string text = textOf(*side);
        editor->setReadOnly(true);
        editor->setContent(text);
        editor->setMinimumSize(360, editor->heightOfLines(std::clamp<int>(editor->lines() + text.size() / 60, 3, 22)));
        markDifferences(*editor, text, textOf(*other));
        sides->addLayout(columnOf({label(side->title + " · " + sizeText(side->value.size()), Role::Heading), editor},
                                  nullptr, {}, 6));
    }
    QString summary = older.value == newer.value
                          ? tr("The two values are the same.")
                          : tr("They first differ at byte %1.").arg(countText(firstDifference + 1));
    if (tooLong) summary += ' ' + tr("Only %1 from there on are shown.").arg(sizeText(longestShown));
    columnOf({paragraph(summary, Role::Muted)}, this, {}, 8)->insertLayout(0, sides, 1);
}

} // namespace rowscope
