#pragma once

#include <QWidget>

class QBoxLayout;

namespace rowscope {

class ClusterForm;
class OpenDesign;
struct Sizing;

// How many regions and servers a design needs, with the working.
class SizingPage : public QWidget {
    Q_OBJECT
public:
    explicit SizingPage(OpenDesign& design);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void follow();
    void showWorking();
    QWidget* verdictCard(const Sizing& sizing);
    void handOver(std::size_t regions);

    OpenDesign& m_design;
    ClusterForm* m_form;
    QBoxLayout* m_cards;
};

} // namespace rowscope
