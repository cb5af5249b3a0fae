#pragma once

#include "app/studio/design/open_design.h"
#include "tests/app/studio/window_driver.h"

namespace rowscope {

// The window, with a design's tab in front.
class DesignDriver : public WindowDriver {
public:
    // In a new tab, on the page that the command shows, with its sample read and its forecast made.
    void open(const Design& design, Command page = Command::DesignRowkey) const;

    void clickItem(const QString& listName, const QString& text) const;
    // Opens the button's menu, and clicks through its submenus to the last of the entries.
    void pick(const QString& buttonName, const QStringList& entries) const;

    OpenDesign& opened() const;
    const Design& design() const { return opened().design(); }
};

// 100 meters that are read every half hour, 4,800 times in all. The fields are meter, time and kwh.
Design meterDesign(std::string_view recipe = "bucket(8, meter) + pad(meter, 8) + revtime(time)");

} // namespace rowscope
