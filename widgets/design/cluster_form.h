#pragma once

#include "engine/design/cluster_plan.h"

#include <QFrame>

#include <functional>

class QFormLayout;
class QSpinBox;

namespace rowscope {

// The figures of a ClusterPlan, each of which can be typed or picked.
class ClusterForm : public QFrame {
    Q_OBJECT
public:
    explicit ClusterForm(QWidget* parent = nullptr);

    void setPlan(const ClusterPlan& plan);
    // The design's own count, from which the user may try others.
    void setFamilies(std::size_t count);
    std::size_t families() const;

signals:
    void edited(const QString& what, const rowscope::ClusterPlan& plan);
    void familiesChanged();
    void refused(const QString& message);

private:
    void addCount(const QString& name, std::size_t ClusterPlan::* member, int greatest);
    void addSize(const QString& name, std::uint64_t ClusterPlan::* member, const QStringList& choices);
    void addMemstoreShare();
    void addField(const QString& name, QWidget* field);
    template <typename Value>
    void take(const QString& name, Value ClusterPlan::* member, Value value);

    ClusterPlan m_plan;
    std::size_t m_designFamilies = 0;
    bool m_isBusy = false; // passing on an edit, or showing a plan
    QFormLayout* m_fields;
    QSpinBox* m_families;
    std::vector<std::function<void()>> m_showers; // each puts its part of m_plan into its field
};

} // namespace rowscope
