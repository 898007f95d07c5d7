#include "app/cli/commands.h"
#include "app/data/numbers.h"
#include "app/data/quantile.h"
#include "gpu/plan.h"

#include <QElapsedTimer>
#include <QJsonArray>

#include <random>

namespace phasor::cli {
namespace {

/// The median milliseconds of `work`, over about a tenth of a second.
double medianMilliseconds(const std::function<void()>& work) {
    work();
    std::vector<double> times;
    for (double total = 0; total < 100 && times.size() < 1000; total += times.back()) {
        QElapsedTimer timer;
        timer.start();
        work();
        times.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e6);
    }
    return medianOf(std::move(times));
}

/// None where the engine does not offer the transform.
std::optional<double> timeTransform(gpu::Device& device, gpu::Engine engine,
                                    const gpu::Transform& what, bool resident) try {
    gpu::Plan plan(device, what, engine);
    std::vector<float> values(what.inputBytes() / sizeof(float));
    std::minstd_rand random;
    std::generate(values.begin(), values.end(),
                  [&] { return std::generate_canonical<float, 24>(random); });
    const auto allocate = [&] {
        return gpu::Buffer(device, resident ? engine : gpu::Engine::Cpu, what.inputBytes());
    };
    gpu::Buffer input = allocate();
    gpu::Buffer output = allocate();
    input.write(values);
    return medianMilliseconds([&] {
        plan.execute(input, output);
        if (!output.onHost())
            device.finish();
    });
} catch (const gpu::EngineError&) {
    return std::nullopt;
}

class BenchCommand : public Command {
public:
    std::vector<Option> options() override {
        return {{"--largest", "N", "The largest 2D side; 4096, or 1024 where OpenGL is software",
                 [this](const QString& text) { m_largest = positiveCount(text); }},
                jsonFlag(m_json)};
    }

    void run(Context& context) override {
        gpu::Device& device = context.job.device;
        findEngines(device, context.common.engine);
        const std::size_t largest =
            m_largest.value_or(gpu::usesOpenGl(device.liveEngine()) ? 4096 : 1024);
        std::vector<gpu::Transform> transforms;
        for (const bool batched : {false, true})
            for (std::size_t length = 32; length <= 256; length *= 2)
                transforms.push_back({.shape = {length}, .batch = batched ? length : 1});
        for (std::size_t side = 256; side <= largest; side *= 2)
            transforms.push_back({.shape = {side, side}});

        for (const bool resident : {false, true})
            timeTable(device, transforms, resident);
        if (m_json)
            printJson({{"rows", m_rows}});
    }

private:
    static constexpr int labelWidth = 22;
    static constexpr int cellWidth = 10;

    void say(const QString& line) const {
        if (!m_json)
            print(line);
    }

    void findEngines(gpu::Device& device, gpu::Engine named) {
        for (const gpu::EngineStatus& status : device.engines()) {
            const QString name = gpu::engineName(status.engine).data();
            if (status.engine == named && !status.available)
                throw Error("the %1 engine is not available: %2", name,
                            QString::fromStdString(status.reason));
            if (status.available && (named == gpu::Engine::Auto || named == status.engine)) {
                m_engines.push_back(status.engine);
                say(name.leftJustified(cellWidth) + QString::fromStdString(status.renderer));
            }
        }
        device.setEngine(gpu::Engine::Auto);
    }

    void timeTable(gpu::Device& device, const std::vector<gpu::Transform>& all, bool resident) {
        say('\n' + (resident ? Text::tr("Milliseconds for C2C on data that stays with the engine")
                             : Text::tr("Milliseconds for C2C from host memory and back")));
        QString header(labelWidth, ' ');
        for (const gpu::Engine engine : m_engines)
            header += QString(gpu::engineName(engine).data()).rightJustified(cellWidth);
        say(header + QString("auto").rightJustified(cellWidth));
        for (const gpu::Transform& what : all)
            timeRow(device, what, resident);
    }

    void timeRow(gpu::Device& device, const gpu::Transform& what, bool resident) {
        const std::size_t length = what.shape.back();
        QString line = (what.shape.size() == 2 ? Text::tr("%1 x %1, 2D")
                        : what.batch > 1       ? Text::tr("%1 points, %1 times")
                                               : Text::tr("%1 points, once"))
                           .arg(length)
                           .leftJustified(labelWidth);
        QJsonObject times;
        for (const gpu::Engine engine : m_engines) {
            const std::optional<double> time = timeTransform(device, engine, what, resident);
            times[gpu::engineName(engine).data()] = time ? QJsonValue(*time) : QJsonValue();
            line += (time ? roundedNumber(*time, 3) : "-").rightJustified(cellWidth);
        }
        const gpu::Usage usage = resident ? gpu::Usage::Resident : gpu::Usage::Repeated;
        const QString automatic = gpu::engineName(device.choose(what, usage)).data();
        say(line + automatic.rightJustified(cellWidth));
        QJsonArray shape;
        for (const std::size_t side : what.shape)
            shape.append(static_cast<qint64>(side));
        m_rows.append(QJsonObject{{"shape", shape},
                                  {"batch", static_cast<qint64>(what.batch)},
                                  {"resident", resident},
                                  {"milliseconds", times},
                                  {"auto", automatic}});
    }

    std::optional<std::size_t> m_largest;
    bool m_json = false;
    std::vector<gpu::Engine> m_engines;
    QJsonArray m_rows;
};

} // namespace

CommandEntry benchCommand() {
    return {"bench", "Time the engines", std::make_shared<BenchCommand>()};
}

} // namespace phasor::cli
