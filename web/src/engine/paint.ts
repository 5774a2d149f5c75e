// Paints a scene on a canvas. crates/raster does the same for video, and crates/core/src/scene.rs defines both.
import type { Colour, Paint, Scene, Shape } from "../generated/engine";

type Context = CanvasRenderingContext2D;

export function css(colour: Colour): string {
  return `#${colour.toString(16).padStart(8, "0")}`;
}

/** Paints a scene over the whole canvas, which is resized to be `pixels` wide. No text is under `leastText` pixels high. */
export function paint(canvas: HTMLCanvasElement, scene: Scene, pixels: number, leastText = 0): void {
  const width = Math.round(pixels);
  const height = Math.round((pixels * scene.height) / scene.width);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.style.aspectRatio = `${scene.width} / ${scene.height}`;
  const context = canvas.getContext("2d", { alpha: false });
  if (!context) return;
  context.setTransform(width / scene.width, 0, 0, height / scene.height, 0, 0);
  context.lineCap = "round";
  context.lineJoin = "round";
  paintScene(context, scene, (leastText * scene.width) / width);
}

function paintScene(context: Context, scene: Scene, leastText: number): void {
  context.fillStyle = css(scene.background);
  context.fillRect(0, 0, scene.width, scene.height);
  for (const shape of scene.shapes) paintShape(context, shape, scene.width, leastText);
}

function paintShape(context: Context, shape: Shape, room: number, leastText: number): void {
  if ("rect" in shape) {
    const { area, radius, paint } = shape.rect;
    if (radius === 0 && "fill" in paint) {
      context.fillStyle = css(paint.fill);
      context.fillRect(...area);
      return;
    }
    context.beginPath();
    context.roundRect(...area, radius);
    fillOrStroke(context, paint, () => area);
  } else if ("circle" in shape) {
    const [x, y] = shape.circle.centre;
    const radius = Math.max(shape.circle.radius, 0);
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    fillOrStroke(context, shape.circle.paint, () => [x - radius, y - radius, 2 * radius, 2 * radius]);
  } else if ("path" in shape) {
    const { points, paint } = shape.path;
    context.beginPath();
    for (const [x, y] of points) context.lineTo(x, y);
    if (points.length === 0) return;
    fillOrStroke(context, paint, () => {
      const xs = points.map(([x]) => x);
      const ys = points.map(([, y]) => y);
      const left = Math.min(...xs);
      const top = Math.min(...ys);
      return [left, top, Math.max(...xs) - left, Math.max(...ys) - top];
    });
  } else if ("text" in shape) {
    const { at, text, font } = shape.text;
    context.font = `${font.bold ? 700 : 400} ${Math.max(font.size, leastText)}px Inter, system-ui, sans-serif`;
    context.textAlign = font.anchor;
    context.fillStyle = css(font.colour);
    context.fillText(text, ...at, room);
  } else if ("inset" in shape) {
    const { at, scale, scene } = shape.inset;
    context.save();
    context.transform(scale, 0, 0, scale, ...at);
    context.beginPath();
    context.rect(0, 0, scene.width, scene.height);
    context.clip();
    paintScene(context, scene, leastText / scale);
    context.restore();
  }
}

function fillOrStroke(context: Context, paint: Paint, bounds: () => [number, number, number, number]): void {
  if ("stroke" in paint) {
    const { colour, width, dash } = paint.stroke;
    context.strokeStyle = css(colour);
    context.lineWidth = width;
    context.setLineDash(dash ? [dash, dash] : []);
    context.stroke();
    return;
  }
  context.fillStyle = "fill" in paint ? css(paint.fill) : gradient(context, paint, bounds());
  context.fill();
}

function gradient(
  context: Context,
  paint: { fade: [Colour, Colour] } | { glow: Colour },
  [left, top, width, height]: [number, number, number, number],
): CanvasGradient {
  if ("fade" in paint) {
    const fade = context.createLinearGradient(0, top, 0, top + height);
    fade.addColorStop(0, css(paint.fade[0]));
    fade.addColorStop(1, css(paint.fade[1]));
    return fade;
  }
  const x = left + width / 2;
  const y = top + height / 2;
  const opacity = paint.glow % 256;
  const glow = context.createRadialGradient(x, y, 0, x, y, width / 2);
  for (const at of [0, 0.5, 1]) glow.addColorStop(at, css(paint.glow - opacity + Math.round(opacity * (1 - at) ** 2)));
  return glow;
}
