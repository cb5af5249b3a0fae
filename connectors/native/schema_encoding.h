#pragma once

#include "engine/model/schema.h"

#include <master.pb.h>

namespace rowscope::native {

// HBase keeps attributes and configuration in two lists, and reads both. They come back as one.
TableSchema fromWire(const wire::TableSchema& message);
NamespaceSchema fromWire(const wire::Namespace& message);

wire::TableSchema toWire(const TableSchema& schema);
wire::Namespace toWire(const NamespaceSchema& schema);

// Edits the cluster's own message, since sending it back replaces the whole schema: whatever the change does not name
// stays as it is, fields that Rowscope does not know included. Throws if HBase would refuse the result.
wire::TableSchema altered(wire::TableSchema message, const SchemaChange& change);

} // namespace rowscope::native
