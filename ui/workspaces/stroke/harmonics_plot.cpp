#include "ui/workspaces/stroke/harmonics_plot.h"

#include "app/data/numbers.h"
#include "ui/theme/theme.h"
#include "ui/views/band_overlay.h"
#include "ui/views/plot_view.h"
#include "ui/workspaces/stroke/own_smoothing.h"
#include "ui/workspaces/stroke/stroke_editor.h"

namespace phasor {

/// A bar for each harmonic, coloured as far as it is kept, and the noise floor across them.
class HarmonicBars : public PlotLayer {
public:
    HarmonicBars(PlotView* plot, const StrokeSpectrum& spectrum)
        : PlotLayer(plot), m_spectrum(spectrum) {}

    std::optional<int> pointedAt;
    std::vector<int> marked;

protected:
    void draw(QCPPainter* painter) override {
        if (m_spectrum.magnitudes.empty())
            return;
        const QCPAxis* axis = xAxis();
        const double pitch = clipRect().width() / axis->range().size();
        const double highest = m_spectrum.highest();
        const auto last = static_cast<int>(std::clamp(axis->range().upper + 1, -highest, highest));
        // Where bars are closer than pixels, each pixel shows its tallest.
        const int group = static_cast<int>(std::clamp(1 / pitch, 1.0, highest));
        const double width = pitch < 2.5 ? 1 : std::min(std::round(0.6 * pitch), 14.0);
        for (auto k = static_cast<int>(std::clamp(axis->range().lower - 1, -highest, highest));
             k <= last; k += group) {
            double whole = 0;
            double kept = 0;
            double held = 0;
            for (int member = k; member < k + group && member <= last; ++member) {
                held = std::max(held, m_spectrum.result(member));
                whole = std::max(whole, m_spectrum.magnitude(member));
                kept = std::max(kept,
                                m_spectrum.magnitude(member) * m_spectrum.gains[std::abs(member)]);
            }
            const double left = std::round(axis->coordToPixel(k) - width / 2);
            drawBar(painter, left, width, whole, k == pointedAt ? theme().text : theme().original);
            drawBar(painter, left, width, std::min(held, whole), heldColour());
            drawBar(painter, left, width, kept, k == pointedAt ? theme().curve(1) : theme().accent);
        }
        painter->setPen(Qt::NoPen);
        painter->setBrush(theme().curve(1));
        painter->setAntialiasing(true);
        for (const int k : marked)
            if (std::abs(k) <= m_spectrum.highest())
                painter->drawEllipse(QPointF(axis->coordToPixel(k),
                                             yAxis()->coordToPixel(std::max(
                                                 m_spectrum.magnitude(k), yAxis()->range().lower)) -
                                                 5),
                                     2.5, 2.5);
        painter->setAntialiasing(false);
        drawNoiseFloor(painter);
        drawKey(painter);
    }

private:
    static QColor heldColour() { return withAlpha(theme().curve(4), 0.55); }

    void drawKey(QCPPainter* painter) const {
        const bool corners = !m_spectrum.corners.empty();
        if ((m_spectrum.closed && !corners) || m_spectrum.results == m_spectrum.magnitudes)
            return;
        const QString label = !corners ? HarmonicsPlot::tr("kept for the ends")
                              : m_spectrum.closed
                                  ? HarmonicsPlot::tr("kept for the corners")
                                  : HarmonicsPlot::tr("kept for the ends\nand the corners");
        painter->setFont(yAxis()->tickLabelFont());
        const int line = painter->fontMetrics().height();
        const QRect swatch(clipRect().topLeft() + QPoint(8, 12 + line / 2 - 4), QSize(8, 8));
        painter->fillRect(swatch, theme().original);
        painter->fillRect(swatch, heldColour());
        painter->setPen(theme().faintText);
        painter->drawText(clipRect().adjusted(21, 12, 0, 0), Qt::AlignLeft | Qt::AlignTop, label);
    }

    void drawBar(QCPPainter* painter, double left, double width, double radius,
                 const QColor& colour) const {
        const QCPAxis* axis = yAxis();
        if (!(radius > axis->range().lower))
            return;
        const double top = axis->coordToPixel(std::min(radius, axis->range().upper));
        painter->fillRect(QRectF(left, top, width, clipRect().bottom() + 1 - top), colour);
    }

    void drawNoiseFloor(QCPPainter* painter) const {
        if (!yAxis()->range().contains(m_spectrum.noiseFloor))
            return;
        const QRect area = clipRect();
        const int y = qRound(yAxis()->coordToPixel(m_spectrum.noiseFloor));
        painter->setPen(QPen(theme().removed, 1, Qt::DashLine));
        painter->drawLine(QLineF(area.left(), y, area.right(), y));
        painter->setFont(yAxis()->tickLabelFont());
        const QString label = HarmonicsPlot::tr("noise floor");
        QRect box = painter->fontMetrics().boundingRect(label).adjusted(-3, 0, 3, 0);
        box.moveBottomRight({area.right() - 2, y - 2});
        painter->fillRect(box, withAlpha(theme().canvas, 0.85));
        painter->drawText(box, Qt::AlignCenter, label);
    }

    const StrokeSpectrum& m_spectrum;
};

HarmonicsPlot::HarmonicsPlot(StrokeEditor& editor)
    : m_document(editor.document()),
      m_unit(std::get<Strokes>(m_document.source()->data).unitName()),
      m_unitSize(std::get<Strokes>(m_document.source()->data).unitSize),
      m_bars(new HarmonicBars(this, m_spectrum)), m_bands(new BandOverlay(this, m_document)),
      m_note(new PlotNote(this)) {
    setAccessibleName(tr("Spectrum"));
    setAxis(yAxis, Text::tr("Radius (%1)", m_unit), {}, true, m_unitSize);
    m_bands->showsRow = [this, &editor](int row) {
        return actsOnStroke(m_document.rows()[row], m_document.recipe(),
                            std::max(editor.focus(), 0));
    };
    m_bands->rowToDrag = [this, &editor](int row) {
        if (!editor.picked().empty() && isPlainLowPass(m_document.rows()[row])) {
            m_document.edit(tr("Move Cut-off"), [&](Recipe& recipe) {
                row = static_cast<int>(lowPassFor(recipe, editor.picked(), editor.focus()));
            });
            m_document.selectStep(row);
        }
        return row;
    };
    setFrame({});
    connect(this, &PlotView::cursorMoved, this, [this](double x) { pointAt(qRound(x)); });
    connect(this, &PlotView::cursorLeft, this, [this] { pointAt({}); });
}

void HarmonicsPlot::markHarmonics(std::vector<int> harmonics) {
    m_bars->marked = std::move(harmonics);
    replotSoon();
}

void HarmonicsPlot::setFrame(const StrokeFrame& frame) {
    const bool sameBars = frame.spectrum.magnitudes == m_spectrum.magnitudes;
    setSpectrum(frame.spectrum, recipeForStroke(frame.request.recipe, frame.request.focus));
    if (!sameBars || !m_document.inGesture())
        updateHome();
}

void HarmonicsPlot::setSpectrum(const StrokeSpectrum& spectrum, const Recipe& recipe) {
    using Order = StrokeSettings::Order;
    m_spectrum = spectrum;
    const bool empty = m_spectrum.magnitudes.empty();
    m_note->setText(!empty ? QString()
                    : m_spectrum.points == 0
                        ? tr("A stroke's spectrum appears here.")
                        : tr("A dot or a straight line has nothing to smooth."));
    const QString quantity =
        empty                                ? tr("Cycles per stroke")
        : m_spectrum.order == Order::Samples ? tr("Cycles per stroke, sample by sample")
        : m_spectrum.order == Order::Time    ? tr("Cycles per stroke, in time")
                                             : tr("Cycles per stroke, along its length");
    setAxis(xAxis, quantity, {});
    m_bands->setVisible(!empty);
    if (!empty) {
        m_bands->setSampling(m_spectrum.sampling());
        // A stroke with no noise has its edge at the rim, from where it can be dragged in.
        m_bands->setAutomaticCutoff(
            std::min<double>(m_spectrum.edge.cutoff(), m_spectrum.harmonicsOfNote()));
        m_bands->setGain([gain = StrokeGain(recipe, m_spectrum.sampling(), m_spectrum.edge)](
                             double from, double to) { return gain((from + to) / 2); });
    }
    replotSoon();
}

Figure HarmonicsPlot::figure() const {
    Figure figure{.title = tr("Spectrum of the stroke"),
                  .x = {xAxis->label(), {}, false, xAxis->range().lower, xAxis->range().upper},
                  .y = {tr("Radius"), m_unit, true, yAxis->range().lower * m_unitSize,
                        yAxis->range().upper * m_unitSize}};
    figure.curves = {
        {.name = tr("As drawn"), .y = m_spectrum.magnitudes, .colour = QColor(0xb4bac4)},
        {.name = tr("Smoothed"), .y = m_spectrum.results}};
    for (FigureCurve& curve : figure.curves) {
        curve.xStart = -m_spectrum.highest();
        curve.barred = true;
        for (double& radius : curve.y)
            radius = radius > 0 ? radius * m_unitSize : NAN;
    }
    if (!m_spectrum.isClean())
        figure.curves.push_back({.name = tr("Noise floor"),
                                 .x = {-1.0 * m_spectrum.highest(), 1.0 * m_spectrum.highest()},
                                 .y = std::vector(2, m_spectrum.noiseFloor * m_unitSize),
                                 .dashed = true});
    return figure;
}

Table HarmonicsPlot::table() const {
    const auto radii = [this](const QString& name, std::vector<double> values) {
        for (double& radius : values)
            radius *= m_unitSize;
        return TableColumn::of(nameWithUnit(name, m_unit), std::move(values), true);
    };
    return {.columns = {{xAxis->label(),
                         [first = -m_spectrum.highest()](std::size_t row) {
                             return first + static_cast<double>(row);
                         }},
                        radii(tr("As drawn"), m_spectrum.magnitudes),
                        radii(tr("Smoothed"), m_spectrum.results)},
            .rows = m_spectrum.magnitudes.size()};
}

void HarmonicsPlot::updateHome() {
    if (m_spectrum.magnitudes.empty()) {
        setHome({-24, 24}, {0.01, 200});
        return;
    }
    // Wide enough for a cut-off that was typed, but never changing under a drag.
    const double passed = passBandwidth(m_spectrum.gains);
    const double highest = m_spectrum.highest();
    double reach = m_spectrum.harmonicsOfNote();
    const bool cuts =
        passed < 0.9 * std::min(highest, m_spectrum.edge.cutoff()) || !m_spectrum.isClean();
    while (cuts && passed < 0.95 * highest && reach < std::min(1.1 * passed, highest))
        reach = std::min(2 * reach, highest);
    const double tallest = std::max(*std::ranges::max_element(m_spectrum.magnitudes),
                                    std::max(m_spectrum.noiseFloor, 1e-6 * m_spectrum.length));
    const double lowest = std::clamp(m_spectrum.noiseFloor / 12, 1e-5 * tallest, 1e-2 * tallest);
    if (tallest > 0)
        setHome({-1.04 * reach - 0.5, 1.04 * reach + 0.5}, {lowest, 2.5 * tallest});
}

void HarmonicsPlot::pointAt(std::optional<int> harmonic) {
    if (m_spectrum.magnitudes.empty() || std::abs(harmonic.value_or(0)) > m_spectrum.highest())
        harmonic.reset();
    if (std::exchange(m_bars->pointedAt, harmonic) != harmonic)
        replotSoon();
    if (!harmonic) {
        emit readoutChanged({});
    } else if (*harmonic == 0) {
        emit readoutChanged(tr("Harmonic 0 is where the stroke lies, and is left out"));
    } else {
        const int turns = std::abs(*harmonic);
        emit readoutChanged(
            Text::tr("Harmonic %1 (%2): radius %3, one turn every %4, %5% passes", *harmonic,
                     *harmonic > 0 ? tr("clockwise") : tr("anticlockwise"),
                     roundedNumber(m_spectrum.magnitude(*harmonic) * m_unitSize, 3) + ' ' + m_unit,
                     roundedNumber(m_spectrum.length / turns * m_unitSize, 3) + ' ' + m_unit,
                     qRound(100 * m_spectrum.gains[turns])));
    }
}

} // namespace phasor
