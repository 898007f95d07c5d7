#include "ui/workspaces/image/views/canvas.h"

#include "gpu/gl/shader_source.h"
#include "ui/theme/theme.h"

#include <QOpenGLContext>
#include <QOpenGLExtraFunctions>
#include <QOpenGLShaderProgram>
#include <QOpenGLWidget>

namespace phasor {
namespace {

class GlCanvas final : public QOpenGLWidget, QOpenGLExtraFunctions {
public:
    GlCanvas(LayerSource layers, QWidget* parent)
        : QOpenGLWidget(parent), m_layers(std::move(layers)) {}
    ~GlCanvas() override { releaseObjects(); }

private:
    /// The texture of a picture that arrived on the host.
    struct Upload {
        live::PicturePointer picture;
        GLuint texture = 0;
        bool inUse = false;
    };

    void initializeGL() override {
        initializeOpenGLFunctions();
        m_program = std::make_unique<QOpenGLShaderProgram>();
        for (const auto& [stage, file] : {std::pair{QOpenGLShader::Vertex, "cover.vert.glsl"},
                                          std::pair{QOpenGLShader::Fragment, "live/view.glsl"}})
            m_program->addCacheableShaderFromSourceCode(
                stage, gpu::gl::composeShader(330, {}, gpu::gl::shaderFile(file)).c_str());
        m_program->link();
        glGenVertexArrays(1, &m_vertexArray);
        glGenSamplers(1, &m_sampler);
        for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
            glSamplerParameteri(m_sampler, axis, GL_CLAMP_TO_EDGE);
        // Moving to another window brings a new context.
        m_contextEnding = connect(context(), &QOpenGLContext::aboutToBeDestroyed, this,
                                  [this] { releaseObjects(); });
    }

    void releaseObjects() {
        disconnect(m_contextEnding);
        if (!m_program)
            return;
        makeCurrent();
        for (const Upload& upload : std::exchange(m_uploads, {}))
            glDeleteTextures(1, &upload.texture);
        glDeleteSamplers(1, &m_sampler);
        glDeleteVertexArrays(1, &m_vertexArray);
        m_program.reset();
        doneCurrent();
    }

    void paintGL() override {
        const QColor ground = theme().canvas;
        glClearColor(ground.redF(), ground.greenF(), ground.blueF(), 1);
        glClear(GL_COLOR_BUFFER_BIT);
        const std::vector<Layer> layers = m_layers();
        if (layers.empty() || !m_program->bind())
            return;
        for (Upload& upload : m_uploads)
            upload.inUse = std::ranges::any_of(
                layers, [&](const Layer& layer) { return layer.picture == upload.picture; });
        glBindVertexArray(m_vertexArray);
        glActiveTexture(GL_TEXTURE0);
        glBindSampler(0, m_sampler);
        glEnable(GL_SCISSOR_TEST);
        for (const Layer& layer : layers)
            draw(layer);
        glDisable(GL_SCISSOR_TEST);
        glBindSampler(0, 0);
        glBindTexture(GL_TEXTURE_2D, 0);
    }

    void draw(const Layer& layer) {
        const double ratio = devicePixelRatioF();
        const QRectF target = layer.deviceTarget(ratio);
        const QRect clip = layer.deviceClip(ratio);
        const int screenHeight = qRound(height() * ratio);
        glScissor(clip.x(), screenHeight - clip.y() - clip.height(), clip.width(), clip.height());
        bindTexture(layer.picture);
        for (const GLenum use : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
            glSamplerParameteri(m_sampler, use, layer.smooth ? GL_LINEAR : GL_NEAREST);
        m_program->setUniformValue(
            "target", QVector4D(target.x(), target.y(), target.width(), target.height()));
        m_program->setUniformValue("screenHeight", static_cast<float>(screenHeight));
        m_program->setUniformValue("checkerSide", static_cast<float>(checkerSide * ratio));
        glDrawArrays(GL_TRIANGLES, 0, 3);
        layer.picture->markDrawn();
    }

    void bindTexture(const live::PicturePointer& picture) {
        if (picture->texture() != 0) {
            glBindTexture(GL_TEXTURE_2D, picture->texture());
            return;
        }
        auto slot = std::ranges::find_if(
            m_uploads, [&](const Upload& upload) { return upload.picture == picture; });
        if (slot == m_uploads.end())
            slot = std::ranges::find_if_not(m_uploads, std::mem_fn(&Upload::inUse));
        if (slot == m_uploads.end()) {
            slot = m_uploads.emplace(slot);
            glGenTextures(1, &slot->texture);
        }
        slot->inUse = true;
        glBindTexture(GL_TEXTURE_2D, slot->texture);
        if (std::exchange(slot->picture, picture) != picture)
            glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, picture->width(), picture->height(), 0,
                         GL_RGBA, GL_UNSIGNED_BYTE, picture->pixels().data());
    }

    LayerSource m_layers;
    std::unique_ptr<QOpenGLShaderProgram> m_program;
    QMetaObject::Connection m_contextEnding;
    GLuint m_vertexArray = 0;
    GLuint m_sampler = 0;
    std::vector<Upload> m_uploads;
};

} // namespace

QWidget* makeGlCanvas(LayerSource layers, QWidget* parent) {
    return new GlCanvas(std::move(layers), parent);
}

} // namespace phasor
