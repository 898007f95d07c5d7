#include "ui/workspaces/signal/spectrum_marks.h"

#include "ui/theme/theme.h"

namespace phasor {
namespace {

constexpr double peakReach = 6; ///< pixels
constexpr std::size_t markedPeaks = 8;

/// Text on a patch of the canvas, kept inside `area`, whose lower left corner is at `corner`.
void drawTag(QCPPainter* painter, const QRect& area, QPointF corner, const QString& text,
             const QColor& colour) {
    QRectF box(0, 0, painter->fontMetrics().horizontalAdvance(text) + 6,
               painter->fontMetrics().height());
    box.moveBottomLeft(corner);
    if (box.right() > area.right())
        box.moveRight(corner.x() - 12);
    box.moveTop(std::max<double>(box.top(), area.top()));
    painter->fillRect(box, withAlpha(theme().canvas, 0.8));
    painter->setPen(colour);
    painter->drawText(box, Qt::AlignCenter, text);
}

} // namespace

std::optional<SignalPeak> peakNear(const SpectrumCurve* curve, const QCPAxis* axis, double x) {
    if (curve != nullptr)
        for (const SignalPeak& peak : curve->plotted->peaks())
            if (std::abs(axis->coordToPixel(peak.frequency) - x) <= peakReach)
                return peak;
    return std::nullopt;
}

double frequencyAtPixel(const QCPAxis* axis, double x) {
    const double frequency =
        std::clamp(axis->pixelToCoord(x), axis->range().lower, axis->range().upper);
    return roundedTo(frequency, (axis->pixelToCoord(x + 1) - axis->pixelToCoord(x)) / 2);
}

double drawnFrequencyAt(const SpectrumCurve* curve, const QCPAxis* axis, double x) {
    if (curve == nullptr)
        return frequencyAtPixel(axis, x);
    if (const auto peak = peakNear(curve, axis, x))
        return peak->frequency;
    const Spectrum& spectrum = curve->plotted->spectrum();
    std::size_t highest = spectrum.nearestBin(axis->pixelToCoord(x));
    for (std::size_t bin = highest, last = spectrum.nearestBin(axis->pixelToCoord(x + 1));
         bin < last; ++bin)
        if (spectrum.magnitudes[bin] > spectrum.magnitudes[highest])
            highest = bin;
    return spectrum.frequency(highest);
}

SpectrumMarks::SpectrumMarks(PlotView* plot, SignalModel& model)
    : PlotOverlay(plot), m_model(model) {
    connect(&model, &SignalModel::settingsChanged, this, &PlotOverlay::repaint);
    connect(plot, &PlotView::clicked, this, &SpectrumMarks::choosePeak);
}

void SpectrumMarks::choosePeak(double frequency) {
    const QCPAxis* axis = xAxis();
    if (const auto peak =
            peakNear(m_model.spectra().measured(), axis, axis->coordToPixel(frequency)))
        m_model.set(&AnalyserSettings::chosenPeak, peak->frequency);
}

std::optional<std::size_t> SpectrumMarks::measuringCursorAt(QPointF position) const {
    for (const std::size_t which : {1, 0})
        if (const auto frequency = m_model.settings().cursors[which])
            if (std::abs(xAxis()->coordToPixel(*frequency) - position.x()) <= 4)
                return which;
    return std::nullopt;
}

double SpectrumMarks::snappedFrequency(QPointF position) const {
    const QRect area = clipRect();
    return drawnFrequencyAt(m_model.spectra().measured(), xAxis(),
                            std::clamp<double>(position.x(), area.left(), area.right() + 1));
}

bool SpectrumMarks::press(QPointF position, Qt::KeyboardModifiers /*modifiers*/) {
    const auto taken = measuringCursorAt(position);
    m_dragged = taken.value_or(1);
    m_restingAt = taken ? std::nullopt : std::optional(position);
    return taken || m_model.tool() == SignalTool::Cursors;
}

void SpectrumMarks::drag(QPointF position) {
    if (m_restingAt && std::abs(position.x() - m_restingAt->x()) < 3)
        return;
    m_model.change([&](AnalyserSettings& settings) {
        if (m_restingAt)
            settings.cursors[0] = snappedFrequency(*m_restingAt);
        settings.cursors[m_dragged] = snappedFrequency(position);
    });
    m_restingAt.reset();
}

void SpectrumMarks::release(QPointF position) {
    // Clicks place A, then B, and then clear both.
    if (std::exchange(m_restingAt, std::nullopt))
        m_model.change([&](AnalyserSettings& settings) {
            if (settings.cursors[0] && settings.cursors[1])
                settings.cursors = {};
            else
                settings.cursors[settings.cursors[0] ? 1 : 0] = snappedFrequency(position);
        });
}

std::optional<Qt::CursorShape> SpectrumMarks::cursorAt(QPointF position) const {
    if (measuringCursorAt(position))
        return Qt::SplitHCursor;
    return m_model.tool() == SignalTool::Cursors ? std::optional(Qt::CrossCursor) : std::nullopt;
}

void SpectrumMarks::draw(QCPPainter* painter) {
    painter->setFont(xAxis()->tickLabelFont());
    drawCursors(painter);
    const SpectrumCurve* curve = m_model.spectra().measured();
    const auto chosen = m_model.spectra().chosenPeak();
    if (curve == nullptr || !chosen)
        return;
    if (m_model.settings().harmonics)
        drawHarmonics(painter, curve->plotted->peaks()[*chosen].frequency);
    drawPeaks(painter, *curve, *chosen);
}

void SpectrumMarks::drawPeaks(QCPPainter* painter, const SpectrumCurve& curve,
                              std::size_t chosen) const {
    const std::vector<SignalPeak>& peaks = curve.plotted->peaks();
    const Spectrum& spectrum = curve.plotted->spectrum();
    const auto placeOf = [&](const SignalPeak& peak) {
        const double level =
            m_model.settings().showsPhase()
                ? yAxis()->range().upper
                : spectrum.toneValue(peak.amplitude, m_model.settings().options.scale);
        return QPointF(xAxis()->coordToPixel(peak.frequency),
                       std::max(yAxis()->coordToPixel(level) - 3, clipRect().top() + 8.0));
    };
    painter->setPen(Qt::NoPen);
    for (std::size_t i = 0; i < peaks.size(); ++i) {
        const QPointF tip = placeOf(peaks[i]);
        if ((i >= markedPeaks && i != chosen) || !QRectF(clipRect()).contains(tip))
            continue;
        const double size = i == chosen ? 4 : 2.75;
        painter->setBrush(i == chosen ? theme().text : theme().faintText);
        painter->drawPolygon(
            QPolygonF({tip, tip + QPointF(-size, -1.6 * size), tip + QPointF(size, -1.6 * size)}));
    }
    if (const QPointF tip = placeOf(peaks[chosen]); QRectF(clipRect()).contains(tip))
        drawTag(painter, clipRect(), tip + QPointF(6, 3),
                m_model.spectra().placeText(peaks[chosen].frequency), theme().text);
}

void SpectrumMarks::drawHarmonics(QCPPainter* painter, double fundamental) const {
    constexpr int mostMarkers = 100;
    const QCPAxis* axis = xAxis();
    const QRect area = clipRect();
    double labelled = axis->coordToPixel(fundamental);
    for (int n = 2; n <= mostMarkers; ++n) {
        const double x = std::round(axis->coordToPixel(n * fundamental));
        if (std::abs(x - axis->coordToPixel((n - 1) * fundamental)) < 4)
            return;
        if (!(x >= area.left() && x <= area.right()))
            continue;
        const int top = area.top() + 1 + painter->fontMetrics().height();
        painter->setPen(QPen(withAlpha(theme().text, 0.4), 1, Qt::DotLine));
        painter->drawLine(QLineF(x, top, x, area.bottom()));
        const QString label = QString::number(n) + u'×';
        if (std::abs(x - labelled) > painter->fontMetrics().horizontalAdvance(label) + 3) {
            painter->setPen(theme().faintText);
            painter->drawText(QRectF(x - 30, area.top(), 60, top - area.top()),
                              Qt::AlignHCenter | Qt::AlignBottom, label);
            labelled = x;
        }
    }
}

void SpectrumMarks::drawCursors(QCPPainter* painter) const {
    const QRect area = clipRect();
    const auto& cursors = m_model.settings().cursors;
    const auto pixelOf = [&](double frequency) {
        return std::round(
            std::clamp(xAxis()->coordToPixel(frequency), area.left() - 50.0, area.right() + 50.0));
    };
    if (cursors[0] && cursors[1])
        painter->fillRect(QRectF(QPointF(pixelOf(*cursors[0]), area.top()),
                                 QPointF(pixelOf(*cursors[1]), area.bottom()))
                              .normalized(),
                          withAlpha(theme().text, 0.06));
    for (const std::size_t which : {0, 1})
        if (const auto frequency = cursors[which]) {
            const double x = pixelOf(*frequency);
            painter->setPen(QPen(theme().text, 1));
            painter->drawLine(QLineF(x, area.top(), x, area.bottom()));
            drawTag(painter, area, QPointF(x + 2, area.bottom() - 14), which == 0 ? "A" : "B",
                    theme().text);
        }
}

} // namespace phasor
