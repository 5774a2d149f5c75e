//! Painting one shape with tiny-skia.

use shotclock_core::{Area, Colour, Paint, Shape};
use tiny_skia::{
    Color, FillRule, GradientStop, LineCap, LineJoin, LinearGradient, Path, PathBuilder, Pixmap, Point, RadialGradient,
    Rect, Shader, SpreadMode, Stroke, StrokeDash, Transform,
};

use crate::text;

/// When a cubic curve draws a quarter circle, its handles lie this share of the radius from the corner.
const HANDLE: f32 = 0.4477;

/// Paints a shape. It returns `None` if there is nothing to paint, as for a shape with no size.
pub fn paint(pixels: &mut Pixmap, shape: &Shape, scale: f32) -> Option<()> {
    let (path, paint) = match shape {
        Shape::Rect { area, radius, paint } => (rounded(*area, *radius)?, *paint),
        Shape::Circle {
            centre: [x, y],
            radius,
            paint,
        } => (PathBuilder::from_circle(*x, *y, *radius)?, *paint),
        Shape::Path { points, paint } => (polyline(points)?, *paint),
        Shape::Text { at, text, font } => (text::outline(*at, text, font)?, font.colour.into()),
        Shape::Pixels { width, rgba } => return crate::pixels::paint(pixels, *width, rgba, scale),
        Shape::Inset { .. } => return None,
    };
    let bounds = path.bounds();
    let transform = Transform::from_scale(scale, scale);
    let mut brush = tiny_skia::Paint {
        shader: shader(paint, bounds)?,
        ..Default::default()
    };
    match (shape, paint) {
        (_, Paint::Stroke { width, dash, .. }) => {
            let line_cap = LineCap::Round;
            let line_join = LineJoin::Round;
            let dash = StrokeDash::new(vec![dash; 2], 0.0);
            let stroke = Stroke {
                width,
                line_cap,
                line_join,
                dash,
                ..Stroke::default()
            };
            pixels.stroke_path(&path, &brush, &stroke, transform, None);
        }
        (Shape::Rect { radius: 0.0, .. }, _) => {
            brush.shader.transform(transform);
            pixels.fill_rect(bounds.transform(transform)?, &brush, Transform::identity(), None);
        }
        _ => {
            // A glow has faded out by its edge, and smoothing is most of the cost of a fill.
            brush.anti_alias = !matches!((shape, paint), (Shape::Circle { .. }, Paint::Glow(_)));
            pixels.fill_path(&path, &brush, FillRule::Winding, transform, None);
        }
    }
    Some(())
}

pub fn colour(colour: Colour) -> Color {
    let [red, green, blue, alpha] = colour.0.to_be_bytes();
    Color::from_rgba8(red, green, blue, alpha)
}

fn shader(paint: Paint, bounds: Rect) -> Option<Shader<'static>> {
    let stop = |at, shade| GradientStop::new(at, colour(shade));
    let at = |y| Point::from_xy(bounds.x() + bounds.width() / 2.0, y);
    let pad = SpreadMode::Pad;
    let identity = Transform::identity();
    match paint {
        Paint::Fill(plain) | Paint::Stroke { colour: plain, .. } => Some(Shader::SolidColor(colour(plain))),
        Paint::Fade(top, bottom) => LinearGradient::new(
            at(bounds.top()),
            at(bounds.bottom()),
            vec![stop(0.0, top), stop(1.0, bottom)],
            pad,
            identity,
        ),
        Paint::Glow(light) => {
            let centre = at(bounds.y() + bounds.height() / 2.0);
            let opacity = colour(light).alpha();
            let stops = [(0.0, 1.0), (0.5, 0.25), (1.0, 0.0)].map(|(at, left)| stop(at, light.alpha(opacity * left)));
            RadialGradient::new(centre, 0.0, centre, bounds.width() / 2.0, stops.into(), pad, identity)
        }
    }
}

fn polyline(points: &[[f32; 2]]) -> Option<Path> {
    let (&[x, y], rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(x, y);
    for &[x, y] in rest {
        path.line_to(x, y);
    }
    path.finish()
}

fn rounded([x, y, width, height]: Area, radius: f32) -> Option<Path> {
    let rect = Rect::from_xywh(x, y, width, height).filter(|_| width > 0.0 && height > 0.0)?;
    let radius = radius.min(width / 2.0).min(height / 2.0);
    if radius <= 0.0 {
        return Some(PathBuilder::from_rect(rect));
    }
    let right = rect.right();
    let bottom = rect.bottom();
    let near = radius * HANDLE;
    let mut path = PathBuilder::new();
    path.move_to(x + radius, y);
    // Each corner, with the direction of the side that arrives at it.
    for (x, y, dx, dy) in [
        (right, y, 1.0, 0.0),
        (right, bottom, 0.0, 1.0),
        (x, bottom, -1.0, 0.0),
        (x, y, 0.0, -1.0),
    ] {
        path.line_to(x - dx * radius, y - dy * radius);
        path.cubic_to(
            x - dx * near,
            y - dy * near,
            x - dy * near,
            y + dx * near,
            x - dy * radius,
            y + dx * radius,
        );
    }
    path.close();
    path.finish()
}
