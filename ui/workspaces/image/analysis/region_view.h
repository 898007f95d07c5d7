#pragma once

#include "app/analysis/image/image_peaks.h"

#include <QImage>
#include <QWidget>

class QLabel;
class QPushButton;

namespace phasor {

class Document;

struct RegionSpectrum {
    QRect region;
    QImage picture; ///< centred
    std::vector<ImagePeak> peaks;
};

/// The spectrum of a dragged region, beside its strongest peaks.
class RegionView : public QWidget {
    Q_OBJECT

public:
    /// The picture is never drawn smaller than its bins, so none is lost.
    static constexpr int mostBins = 192;
    static constexpr int leastHeight = mostBins + 16;

    explicit RegionView(const Document& document);

    void setSpectrum(RegionSpectrum spectrum);
    void clear() { setSpectrum({}); }

signals:
    void readoutChanged(const QString& text);
    void openRequested();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    QRect square() const;
    void makeRoom();

    const Document& m_document;
    RegionSpectrum m_spectrum;
    QLabel* m_text;
    QPushButton* m_openButton;
};

} // namespace phasor
