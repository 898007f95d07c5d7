#pragma once

#include "app/pipeline/image/live_frame.h"
#include "ui/workspaces/image/editing/shape_editor.h"

namespace phasor {

/// The centred spectrum in cycles per pixel, with its axes, its colour bar and the filters' shapes.
class SpectrumView : public ZoomView {
    Q_OBJECT

public:
    SpectrumView(Document& document, const ToolChoice& choice, live::Viewer viewer);

    /// The part of the spectrum that is on screen, at the screen's resolution.
    live::SpectrumView wantedView() const;
    void present(const LiveFrame& frame);
    const std::optional<SpectrumFrame>& shown() const { return m_shown; }
    /// One of the image's units of frequency.
    void setAxisUnit(const QString& unit);
    /// One cycle per pixel in the axes' unit, across and down, and that unit's name.
    PixelSize axisScale() const;

    /// Rings frequencies and their mirror partners.
    void setMarkedPeaks(const QList<QPointF>& frequencies);
    const QList<QPointF>& markedPeaks() const { return m_markedPeaks; }

signals:
    void axisUnitChanged(const QString& unit);
    /// A tool has added its shape.
    void toolSpent();

protected:
    QList<QRect> viewports() const override;
    std::vector<Layer> layers() const override;
    void paintRulers(QPainter& painter) override;
    void paintMarks(QPainter& painter) override;
    QString readoutAt(QPointF position) const override;
    std::optional<Qt::CursorShape> cursorAt(QPointF position) const override;
    bool press(QPointF position, Qt::KeyboardModifiers modifiers) override;
    void drag(QPointF position, Qt::KeyboardModifiers modifiers) override;
    void release() override;
    bool followsCursor() const override { return m_choice.tool != ImageTool::Pointer; }

private:
    void drawColourBar(QPainter& painter) const;

    Document& m_document;
    const ToolChoice& m_choice;
    ShapeEditor m_editor;
    std::optional<SpectrumFrame> m_shown;
    QString m_axisUnit = "/px";
    QList<QPointF> m_markedPeaks;
};

} // namespace phasor
