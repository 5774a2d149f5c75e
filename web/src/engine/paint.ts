// Paints a scene on a canvas. crates/raster does the same for video, and crates/core/src/scene.rs defines both.
import type { Colour, Paint, Scene, Shape } from "./types";

type Pen = CanvasRenderingContext2D;

export function css(colour: Colour): string {
  return `#${colour.toString(16).padStart(8, "0")}`;
}

/** Fills the canvas, which is made `pixels` wide. */
export function paint(canvas: HTMLCanvasElement, scene: Scene, pixels: number): void {
  const [width, height] = [Math.round(pixels), Math.round((pixels * scene.height) / scene.width)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.style.aspectRatio = `${scene.width} / ${scene.height}`;
  const pen = canvas.getContext("2d", { alpha: false });
  if (!pen) return;
  pen.setTransform(width / scene.width, 0, 0, height / scene.height, 0, 0);
  pen.lineCap = "round";
  pen.lineJoin = "round";
  paintScene(pen, scene);
}

function paintScene(pen: Pen, scene: Scene): void {
  pen.fillStyle = css(scene.background);
  pen.fillRect(0, 0, scene.width, scene.height);
  for (const shape of scene.shapes) paintShape(pen, shape);
}

function paintShape(pen: Pen, shape: Shape): void {
  if ("rect" in shape) {
    const { area, radius, paint } = shape.rect;
    if (radius === 0 && "fill" in paint) {
      pen.fillStyle = css(paint.fill);
      pen.fillRect(...area);
      return;
    }
    pen.beginPath();
    pen.roundRect(...area, radius);
    finish(pen, paint, () => area);
  } else if ("circle" in shape) {
    const [[x, y], radius] = [shape.circle.centre, Math.max(shape.circle.radius, 0)];
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    finish(pen, shape.circle.paint, () => [x - radius, y - radius, 2 * radius, 2 * radius]);
  } else if ("path" in shape) {
    const { points, paint } = shape.path;
    pen.beginPath();
    for (const [x, y] of points) pen.lineTo(x, y);
    if (points.length === 0) return;
    finish(pen, paint, () => {
      const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
      const [left, top] = [Math.min(...xs), Math.min(...ys)];
      return [left, top, Math.max(...xs) - left, Math.max(...ys) - top];
    });
  } else if ("text" in shape) {
    const { at, text, font } = shape.text;
    pen.font = `${font.bold ? 700 : 400} ${font.size}px Inter, system-ui, sans-serif`;
    pen.textAlign = font.anchor;
    pen.fillStyle = css(font.colour);
    pen.fillText(text, ...at);
  } else if ("inset" in shape) {
    const { at, scale, scene } = shape.inset;
    pen.save();
    pen.transform(scale, 0, 0, scale, ...at);
    pen.beginPath();
    pen.rect(0, 0, scene.width, scene.height);
    pen.clip();
    paintScene(pen, scene);
    pen.restore();
  }
}

function finish(pen: Pen, paint: Paint, bounds: () => [number, number, number, number]): void {
  if ("stroke" in paint) {
    const { colour, width, dash } = paint.stroke;
    pen.strokeStyle = css(colour);
    pen.lineWidth = width;
    pen.setLineDash(dash ? [dash, dash] : []);
    pen.stroke();
    return;
  }
  pen.fillStyle = "fill" in paint ? css(paint.fill) : gradient(pen, paint, bounds());
  pen.fill();
}

function gradient(
  pen: Pen,
  paint: { fade: [Colour, Colour] } | { glow: Colour },
  [left, top, width, height]: [number, number, number, number],
): CanvasGradient {
  if ("fade" in paint) {
    const fade = pen.createLinearGradient(0, top, 0, top + height);
    fade.addColorStop(0, css(paint.fade[0]));
    fade.addColorStop(1, css(paint.fade[1]));
    return fade;
  }
  const [x, y, opacity] = [left + width / 2, top + height / 2, paint.glow % 256];
  const glow = pen.createRadialGradient(x, y, 0, x, y, width / 2);
  for (const at of [0, 0.5, 1]) glow.addColorStop(at, css(paint.glow - opacity + Math.round(opacity * (1 - at) ** 2)));
  return glow;
}
