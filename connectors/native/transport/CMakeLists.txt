rowscope_library(rowscope_transport
    SOURCES call_error.cpp dialer.cpp rpc_channel.cpp rpc_client.cpp waiting.cpp zookeeper.cpp
    PUBLIC rowscope_connectors rowscope_wire)
