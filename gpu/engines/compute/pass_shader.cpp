#include "gpu/engines/compute/pass_shader.h"

#include "gpu/engines/glsl.h"
#include "gpu/gl/shader_source.h"

#include <algorithm>
#include <bit>
#include <set>

namespace phasor::gpu::compute {
namespace {

std::string numbered(const char* name, std::size_t number) {
    return std::string(name).append(std::to_string(number));
}

/// The constructor of an FftPanels (compute/pass.glsl).
std::string panelsLiteral(const View& view) {
    return fill("FftPanels($, $, $)", {view.panelAxis == 0 ? "false" : "true",
                                       std::max<std::size_t>(view.panel, 1), view.panelStride / 2});
}

/// In the text, a thread holds values v0, v1... and works on butterfly `j` of line `c`.
class PassWriter {
public:
    PassWriter(const Problem& problem, const Pass& pass, const Limits& limits)
        : m_problem(problem), m_pass(pass), m_kernel(pass.kernel),
          m_capacity(sharedScalars(problem, limits) / (pass.kernel.exchangesPairs ? 2 : 1)) {}

    PassShader write() {
        writeMain();
        std::string text = m_pass.factor == Factor::Shader ? m_problem.gainSource + "\n" : "";
        text += gl::defineLines(constants()) + gl::defineLines(addPassTables()) +
                "#include \"compute/pass.glsl\"\n";
        for (const std::size_t radix : std::set(m_kernel.radices.begin(), m_kernel.radices.end()))
            text += butterflyFunction(radix, m_problem.precision);
        return {text + "void main() {\n" + m_body + "}\n", std::move(m_table)};
    }

private:
    /// Gets the name of a value and its place `r` in its butterfly.
    using ValueWriter = std::function<void(const std::string& value, std::size_t r)>;

    void say(std::string_view pattern, std::initializer_list<Word> words = {}) {
        m_body += fill(pattern, words) + "\n";
    }

    std::size_t addTable(const Table& table) { return append(m_table, table); }

    std::size_t butterflies(const Stage& stage) const { return m_kernel.length / stage.radix; }

    /// `body` gets the number of the butterfly's first value.
    void forEachButterfly(const Stage& stage, const std::function<void(std::size_t)>& body) {
        for (std::size_t turn = 0; turn < m_kernel.turns(stage.radix); ++turn) {
            say("j = thread + $;", {turn * m_kernel.lineThreads});
            const bool allBusy = (turn + 1) * m_kernel.lineThreads <= butterflies(stage);
            say(allBusy ? "{" : "if (j < $) {", {butterflies(stage)});
            body(turn * stage.radix);
            say("}");
        }
    }

    void forEachValue(const Stage& stage, const ValueWriter& body) {
        forEachButterfly(stage, [&](std::size_t first) {
            for (std::size_t r = 0; r < stage.radix; ++r)
                body(numbered("v", first + r), r);
        });
    }

    /// The index, within its line, of an input of the first stage or an output of the last.
    std::string point(const Stage& stage, std::size_t r) const {
        return fill("j + $", {r * butterflies(stage)});
    }

    /// The twiddle that folds or unfolds that point: a looked-up one for `j`, times a constant.
    std::string foldRoot(const Stage& stage, std::size_t r) const {
        if (m_pass.symmetry != Symmetry::Fold && m_pass.symmetry != Symmetry::Unfold)
            return "cplx(0)";
        const std::complex<double> turn = root(r * butterflies(stage), 2 * m_pass.length);
        return fill("fftMul(fftTable[uint(FFT_FOLD_TABLE) + j], cplx($, $))",
                    {realLiteral(turn.real(), m_problem.precision),
                     realLiteral(turn.imag(), m_problem.precision)});
    }

    void takeRoles(const Stage& stage) {
        if (stage.across)
            say("c = id % $; thread = id / $;", {m_kernel.lines, m_kernel.lines});
        else
            say("c = id / $; thread = id % $;", {m_kernel.lineThreads, m_kernel.lineThreads});
    }

    /// Multiplies value r by base * step^r. Only the steps to the powers of two come from memory;
    /// products of so few factors lose almost nothing.
    void twiddle(const Stage& stage, std::size_t first, const std::string& base,
                 const std::function<std::string(std::size_t)>& stepToThe) {
        if (!base.empty())
            say("cplx w0 = $; $ = fftMul($, w0);",
                {base, numbered("v", first), numbered("v", first)});
        for (std::size_t r = 1; r < stage.radix; ++r) {
            const std::size_t high = std::bit_floor(r);
            if (r == high)
                say("cplx $ = $;", {numbered("p", r), stepToThe(r)});
            say(r == high && base.empty() ? "cplx $ = $;" : "cplx $ = fftMul($, $);",
                {numbered("w", r), numbered("p", high), numbered("w", r - high)});
            const std::string value = numbered("v", first + r);
            say("$ = fftMul($, $);", {value, value, numbered("w", r)});
        }
    }

    void transform(const Stage& stage) {
        const std::size_t table = m_table.size();
        for (std::size_t power = 1; power < stage.radix && stage.done > 1; power *= 2)
            addTable(roots(stage.done, power, stage.done * stage.radix));
        forEachButterfly(stage, [&](std::size_t first) {
            if (stage.done > 1)
                twiddle(stage, first, "", [&](std::size_t power) {
                    return fill("fftTable[$ + j % $]",
                                {table + std::countr_zero(power) * stage.done, stage.done});
                });
            else if (m_pass.done > 1)
                twiddle(stage, first, "fftPassRoot(line.phase * j)", [&](std::size_t power) {
                    return fill("fftPassRoot(line.phase * $)", {power * butterflies(stage)});
                });
            std::string values = numbered("v", first);
            for (std::size_t r = 1; r < stage.radix; ++r)
                values += numbered(", v", first + r);
            say("$($);", {numbered("fftDft", stage.radix), values});
        });
    }

    /// Sends the values through shared memory, whole or one part after the other.
    void throughShared(std::size_t linePitch, const Stage& from, const Stage& to,
                       const std::function<void(const char*)>& send,
                       const std::function<void(const char*)>& receive) {
        const auto parts = m_kernel.exchangesPairs ? std::vector{""} : std::vector{".x", ".y"};
        const std::size_t lines = m_kernel.linesPerRound();
        const auto take = [&](const Stage& stage, std::size_t round) {
            takeRoles(stage);
            say(m_kernel.rounds == 1 ? "slot = c * $; {" : "slot = c % $ * $; if (c / $ == $) {",
                {m_kernel.rounds == 1 ? linePitch : lines, linePitch, lines, round});
        };
        for (std::size_t round = 0; round < m_kernel.rounds; ++round)
            for (const char* part : parts) {
                if (m_shared > 0)
                    say("barrier();");
                m_shared = std::max(m_shared, linePitch * lines);
                take(from, round);
                send(part);
                say("}\nbarrier();");
                take(to, round);
                receive(part);
                say("}");
            }
    }

    void exchange(const Stage& from, const Stage& to) {
        const Exchange pitch = chooseExchange(m_kernel, from, to, m_capacity);
        const std::string base =
            fill("slot + j / $ % $ * $ + j / $ * $ + j % $",
                 {from.done, from.radix, pitch.resultPitch, to.done, from.done, from.done});
        const auto send = [&](const char* part) {
            forEachValue(from, [&](const std::string& value, std::size_t r) {
                say("fftShared[slot + j + $] = $$;", {r * pitch.resultPitch, value, part});
            });
        };
        const auto receive = [&](const char* part) {
            forEachValue(to, [&](const std::string& value, std::size_t r) {
                if (r == 0)
                    say("uint base = $;", {base});
                say("$$ = fftShared[base + $];", {value, part, r * butterflies(to) / from.radix});
            });
        };
        throughShared(pitch.linePitch, from, to, send, receive);
    }

    /// Returns the last stage, whose results are in order: see point().
    Stage runStages(Stage stage, const std::vector<std::size_t>& radices) {
        transform(stage);
        for (std::size_t i = 1; i < radices.size(); ++i) {
            const Stage next{radices[i], stage.done * stage.radix, m_kernel.storesAcross};
            exchange(stage, next);
            transform(stage = next);
        }
        return stage;
    }

    void applyToResults(const Stage& stage, const char* function) {
        forEachValue(stage, [&](const std::string& value, std::size_t r) {
            say("$ = $($, fftPlace(line, $));", {value, function, value, point(stage, r)});
        });
    }

    /// Gives each value vN its mirror image mvN.
    void fetchPartners(const Stage& stage) {
        for (std::size_t i = 0; i < m_kernel.values(); ++i)
            say("cplx $ = cplx(0);", {numbered("mv", i)});
        const std::size_t pitch = m_kernel.length;
        const auto send = [&](const char* part) {
            forEachValue(stage, [&](const std::string& value, std::size_t r) {
                say("fftShared[slot + $] = $$;", {point(stage, r), value, part});
            });
        };
        const auto receive = [&](const char* part) {
            forEachValue(stage, [&](const std::string& value, std::size_t r) {
                say("m$$ = fftShared[slot + fftPartner($)];", {value, part, point(stage, r)});
            });
        };
        throughShared(pitch, stage, stage, send, receive);
    }

    void writeMain() {
        say("uint id = gl_LocalInvocationID.x, c, thread, j, slot;");
        for (std::size_t i = 0; i < m_kernel.values(); ++i)
            say("cplx $ = cplx(0);", {numbered("v", i)});
        Stage stage{m_kernel.radices.front(), 1, m_kernel.loadsAcross};
        takeRoles(stage);
        say("FftLine line = fftLine(c);");
        forEachValue(stage, [&](const std::string& value, std::size_t r) {
            say("$ = fftLoad(line, $, $);", {value, point(stage, r), foldRoot(stage, r)});
        });
        stage = runStages(stage, m_kernel.radices);
        say("line = fftLine(c);");
        if (m_pass.filters)
            applyToResults(stage, "fftFilter");
        // With the radices reversed, each thread already holds the inputs of its first butterfly.
        if (m_pass.convolves())
            stage = runStages({stage.radix, 1, stage.across},
                              {m_kernel.radices.rbegin(), m_kernel.radices.rend()});
        if (m_pass.chirpsOutput)
            applyToResults(stage, "fftDechirp");

        const bool folds = m_pass.symmetry == Symmetry::Fold;
        if (folds)
            fetchPartners(stage);
        say("if (!line.exists) return;");
        forEachValue(stage, [&](const std::string& value, std::size_t r) {
            say(folds ? "fftFold(line, $, $, m$, $);" : "fftStore(line, fftPlace(line, $), $);",
                {point(stage, r), value, value, foldRoot(stage, r)});
        });
    }

    gl::Defines addPassTables() {
        constexpr std::size_t longestWhole = 8192;
        const std::size_t span = m_pass.done > 1 ? m_pass.done * m_kernel.length : 1;
        const std::size_t fine =
            span > longestWhole ? std::size_t{1} << (std::bit_width(span) / 2) : 0;
        const std::size_t step = std::max<std::size_t>(fine, 1);
        const bool folds = m_pass.symmetry == Symmetry::Fold || m_pass.symmetry == Symmetry::Unfold;
        const bool chirps = m_pass.chirpsInput || m_pass.chirpsOutput;
        const Table weights = chirps || m_pass.filters ? chirp(m_pass.length) : Table();
        return {
            {"FFT_FINE_ROOTS", fine},
            {"FFT_COARSE_TABLE", addTable(roots(ceilDiv(span, step), step, span))},
            {"FFT_FINE_TABLE", addTable(roots(fine, 1, span))},
            {"FFT_FOLD_TABLE", folds ? addTable(roots(m_pass.period, 1, 2 * m_pass.length)) : 0},
            {"FFT_CHIRP_TABLE", chirps ? addTable(weights) : 0},
            {"FFT_FILTER_TABLE",
             m_pass.filters ? addTable(chirpFilter(weights, m_pass.period)) : 0},
        };
    }

    gl::Defines constants() const {
        const Pass& pass = m_pass;
        const bool single = m_problem.precision == Precision::Single;
        const bool aliased = pass.from == pass.to || m_problem.inPlace;
        const Index4 counts = pass.lineCounts();
        return {
            {"real", single ? "float" : "double"},
            {"cplx", single ? "vec2" : "dvec2"},
            {"FFT_THREADS", m_kernel.threads()},
            {"FFT_LINES", m_kernel.lines},
            {"FFT_SHARED_TYPE", m_kernel.exchangesPairs ? "cplx" : "real"},
            {"FFT_SHARED", std::max<std::size_t>(m_shared, 1)},
            {"FFT_AXIS", pass.axis},
            {"FFT_LENGTH", pass.length},
            {"FFT_PERIOD", pass.period},
            {"FFT_RADIX", m_kernel.length},
            {"FFT_DONE", pass.done},
            {"FFT_LINE_COUNTS", fill("uvec3($, $, $)", {counts[0], counts[1], counts[2]})},
            {"FFT_PADDED_COLUMNS", pass.paddedColumns()},
            {"FFT_ALIASING", aliased ? "" : "restrict"},
            {"FFT_SOURCE_PAIRS", pass.source.holdsPairs()},
            {"FFT_TARGET_PAIRS", pass.target.holdsPairs()},
            {"FFT_SOURCE_VIEW", viewLiteral(pass.source)},
            {"FFT_SOURCE_PANELS", panelsLiteral(pass.source)},
            {"FFT_TARGET_VIEW", viewLiteral(pass.target)},
            {"FFT_TARGET_PANELS", panelsLiteral(pass.target)},
            {"FFT_GAIN_BUFFER", pass.factor == Factor::Gain},
            {"FFT_GAIN_SHADER", pass.factor == Factor::Shader},
            {"FFT_COMPLEX_FACTOR", pass.factor == Factor::Complex},
            {"FFT_MIRROR", pass.symmetry == Symmetry::Mirror},
            {"FFT_UNFOLD", pass.symmetry == Symmetry::Unfold},
            {"FFT_SHARES_DC_COLUMN", pass.sharesDcColumn},
            {"FFT_CHIRP_INPUT", pass.chirpsInput},
            {"FFT_CONJUGATE_INPUT", pass.conjugatesInput},
            {"FFT_CONJUGATE_OUTPUT", pass.conjugatesOutput},
            {"FFT_CROPS", pass.target.extent[pass.axis] < pass.period},
            {"FFT_SCALE", realLiteral(pass.scale, m_problem.precision)},
        };
    }

    const Problem& m_problem;
    const Pass& m_pass;
    const Kernel& m_kernel;
    std::size_t m_capacity;
    std::size_t m_shared = 0; ///< Values of shared memory in use.
    std::string m_body;
    Table m_table;
};

} // namespace

PassShader writePassShader(const Problem& problem, const Pass& pass, const Limits& limits) {
    return PassWriter(problem, pass, limits).write();
}

} // namespace phasor::gpu::compute
