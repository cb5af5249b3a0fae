#pragma once

#include "app/studio/data/scan_commands.h"
#include "widgets/scan/value_offer.h"

namespace rowscope {

// What a Data page does with its table's rowkey recipe: it shows keys as fields, and finds values to search for.
class SearchCommands : public QObject {
    Q_OBJECT
public:
    SearchCommands(const DataContext& data, ScanBar& bar, ScanCommands& scans);

private:
    void followRecipe();
    void showKeyFields();
    std::vector<std::optional<FieldSearch::Condition>> conditionsIn(BytesView key) const;
    std::optional<FieldSearch::Condition> conditionIn(const ShownCell& cell) const;
    std::optional<FieldSearch::Condition> pickedCondition() const;
    TimeStyle typedStyle() const;
    QString whyNoRecipe() const;
    void gatherValues();
    void remember(const std::map<std::string, QStringList>& values);
    void forgetLeadingValues();
    void lookForMoreValues();
    ValueOffer offeredValues(const std::string& field);

    const DataContext& m_data;
    ScanBar& m_bar;
    Job m_lookFurther;
    QStringList m_leadingValues;
    std::optional<std::vector<KeyRange>> m_unlisted; // where the other ones are; none before the first look
    bool m_splitsKeys = true;
    std::map<std::string, QStringList> m_seen; // for each field of the recipe, the latest first
};

} // namespace rowscope
