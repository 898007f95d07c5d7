// Draws a picture on the screen, over a chequerboard where it is transparent.

uniform sampler2D picture;
uniform vec4 target; // the picture's left and top, and its width and height, in screen pixels
uniform float screenHeight;
uniform float checkerSide;
out vec4 colour;

void main() {
    vec2 screen = vec2(gl_FragCoord.x, screenHeight - gl_FragCoord.y);
    vec2 at = (screen - target.xy) / target.zw;
    // Enlarged, it blends only across one screen pixel, so fine patterns keep their contrast.
    vec2 size = vec2(textureSize(picture, 0));
    vec2 seam = floor(at * size + 0.5);
    vec2 past = clamp((at * size - seam) * max(target.zw / size, 1.0), -0.5, 0.5);
    // Shrunk, it is averaged over each screen pixel, against moire. Software OpenGL runs both sides
    // of a branch, hence the loop.
    vec2 spread = max(0.5 / target.zw - 0.5 / size, 0.0);
    int taps = spread.x + spread.y > 1e-7 ? 4 : 1;
    vec4 found = vec4(0.0);
    for (int tap = 0; tap < taps; ++tap)
        found += texture(picture, (seam + past) / size + spread * vec2((ivec2(tap * 2, tap) & 2) - 1));
    found /= float(taps);
    vec2 square = floor(screen / checkerSide);
    colour = vec4(mix(vec3(0.6 + 0.2 * mod(square.x + square.y, 2.0)), found.rgb, found.a), 1.0);
}
