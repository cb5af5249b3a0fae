#pragma once

#include "engine/design/advice/advice.h"
#include "engine/design/advice/table_facts.h"

// The checks of tableRules().
namespace rowscope::rules {

// family_rules.cpp
std::vector<Advice> manyFamilies(const TableFacts& facts);
std::vector<Advice> manyVersions(const TableFacts& facts);
std::vector<Advice> minVersionsWithoutTtl(const TableFacts& facts);
std::vector<Advice> minVersionsNotBelow(const TableFacts& facts);

// row_rules.cpp
std::vector<Advice> unevenFamilies(const TableFacts& facts);
std::vector<Advice> longFamilyName(const TableFacts& facts);
std::vector<Advice> longQualifiers(const TableFacts& facts);
std::vector<Advice> longKeys(const TableFacts& facts);
std::vector<Advice> largeCells(const TableFacts& facts);
std::vector<Advice> wideRows(const TableFacts& facts);

// region_rules.cpp
std::vector<Advice> oneRegion(const TableFacts& facts);
std::vector<Advice> largeRegions(const TableFacts& facts);
std::vector<Advice> smallRegions(const TableFacts& facts);
std::vector<Advice> regionsOverMemory(const TableFacts& facts);
std::vector<Advice> mismatchedSplits(const TableFacts& facts);

} // namespace rowscope::rules
