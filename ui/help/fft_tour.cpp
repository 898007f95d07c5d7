#include "ui/help/fft_tour.h"

#include "app/document/examples.h"
#include "app/document/job_lane.h"
#include "app/measure/image/rasters.h"
#include "ui/help/pass_diagram.h"
#include "ui/panels/controls.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>
#include <QScreen>
#include <QSlider>
#include <QVBoxLayout>

namespace phasor {
namespace {

constexpr int tourSide = 32;

/// The largest square in the middle of the page, shrunk, from 0 to 1.
std::vector<gpu::Complex> smallSquareOf(const Image& image, int page, Job& job) {
    const Raster luma = lumaRaster(image, page, job);
    const int side = std::min(luma.width, luma.height);
    const int cell = std::max(side / tourSide, 1);
    Floats means(tourSide, tourSide);
    for (int y = 0; y < tourSide; ++y)
        for (int x = 0; x < tourSide; ++x)
            means(y, x) = luma.array()
                              .block((luma.height - side) / 2 + y * side / tourSide,
                                     (luma.width - side) / 2 + x * side / tourSide, cell, cell)
                              .mean();
    means -= means.minCoeff();
    means /= std::max(means.maxCoeff(), 1e-30F);
    return {means.data(), means.data() + means.size()};
}

/// A heading, and what happens.
std::pair<QString, QString> storyOf(const gpu::Radix2Pass& pass) {
    using Kind = gpu::Radix2Pass::Kind;
    const QString line = pass.axis == 0 ? Text::tr("row") : Text::tr("column");
    if (pass.kind == Kind::Load)
        return {Text::tr("Load"),
                Text::tr("The picture, shrunk to %1 × %1, is drawn into a texture as complex "
                         "numbers. A shader cannot read the texture that it draws, so each pass "
                         "from here on reads one and draws the other: the ping-pong.",
                         tourSide)};
    if (pass.kind == Kind::Reorder)
        return {
            Text::tr("Bit reversal in each %1", line),
            Text::tr(
                "Each point moves to the place whose index has its bits in reverse order: 00011 "
                "goes to 11000. Points that the butterflies will join are then neighbours.")};
    if (pass.kind == Kind::Centre)
        return {
            Text::tr("Centring each %1", line),
            pass.axis == 0
                ? Text::tr("The spectrum is complete, with its lowest frequencies in the corners. "
                           "The left and right halves change places.")
                : Text::tr("The upper and lower halves change places, and the lowest frequencies "
                           "meet in the middle. This is the spectrum as Phasor shows it.")};
    return {
        Text::tr("Butterflies of %1 in each %2", pass.span, line),
        Text::tr("Each point becomes a + w·b, where a and b lie %1 apart and w is a turn in the "
                 "complex plane. That joins pairs of %1-point transforms into %2-point ones.",
                 pass.span / 2, pass.span) +
            ' ' +
            (pass.span == tourSide
                 ? Text::tr("Every %1 is now transformed.", line)
                 : Text::tr("Colours show the values' size, on a logarithmic scale."))};
}

} // namespace

void showFftTour(QWidget& parent, Worker& worker, const std::optional<Image>& image, int page) {
    auto* dialog = new QDialog(&parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(Text::tr("How the FFT Works"));
    auto* diagram = new PassDiagram;
    QLabel* heading = plainLabel(Text::tr("Running the passes…"), "heading");
    QLabel* story = plainLabel();
    story->setWordWrap(true);
    story->setAlignment(Qt::AlignTop);
    story->setMinimumHeight(2 * story->fontMetrics().lineSpacing() + 8);
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setRange(0, 0);
    slider->setPageStep(1);
    slider->setAccessibleName(Text::tr("Pass"));
    auto* row = new QHBoxLayout;
    for (const int step : {-1, 1}) {
        auto* button = new QPushButton(step < 0 ? Text::tr("&Back") : Text::tr("&Next"));
        button->setDefault(step > 0);
        QObject::connect(button, &QPushButton::clicked, slider,
                         [slider, step] { slider->setValue(slider->value() + step); });
        row->addWidget(button);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    row->addWidget(slider, 1);
    row->addWidget(buttons);
    auto* column = new QVBoxLayout(dialog);
    column->setContentsMargins(18, 14, 18, 14);
    column->setSpacing(8);
    column->addWidget(heading);
    column->addWidget(story);
    column->addWidget(diagram, 1);
    column->addLayout(row);

    const auto tell = [=](int index) {
        const auto [name, text] = storyOf(diagram->passes().at(index));
        diagram->showPass(index);
        heading->setText(Text::tr("Pass %1 of %2: %3", index + 1, diagram->passes().size(), name));
        story->setText(text);
    };
    QObject::connect(slider, &QSlider::valueChanged, dialog, tell);
    auto* lane = new JobLane(worker, Text::tr("Running the passes"), dialog);
    QObject::connect(lane, &JobLane::failed, dialog, [=](const QString& message) {
        heading->setText(Text::tr("The radix2 engine cannot run here"));
        story->setText(message);
    });
    lane->run(
        [image, page](Job& job) {
            return gpu::traceRadix2(
                job.device,
                smallSquareOf(image ? *image : std::get<Image>(examples().front().makeData()),
                              image ? page : 0, job),
                tourSide);
        },
        [=](std::vector<gpu::Radix2Pass> passes) {
            const auto last = static_cast<int>(passes.size()) - 1;
            diagram->setPasses(std::move(passes));
            slider->setMaximum(last);
            tell(0);
        });
    dialog->resize(QSize(1000, 520).boundedTo(dialog->screen()->availableSize() * 0.95));
    slider->setFocus();
    dialog->open();
}

} // namespace phasor
