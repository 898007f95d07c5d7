#include "app/steps/level/level.h"

#include "app/data/quantile.h"
#include "app/measure/image/neighbourhoods.h"
#include "app/measure/image/rasters.h"
#include "app/steps/level/stripe_estimate.h"

#include <Eigen/Cholesky>

namespace phasor {
namespace {

constexpr Choice levelled[] = {{"plane", PHASOR_LABEL("A tilted plane")},
                               {"rows", PHASOR_LABEL("Rows")},
                               {"columns", PHASOR_LABEL("Columns")}};

/// The slopes across and down of the plane that most pixels lie close to.
Eigen::Vector2d floorTiltOf(const Raster& picture) {
    constexpr int mostAcross = 256;
    std::vector<Eigen::Vector3d> places;
    std::vector<double> heights;
    for (int y = 0; y < picture.height; y += picture.height / mostAcross + 1)
        for (int x = 0; x < picture.width; x += picture.width / mostAcross + 1)
            if (std::isfinite(picture.row(y)[x])) {
                places.emplace_back(x - picture.width / 2.0, y - picture.height / 2.0, 1);
                heights.push_back(picture.row(y)[x]);
            }

    Eigen::Vector3d plane = Eigen::Vector3d::Zero();
    std::vector<double> misses(heights.size());
    double reach = std::numeric_limits<double>::infinity();
    for (int round = 0; round < 30 && reach > 0; ++round) {
        Eigen::Matrix3d normal = Eigen::Matrix3d::Zero();
        Eigen::Vector3d moments = Eigen::Vector3d::Zero();
        for (std::size_t i = 0; i < heights.size(); ++i) {
            const double miss = (heights[i] - plane.dot(places[i])) / reach;
            const double weight = 1 / ((1 + miss * miss) * (1 + miss * miss));
            normal += weight * places[i] * places[i].transpose();
            moments += weight * heights[i] * places[i];
        }
        plane = normal.ldlt().solve(moments);
        for (std::size_t i = 0; i < heights.size(); ++i)
            misses[i] = std::abs(heights[i] - plane.dot(places[i]));
        reach = 4 * quantileOf(misses, 0.3);
    }
    return plane.head<2>();
}

/// The slope across that most short stretches have, which terraces do not tip.
template <class Values>
double terraceSlopeOf(const Values& values) {
    double slope = 0;
    double reach = 0;
    for (Eigen::Index lag = 2; 4 * lag <= values.cols(); lag *= 4) {
        const auto rows = Eigen::seq(0, Eigen::last, values.rows() / 256 + 1);
        const Eigen::Index count = values.cols() - lag;
        const Floats rises =
            values(rows, Eigen::seqN(lag, count)) - values(rows, Eigen::seqN(0, count));
        if (lag == 2) {
            slope = sampledQuantile(rises, 0.5) / 2;
            reach = 4 * sampledQuantile((rises - static_cast<float>(2 * slope)).abs(), 0.5);
        }
        for (int round = 0; round < 6 && reach > 0; ++round) {
            const Eigen::ArrayXd misses =
                (rises.reshaped().cast<double>() - slope * static_cast<double>(lag)) / reach;
            const Eigen::ArrayXd weights =
                misses.isFinite().select((1 + misses.square()).square().inverse(), 0);
            slope += reach * (weights > 0).select(weights * misses, 0).sum() /
                     (weights.sum() + 1e-30) / static_cast<double>(lag);
        }
    }
    return slope;
}

/// How far apart neighbouring heights typically lie once a tilt is taken out.
double loosenessUnder(const Eigen::Vector2d& tilt, const Raster& picture) {
    std::vector<double> heights;
    for (int y = 0; y < picture.height; y += picture.height / 128 + 1)
        for (int x = 0; x < picture.width; x += picture.width / 128 + 1)
            if (std::isfinite(picture.row(y)[x]))
                heights.push_back(picture.row(y)[x] - tilt.x() * x - tilt.y() * y);
    std::ranges::sort(heights);
    std::vector<double> gaps;
    for (std::size_t apart = heights.size() / 50 + 1, i = apart; i < heights.size(); ++i)
        gaps.push_back(heights[i] - heights[i - apart]);
    return quantileOf(gaps, 0.5);
}

Eigen::Vector2d tiltOf(const Raster& picture) {
    const Eigen::Vector2d floor = floorTiltOf(picture);
    const Eigen::Vector2d terraces(terraceSlopeOf(picture.array()),
                                   terraceSlopeOf(picture.array().transpose()));
    return loosenessUnder(terraces, picture) < 0.8 * loosenessUnder(floor, picture) ? terraces
                                                                                    : floor;
}

void removeTilt(Raster& picture) {
    const Eigen::Vector2d tilt = tiltOf(picture);
    for (int y = 0; y < picture.height; ++y)
        for (int x = 0; x < picture.width; ++x)
            picture.row(y)[x] -= static_cast<float>(tilt.x() * (x - (picture.width - 1) / 2.0) +
                                                    tilt.y() * (y - (picture.height - 1) / 2.0));
}

void levelLines(Raster& picture, const Level& level, Job& job) {
    const bool turns = level.what == Level::What::Rows;
    Raster upright = turns ? turned(picture) : std::move(picture);
    const bool multiplied = level.effect == Level::Effect::Automatic
                                ? stripesAreShadows(upright)
                                : level.effect == Level::Effect::Multiplied;
    const StripeField field(upright, multiplied);
    field.takeFrom(upright,
                   level.stripesOnly ? stripesIn(field, level.shortest, job) : columnLevels(field));
    picture = turns ? turned(upright) : std::move(upright);
}

} // namespace

Level Level::parse(const QString& text, const ImageReader& /*read*/) {
    int index = 0;
    setFromText({"level"}, ChoiceRef{&index, levelled}, text);
    return {static_cast<What>(index)};
}

QString Level::optionText() const {
    return levelled[static_cast<int>(what)].key;
}

Image Level::run(const Image& image, const StepContext& /*context*/, Job& job) const {
    return mappedChannels(image, job, [&](int page, int channel, Job& own) {
        Raster picture = channelWithHoles(image, page, channel);
        if (what == What::Plane)
            removeTilt(picture);
        else
            levelLines(picture, *this, own);
        return picture;
    });
}

QString Level::title() const {
    if (what == What::Plane)
        return Text::tr("Level the plane");
    if (stripesOnly)
        return what == What::Rows ? Text::tr("Stripes along rows")
                                  : Text::tr("Stripes along columns");
    return what == What::Rows ? Text::tr("Level rows") : Text::tr("Level columns");
}

void Level::visitFields(FieldVisitor& visitor) {
    static constexpr Choice effects[] = {{"auto", PHASOR_LABEL("As the picture shows")},
                                         {"added", PHASOR_LABEL("Added, as scan lines")},
                                         {"multiplied", PHASOR_LABEL("Multiplied, as shadows")}};
    visitor.visit({"what", PHASOR_LABEL("Level"), PHASOR_LABEL("What is made level")}, what,
                  levelled);
    if (what == What::Plane)
        return;
    visitor.visit({"effect", PHASOR_LABEL("Stripes are"),
                   PHASOR_LABEL("Shadows darken what is bright, and leave a dark field alone")},
                  effect, effects);
    visitor.visit({"stripes_only", PHASOR_LABEL("Keep the picture's shading"),
                   PHASOR_LABEL("Take only stripes, and leave gradients and long edges")},
                  stripesOnly);
    if (stripesOnly)
        visitor.visit({"shortest", PHASOR_LABEL("Shortest"),
                       PHASOR_LABEL("Follow stripes that fade within this length. At 0 they run "
                                    "from edge to edge"),
                       0, 512, "px"},
                      shortest);
}

} // namespace phasor
