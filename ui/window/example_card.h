#pragma once

#include "app/document/job_lane.h"
#include "app/examples/examples.h"

#include <QAbstractButton>

namespace phasor {

/// A button that shows an example: the data on the left half, its filtered result on the right.
class ExampleCard : public QAbstractButton {
public:
    /// The preview is computed on `worker` when the card is first shown.
    ExampleCard(Example example, Worker& worker);

    QSize sizeHint() const override { return {320, 290}; }
    QSize minimumSizeHint() const override { return {200, 190}; }

protected:
    void hideEvent(QHideEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Preview {
        Data before;
        Data after;
    };

    void paintPreview(QPainter& painter, const Preview& preview, const QRectF& area) const;

    Example m_example;
    JobLane m_lane;
    bool m_requested = false;
    std::optional<Preview> m_preview;
};

} // namespace phasor
