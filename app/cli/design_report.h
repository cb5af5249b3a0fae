#pragma once

#include "engine/design/forecast.h"

namespace rowscope {

// What `rowscope-cli design` prints.
struct DesignReport {
    const Design& design;
    const Sample& sample;
    std::vector<KeyForecast> keys; // none has a problem

    std::string text() const;
    std::string json() const;
};

} // namespace rowscope
