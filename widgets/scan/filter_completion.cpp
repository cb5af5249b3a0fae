#include "widgets/scan/filter_completion.h"

#include "engine/model/filter_language.h"

#include <algorithm>
#include <utility>

namespace rowscope {
namespace {

using Token = FilterToken::Type;
using Choices = std::vector<FilterCompletion::Choice>;

// Where the whole tokens have led.
struct Place {
    const FilterSignature* call = nullptr;
    std::size_t argument = 0;
    std::string_view firstArgument;
    Token last = Token::Open;
};

Place placeAfter(std::span<const FilterToken> tokens) {
    Place place;
    std::string_view word;
    for (const FilterToken& token : tokens) {
        if (token.type == Token::Open) place = {findFilterSignature(word)};
        if (token.type == Token::Close) place = {};
        if (token.type == Token::Comma) ++place.argument;
        if (token.type == Token::Quoted && place.argument == 0) place.firstArgument = token.text;
        place.last = token.type;
        word = token.text;
    }
    return place;
}

Choices operands() {
    Choices choices;
    for (const FilterSignature& signature : filterSignatures())
        choices.push_back(
            {signature.text(), std::string(signature.name) + (signature.parameters.empty() ? "()" : "(")});
    choices.insert(choices.end(), {{"SKIP", "SKIP "}, {"WHILE", "WHILE "}});
    return choices;
}

Choices arguments(const Place& place, const std::vector<Bytes>& families, const std::vector<Column>& columns) {
    const std::vector<FilterParameter>& parameters = place.call->parameters;
    if (place.argument >= parameters.size()) return {};
    const FilterParameter& parameter = parameters[place.argument];
    const bool mustGoOn = place.argument + 1 < parameters.size() && !parameters[place.argument + 1].canEndBefore;
    Choices choices;
    const auto add = [&](std::string_view whole) {
        choices.push_back({std::string(whole), std::string(whole) + (mustGoOn ? ", " : "")});
    };
    if (parameter.name == "family") {
        for (const Bytes& family : families) add(quotedForFilter(family));
    } else if (parameter.name == "qualifier") {
        for (const Column& column : columns) {
            if (quotedForFilter(column.family) == place.firstArgument) add(quotedForFilter(column.qualifier));
        }
    } else if (parameter.type == FilterParameter::Type::Operator) {
        std::ranges::for_each(std::array{"=", "!=", "<", "<=", ">", ">="}, add);
    } else if (parameter.type == FilterParameter::Type::Flag) {
        std::ranges::for_each(std::array{"true", "false"}, add);
    } else if (parameter.type == FilterParameter::Type::Comparator) {
        for (const std::string_view name : comparatorNames)
            choices.push_back({"'" + std::string(name) + ":…'", "'" + std::string(name) + ':'});
    }
    return choices;
}

} // namespace

FilterCompletion completeFilter(std::string_view typed, const std::vector<Bytes>& families,
                                const std::vector<Column>& columns) {
    std::vector<FilterToken> tokens = filterTokens(typed);
    tokens.pop_back();
    FilterCompletion completion{typed.size()};
    constexpr std::array canGrow{Token::Word, Token::Keyword, Token::OpenQuoted, Token::Operator};
    if (!tokens.empty() && tokens.back().end() == typed.size() && std::ranges::count(canGrow, tokens.back().type) > 0) {
        completion.from = tokens.back().offset;
        tokens.pop_back();
    }

    const Place place = placeAfter(tokens);
    if (place.call) {
        completion.signature = place.call->text();
        if (place.last == Token::Open || place.last == Token::Comma)
            completion.choices = arguments(place, families, columns);
    } else if (place.last == Token::Close) {
        completion.choices = {{"AND", "AND "}, {"OR", "OR "}};
    } else if (place.last == Token::Open || place.last == Token::Keyword) {
        completion.choices = operands();
    }

    // A name is found by any part of it, and those that start so come first.
    const std::string start = upperCase(typed.substr(completion.from));
    Choices others;
    for (const FilterCompletion::Choice& choice : std::exchange(completion.choices, {})) {
        const std::size_t at = upperCase(choice.text).find(start);
        if (at == 0 && choice.text != typed.substr(completion.from)) completion.choices.push_back(choice);
        if (at != 0 && at != std::string::npos && !place.call) others.push_back(choice);
    }
    completion.choices.insert(completion.choices.end(), others.begin(), others.end());
    return completion;
}

} // namespace rowscope
