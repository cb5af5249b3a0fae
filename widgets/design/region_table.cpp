#include "widgets/design/region_table.h"

#include "engine/design/boundary_text.h"
#include "engine/model/byte_text.h"
#include "engine/model/quantity_text.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace rowscope {
namespace {

constexpr int barRole = Qt::UserRole; // the share, as a fraction of the largest
constexpr int tailRole = Qt::UserRole + 1; // a key without the start that all split keys share

// A key that does not fit loses its start, where it is like the others.
class KeyTails : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        const int room = option->rect.width() - 8; // it has none while it is being measured
        if (room > 0 && option->fontMetrics.horizontalAdvance(option->text) > room)
            option->text = index.data(tailRole).toString();
    }
};

class ShareBars : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        const double fraction = index.data(barRole).toDouble();
        const QRectF room = option.rect.adjusted(option.fontMetrics.horizontalAdvance("0.0001%") + 10, 7, -12, -7);
        if (fraction <= 0 || room.width() <= 0) return;
        painter->fillRect(QRectF(room.topLeft(), QSizeF(std::max(2.0, room.width() * fraction), room.height())),
                          colors().primary);
    }
};

} // namespace

class RegionTable::Regions : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    const SplitReview& review() const { return *m_review; }

    void set(std::shared_ptr<const SplitReview> review, const ClusterPlan& cluster) {
        // While a point is dragged, the lines stay where they are.
        const bool keepsLines = review->regions.size() == m_review->regions.size();
        if (!keepsLines) beginResetModel();
        m_review = std::move(review);
        m_cluster = cluster;
        m_mostRows = std::ranges::max(m_review->regions, {}, &SplitReview::Region::rows).rows;
        if (keepsLines)
            emit dataChanged(index(0, 0), index(rowCount({}) - 1, Share));
        else
            endResetModel();
    }

    void setRecipe(KeyRecipe recipe, TimeStyle style) {
        m_recipe = std::move(recipe);
        m_timeStyle = style;
    }

    bool canDecode() const {
        const auto decodes = [this](const Bytes& key) { return !boundaryText(m_recipe, key, m_timeStyle).empty(); };
        const std::vector<Bytes>& keys = m_review->splitKeys;
        return std::any_of(keys.begin(), keys.begin() + std::min<std::size_t>(keys.size(), 16), decodes);
    }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_review->regions.size());
    }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : Share + 1; }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal) return {};
        if (role == Qt::ToolTipRole && section == Size) return sizeTip();
        if (role == Qt::ToolTipRole && section == Server) return RegionTable::tr("If regions are dealt out in turn");
        if (role != Qt::DisplayRole) return {};
        return QStringList{RegionTable::tr("Region"),         RegionTable::tr("Start key"),
                           RegionTable::tr("End key"),        RegionTable::tr("Starts at"),
                           RegionTable::tr("Server"),         RegionTable::tr("Sample rows"),
                           RegionTable::tr("Projected size"), RegionTable::tr("Share")}
            .value(section);
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const SplitReview::Region& region = m_review->regions[index.row()];
        const bool isKey = index.column() == Start || index.column() == End;
        switch (role) {
        case Qt::DisplayRole: return textAt(index.row(), index.column());
        case Qt::ToolTipRole:
            return plainToolTip(index.column() == Size ? sizeTip() : textAt(index.row(), index.column()));
        case Qt::FontRole: return isKey ? fixedFont() : QVariant();
        case Qt::ForegroundRole:
            if (index.column() != Share || region.rows > 0) return {};
            return region.isReachable ? colors().muted : colors().danger;
        case tailRole: return tailAt(index.row(), index.column());
        case barRole: return region.rows == 0 ? 0 : static_cast<double>(region.rows) / static_cast<double>(m_mostRows);
        default: return {};
        }
    }

private:
    QString sizeTip() const {
        return RegionTable::tr("An estimate: its part of the sample, times the %1 of data on the Sizing page")
            .arg(toQt(formatSize(m_cluster.dataBytes)));
    }

    QString tailAt(std::size_t line, int column) const {
        const std::vector<Bytes>& keys = m_review->splitKeys;
        const BytesView key = column == Start ? m_review->startOf(line) : m_review->endOf(line);
        if (key.empty() || keys.size() < 2) return textAt(line, column);
        const std::size_t alike = std::ranges::mismatch(keys.front(), keys.back()).in1 - keys.front().begin();
        const std::size_t cut = readableBytes(key) == key ? leadingBytes(key, alike).size() : alike;
        return cut == 0 ? textAt(line, column) : "…" + shortKey(key.substr(cut));
    }

    QString textAt(std::size_t line, int column) const {
        const SplitReview::Region& region = m_review->regions[line];
        switch (column) {
        case Number: return countText(line + 1);
        case Start: return startText(*m_review, line);
        case End: return endText(*m_review, line);
        case Decoded: return toQt(boundaryText(m_recipe, m_review->startOf(line), m_timeStyle));
        case Server: return countText((line % std::max<std::size_t>(m_cluster.servers, 1)) + 1);
        case Rows: return countText(region.rows);
        case Size: {
            if (region.records == 0) return {};
            const double part = static_cast<double>(region.records) / static_cast<double>(m_review->records);
            return "≈ " + toQt(formatSize(std::llround(part * static_cast<double>(m_cluster.dataBytes))));
        }
        default: return shareText(*m_review, line);
        }
    }

    std::shared_ptr<const SplitReview> m_review = std::make_shared<SplitReview>();
    ClusterPlan m_cluster;
    KeyRecipe m_recipe;
    TimeStyle m_timeStyle = TimeStyle::Utc;
    std::uint64_t m_mostRows = 0;
};

RegionTable::RegionTable(QWidget* parent) : TextTable(parent), m_regions(new Regions(this)) {
    setAccessibleName(tr("Region list"));
    setModel(m_regions);
    setItemDelegateForColumn(Share, new ShareBars(this));
    for (const Column key : {Start, End}) setItemDelegateForColumn(key, new KeyTails(this));
}

void RegionTable::setRecipe(KeyRecipe recipe, TimeStyle style) {
    m_regions->setRecipe(std::move(recipe), style);
}

void RegionTable::setReview(std::shared_ptr<const SplitReview> review, const ClusterPlan& cluster) {
    const bool hasSample = review->rows > 0;
    const QString lastNumber = countText(review->regions.size());
    m_regions->set(std::move(review), cluster);
    setColumnHidden(Rows, !hasSample);
    setColumnHidden(Size, !hasSample);
    setColumnHidden(Decoded, !m_regions->canDecode());
    const int letter = QFontMetrics(fixedFont()).horizontalAdvance('0');
    fitColumns(letter * (isColumnHidden(Decoded) ? 30 : 40));
    if (!isColumnHidden(Decoded)) {
        for (const Column key : {Start, End}) setColumnWidth(key, std::min(columnWidth(key), letter * 18));
    }
    setColumnWidth(Number, std::max(columnWidth(Number), fontMetrics().horizontalAdvance(lastNumber) + 24));
}

std::vector<Bytes> RegionTable::selectedStartKeys() const {
    std::vector<Bytes> keys;
    for (const int line : selectedLines()) {
        if (line > 0) keys.push_back(m_regions->review().splitKeys[line - 1]);
    }
    return keys;
}

void RegionTable::selectStartKey(BytesView key) {
    const std::vector<Bytes>& keys = m_regions->review().splitKeys;
    const auto found = std::ranges::lower_bound(keys, key, std::less());
    if (found == keys.end() || *found != key) {
        clearSelection();
        return;
    }
    const QModelIndex index = m_regions->index(static_cast<int>(found - keys.begin()) + 1, Number);
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

QString shortKey(BytesView key) {
    const BytesView start = leadingBytes(key, 80);
    return readable(start) + (start.size() < key.size() ? "…" : "");
}

QString startText(const SplitReview& review, std::size_t region) {
    return region == 0 ? RegionTable::tr("(start)") : shortKey(review.startOf(region));
}

QString endText(const SplitReview& review, std::size_t region) {
    return region == review.splitKeys.size() ? RegionTable::tr("(end)") : shortKey(review.endOf(region));
}

QString shareText(const SplitReview& review, std::size_t region) {
    if (!review.regions[region].isReachable) return RegionTable::tr("unreachable");
    if (review.rows == 0) return RegionTable::tr("unknown without a sample");
    if (review.regions[region].rows == 0) return RegionTable::tr("empty in the sample");
    const double percent = 100.0 * static_cast<double>(review.regions[region].rows) / static_cast<double>(review.rows);
    return QString::number(percent, 'g', percent < 1 ? 1 : 3) + '%';
}

} // namespace rowscope
