#pragma once

#include "engine/design/design.h"

// Changes to where a design stores its fields, which keep its layout and its families in step.
namespace rowscope {

struct Sample;

// Replaces the layout's entry for that field, if it has one.
void setColumn(RowLayout& layout, const FieldColumn& column);

// Gives the family `name` the name and the settings of `family`, and adds it if there is none. Its fields follow it.
void changeFamily(Design& design, const Bytes& name, const FamilySchema& family);
// Its fields go to `heir`.
void removeFamily(Design& design, const Bytes& name, const Bytes& heir);

// With a letter or two for each family and qualifier that is longer.
Design withShortNames(Design design, const Sample& sample);

} // namespace rowscope
