#pragma once

#include "engine/model/heat_picture.h"
#include "widgets/load/heat_scale.h"

#include <QImage>

#include <memory>

namespace rowscope {

// The part of a picture that is in view, and where it lies on the screen. A place counts regions from the table's
// start, as the picture's edges do.
struct HeatView {
    struct Spot {
        const HeatPicture::Moment* moment = nullptr;
        const HeatPicture::Patch* patch = nullptr;
        QRect area;
    };

    std::shared_ptr<const HeatPicture> picture = std::make_shared<HeatPicture>();
    TimeRange times{0, 1};
    double top = 0;
    double bottom = 1;
    QRect plot;

    double xOf(Timestamp time) const;
    Timestamp timeAt(double x) const;
    double yOf(double place) const;
    double placeAt(double y) const;
    // Both give a band of the picture, also for what lies outside it.
    std::size_t bandAt(double place) const;
    std::size_t bandHolding(BytesView key) const;
    // Of the bands that the rows reach into.
    std::pair<double, double> placesOf(const KeyRange& rows) const;
    KeyRange rowsOf(const Spot& spot) const;
    KeyRange rowsOf(std::size_t band, std::size_t endBand) const;

    HeatScale scale() const { return {picture->metric, picture->largest}; }
    // Of the plot, and clear in the gaps. No patch is thinner than a few pixels, and the hottest lies on top.
    QImage image(double pixelRatio) const;
    // What the image shows there. None in a gap.
    std::optional<Spot> spotAt(QPoint point) const;
};

} // namespace rowscope
