#pragma once

#include "app/pipeline/image/live_frame.h"
#include "ui/views/rectangle_grip.h"
#include "ui/workspaces/image/editing/brush_stroke.h"
#include "ui/workspaces/image/image_tool.h"

namespace phasor {

/// The original and the result, in the image's pixels.
class PictureView : public ZoomView {
    Q_OBJECT

public:
    enum class Mode { Wipe, SideBySide, Result, Removed };

    PictureView(Document& document, const ToolChoice& choice, live::Viewer viewer);

    Mode mode() const { return m_mode; }
    void setMode(Mode mode);
    void setPage(int page) { m_page = page; }
    /// One image pixel to a device pixel.
    void showActualSize();
    double zoom() const { return lens().scale * devicePixelRatioF(); }

    /// What is on screen and a little more, at about the screen's resolution.
    Area wantedArea() const;
    void present(const ResultFrame& frame);
    const ResultFrame& shown() const { return m_shown; }

    /// For the cursor to read; empty while it is not known. `origin` is where its corner lies.
    void setResult(const Image& page, QPoint origin);
    /// A translucent map that is stretched over the whole image; null for none.
    void setOverlay(const QImage& overlay);
    void setRegion(const QRect& region);
    const QRect& region() const { return m_region; }

signals:
    /// In the image's pixels; empty when the user has cleared it.
    void regionChosen(const QRect& region);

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
    bool followsCursor() const override { return m_choice.paintsPicture(); }
    void keyPressEvent(QKeyEvent* event) override;

private:
    const Image& image() const { return m_document.image(); }
    /// What the crops leave.
    QRect kept() const;
    std::vector<Protection> shownProtections() const;
    const Crop* selectedCrop() const;
    std::optional<RectangleGrip> cropGripAt(QPointF position) const;
    bool wipes() const;
    double wipeX() const { return std::round(frame().left() + m_wipe * frame().width()); }
    bool isOnWipe(QPointF position) const;
    void setWipe(double share);
    void drawAreas(QPainter& painter, int viewport) const;
    void drawCrop(QPainter& painter, const Lens& lens) const;
    void drawWipe(QPainter& painter) const;
    void drawCaptions(QPainter& painter) const;

    Document& m_document;
    const ToolChoice& m_choice;
    Mode m_mode = Mode::Wipe;
    int m_page = 0;
    double m_wipe = 0.5;
    ResultFrame m_shown;
    ResultFrame m_overview; ///< the latest frame of the whole image, which shows while panning
    QImage m_peakMap;
    Image m_result;
    QPoint m_resultOrigin;
    QRect m_region;
    std::optional<RectangleGrip> m_grip; ///< of the region or of the crop
    std::optional<BrushStroke> m_stroke;
};

} // namespace phasor
