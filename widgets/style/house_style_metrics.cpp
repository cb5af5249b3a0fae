#include "widgets/style/house_style.h"
#include "widgets/style/role.h"
#include "widgets/theme.h"

#include <QAbstractScrollArea>
#include <QStyleOption>
#include <QTreeView>

namespace rowscope {
namespace {

constexpr int shortestThumb = 28;

QRect thumbOf(const QStyleOptionSlider& bar) {
    const bool isHorizontal = bar.orientation == Qt::Horizontal;
    const int track = isHorizontal ? bar.rect.width() : bar.rect.height();
    const std::int64_t whole = std::max<std::int64_t>(1, std::int64_t{bar.maximum} - bar.minimum + bar.pageStep);
    const int length =
        std::min(track, std::max(shortestThumb, static_cast<int>(std::int64_t{track} * bar.pageStep / whole)));
    const int start =
        QStyle::sliderPositionFromValue(bar.minimum, bar.maximum, bar.sliderPosition, track - length, bar.upsideDown);
    return isHorizontal ? QRect(start, 0, length, bar.rect.height()) : QRect(0, start, bar.rect.width(), length);
}

} // namespace

void HouseStyle::polish(QWidget* widget) {
    QProxyStyle::polish(widget);
    auto* area = qobject_cast<QAbstractScrollArea*>(widget);
    if (area && roleOf(area) != Role::Card && roleOf(area) != Role::Popup) area->setFrameShape(QFrame::NoFrame);
}

QSize HouseStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                                   const QWidget* widget) const {
    const int line = option->fontMetrics.height();
    const int field = line + 14;
    switch (type) {
    case CT_PushButton:
        if (roleOf(widget) == Role::Badge) return {size.width() + 10, line + 3};
        if (roleOf(widget) == Role::Link) return {size.width() + 8, line + 8};
        return {size.width() + 22, field};
    case CT_ToolButton: return {field, field};
    case CT_LineEdit: return {size.width() + 12, field};
    case CT_ComboBox:
    case CT_SpinBox: return {size.width() + 32, field};
    case CT_MenuBarItem: return size + QSize(18, 8);
    case CT_TabBarTab: return {size.width(), line + 21};
    default: break;
    }
    QSize fusion = QProxyStyle::sizeFromContents(type, option, size, widget);
    if (type == CT_ItemViewItem)
        fusion.setHeight(std::max(fusion.height(), line + (qobject_cast<const QTreeView*>(widget) ? 13 : 8)));
    if (type == CT_MenuItem && fusion.height() >= line) fusion += QSize(8, 4);
    return fusion;
}

QRect HouseStyle::subElementRect(SubElement element, const QStyleOption* option, const QWidget* widget) const {
    if (element == SE_TabWidgetTabContents)
        return QProxyStyle::subElementRect(SE_TabWidgetTabPane, option, widget).adjusted(0, 1, 0, 0);
    const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
    if (element == SE_LineEditContents && frame->lineWidth > 0) return option->rect.adjusted(6, 1, -6, -1);
    return QProxyStyle::subElementRect(element, option, widget);
}

QRect HouseStyle::subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                                 const QWidget* widget) const {
    const bool isEditField = (control == CC_ComboBox && part == SC_ComboBoxEditField) ||
                             (control == CC_SpinBox && part == SC_SpinBoxEditField);
    if (isEditField) return option->rect.adjusted(6, 2, -20, -2);
    const auto* bar = qstyleoption_cast<const QStyleOptionSlider*>(option);
    if (control != CC_ScrollBar || !bar) return QProxyStyle::subControlRect(control, option, part, widget);

    // A scroll bar is only its track and its thumb.
    const QRect thumb = thumbOf(*bar);
    const bool isHorizontal = bar->orientation == Qt::Horizontal;
    switch (part) {
    case SC_ScrollBarGroove: return bar->rect;
    case SC_ScrollBarSlider: return thumb;
    case SC_ScrollBarSubPage:
        return {bar->rect.topLeft(),
                isHorizontal ? thumb.bottomLeft() - QPoint(1, 0) : thumb.topRight() - QPoint(0, 1)};
    case SC_ScrollBarAddPage:
        return {isHorizontal ? thumb.topRight() + QPoint(1, 0) : thumb.bottomLeft() + QPoint(0, 1),
                bar->rect.bottomRight()};
    default: return {};
    }
}

int HouseStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const {
    switch (metric) {
    case PM_ScrollBarExtent: return 12;
    case PM_MenuBarVMargin:
    case PM_MenuBarHMargin:
    case PM_MenuVMargin: return 4;
    case PM_MenuBarItemSpacing:
    case PM_TabBarBaseOverlap:
    case PM_TabBarTabOverlap:
    case PM_TabBarTabShiftVertical:
    case PM_ButtonShiftHorizontal:
    case PM_ButtonShiftVertical: return 0;
    case PM_MenuButtonIndicator: return 14;
    default: return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int HouseStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                          QStyleHintReturn* data) const {
    switch (hint) {
    case SH_Table_GridLineColor: return static_cast<int>(colors().border.rgba());
    case SH_ComboBox_Popup:
    case SH_EtchDisabledText: return 0;
    default: return QProxyStyle::styleHint(hint, option, widget, data);
    }
}

} // namespace rowscope
