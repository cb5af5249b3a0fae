#include "engine/model/filter_conditions.h"

#include "engine/model/byte_text.h"
#include "engine/model/error.h"
#include "engine/model/filter_decimals.h"
#include "engine/model/limits.h"
#include "engine/model/text_pattern.h"

namespace rowscope {
namespace {

using enum CompareOp;
using Test = ColumnCondition::Test;

// Bytes compare without a sign, so every negative number lies from here on, above all the others.
const Bytes firstNegative = "\x80";

FilterNode both(FilterNode a, FilterNode b) {
    return FilterNode::join(FilterKind::And, {std::move(a), std::move(b)});
}

FilterNode either(FilterNode a, FilterNode b) {
    return FilterNode::join(FilterKind::Or, {std::move(a), std::move(b)});
}

CompareOp mirrored(CompareOp op) {
    return CompareOp(static_cast<int>(Greater) - static_cast<int>(op));
}

bool isReal(ValueType type) {
    return type == ValueType::Float || type == ValueType::Double;
}

bool isInteger(ValueType type) {
    return (type >= ValueType::Int16 && type <= ValueType::Int64) || type == ValueType::EpochSeconds ||
           type == ValueType::EpochMillis;
}

class ConditionWriter {
public:
    explicit ConditionWriter(const ColumnCondition& condition)
        : m_column(condition.column), m_value(condition.value), m_type(condition.type) {}

    FilterNode write(Test test) const {
        constexpr std::size_t longest = 32 * kibibyte;
        if (m_value.size() > longest)
            refuse("A value in a filter has at most {} KB. Look for its start instead.", longest / kibibyte);
        if (test == Test::Exists) return is(GreaterOrEqual, {});
        if (test == Test::Contains || test == Test::StartsWith) return search(test);
        const auto op = CompareOp(test);
        if (op == Equal || op == NotEqual) return equality(op);
        if (m_type == ValueType::BigDecimal)
            refuse("HBase's filters cannot order the BigDecimal values of {}. Use is or is not.", m_column.text());
        if (isInteger(m_type) || isReal(m_type)) {
            if (!formatValue(m_value, isReal(m_type) || m_type <= ValueType::Int64 ? m_type : ValueType::Int64))
                refuse("{} is not a value of the type {}.", quote(m_value), nameOf(m_type));
            return isReal(m_type) ? realOrder(op) : integerOrder(op);
        }
        const bool isText = m_type == ValueType::Untyped || m_type == ValueType::Text || m_type == ValueType::Json;
        if (const auto pattern = isText ? decimalsPattern(op, trimmed(m_value)) : std::nullopt)
            return FilterNode::columnTest(m_column, {Equal, Comparator::Regex, *pattern});
        return is(op, m_value);
    }

private:
    FilterNode is(CompareOp op, Bytes operand) const {
        return FilterNode::columnTest(m_column, {op, Comparator::Binary, std::move(operand)});
    }

    Bytes real(std::string_view text) const { return parseValue(text, m_type); }
    bool isZero() const { return isReal(m_type) && (m_value == real("0") || m_value == real("-0")); }

    FilterNode search(Test test) const {
        if (isNumber(m_type) || isInteger(m_type))
            refuse("{} holds {} values, which have no text to search.", m_column.text(), nameOf(m_type));
        const Comparison comparison{Equal, test == Test::Contains ? Comparator::Substring : Comparator::BinaryPrefix,
                                    m_value};
        if (test == Test::Contains) TextPattern::check(comparison);
        return FilterNode::columnTest(m_column, comparison);
    }

    FilterNode equality(CompareOp op) const {
        if (!isZero()) return is(op, m_value);
        return (op == Equal ? either : both)(is(op, real("0")), is(op, real("-0")));
    }

    FilterNode integerOrder(CompareOp op) const {
        const bool upwards = op > Equal;
        const bool crossesZero = upwards == (m_value >= firstNegative);
        return (crossesZero ? either : both)(is(op, m_value), is(upwards ? Less : GreaterOrEqual, firstNegative));
    }

    // The bytes grow with the distance from zero, and past infinity lie those that are not a number.
    FilterNode realOrder(CompareOp op) const {
        Bytes bound = m_value;
        if (isZero()) bound = real(op == Less || op == GreaterOrEqual ? "-0" : "0");
        const bool isNegative = bound >= firstNegative;
        const Bytes infinity = m_type == ValueType::Float ? toBigEndian(0x7F80'0000U) : toBigEndian(0x7FF0ULL << 48);
        const Bytes minusInfinity = '\xFF' + infinity.substr(1);
        if (bound > (isNegative ? minusInfinity : infinity)) refuse("No value is less or greater than NaN.");

        const FilterNode upToInfinity = is(LessOrEqual, infinity);
        const FilterNode upToMinusInfinity = is(LessOrEqual, minusInfinity);
        const FilterNode negative = is(GreaterOrEqual, firstNegative);
        if (!isNegative)
            return op > Equal ? both(is(op, bound), upToInfinity)
                              : either(is(op, bound), both(negative, upToMinusInfinity));
        return op > Equal ? either(upToInfinity, both(negative, is(mirrored(op), bound)))
                          : both(is(mirrored(op), bound), upToMinusInfinity);
    }

    const Column& m_column;
    const Bytes& m_value;
    ValueType m_type;
};

} // namespace

FilterNode filterFor(const RowConditions& row) {
    if (row.conditions.empty()) refuse("Add a condition first.");
    std::vector<FilterNode> tests;
    tests.reserve(row.conditions.size());
    for (const ColumnCondition& condition : row.conditions)
        tests.push_back(ConditionWriter(condition).write(condition.test));
    return FilterNode::join(row.anyWillDo ? FilterKind::Or : FilterKind::And, std::move(tests));
}

} // namespace rowscope
