#include "engine/design/field_query.h"

#include "engine/model/byte_text.h"
#include "engine/model/error.h"

namespace rowscope {
namespace {

std::string textOf(const FieldCondition& condition) {
    const std::string value = readableBytes(condition.value);
    const std::string before = readableBytes(condition.before);
    switch (condition.kind) {
    case FieldCondition::Kind::Equals: return "= " + value;
    case FieldCondition::Kind::StartsWith: return "starts with " + value;
    case FieldCondition::Kind::EndsWith: return "ends with " + value;
    case FieldCondition::Kind::Range: break;
    }
    if (value.empty()) return before.empty() ? "any" : "before " + before;
    return before.empty() ? "from " + value : fmt::format("from {} to before {}", value, before);
}

} // namespace

std::string FieldQuery::text() const {
    std::string text;
    for (const FieldCondition& condition : conditions)
        text += fmt::format("{}{} {}", text.empty() ? "" : ", ", condition.field, textOf(condition));
    if (newest) text += fmt::format("{}newest {} by {}", text.empty() ? "" : ", ", newest->count, newest->field);
    return text.empty() ? "all rows" : text;
}

} // namespace rowscope
