//! Pictures that another program drew.

use shotclock_core::{Colour, Scene, Shape};
use shotclock_wording::{Message, message};
use tiny_skia::{FilterQuality, Pixmap, PixmapPaint, PixmapRef, Transform};

/// A larger picture is refused before it is decoded, since a small file can hold a huge one.
const LONGEST_SIDE: u32 = 4096;
const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// Where a PNG file keeps its width and its height.
const SIZE_BYTES: std::ops::Range<usize> = 16..24;

/// Makes a scene that shows a PNG file, on white.
pub fn scene_of_png(png: &[u8]) -> Result<Scene, Message> {
    let size = png.get(SIZE_BYTES).filter(|_| png.starts_with(SIGNATURE));
    let (sides, _) = size.ok_or(message!("png-not-png"))?.as_chunks();
    if sides.iter().any(|&side| u32::from_be_bytes(side) > LONGEST_SIDE) {
        return Err(message!("png-too-large", longest_side = LONGEST_SIDE.to_string()));
    }
    let picture = Pixmap::decode_png(png).map_err(|why| Message::verbatim(why.to_string()))?;
    let mut scene = Scene::new(picture.width() as f32, picture.height() as f32, Colour::rgb(0xffffff));
    scene.shapes.push(Shape::Pixels {
        width: picture.width(),
        rgba: picture.take().into(),
    });
    Ok(scene)
}

/// Paints rows of pixels from the top left corner.
pub(crate) fn paint(onto: &mut Pixmap, width: u32, rgba: &[u8], scale: f32) -> Option<()> {
    let height = (rgba.len() as u32 / 4).checked_div(width)?;
    let paint = PixmapPaint {
        quality: FilterQuality::Bilinear,
        ..PixmapPaint::default()
    };
    let picture = PixmapRef::from_bytes(rgba, width, height)?;
    onto.draw_pixmap(0, 0, picture, &paint, Transform::from_scale(scale, scale), None);
    Some(())
}
