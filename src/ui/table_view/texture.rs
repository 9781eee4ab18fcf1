//! Keeps the picture on show on the graphics card.

use std::sync::Arc;

use egui::{Color32, ColorImage, TextureFilter, TextureHandle, TextureId, TextureOptions};

use crate::picture::Picture;

/// More than any screen shows, and few enough pixels to upload within a frame or two.
const MOST_SIDE_PX: usize = 4096;

#[derive(Default)]
pub struct PictureTexture {
    /// Holding the picture keeps its address from being reused, so that the address can stand for its contents.
    loaded: Option<(Arc<Picture>, TextureHandle)>,
}

impl PictureTexture {
    /// Uploads `picture` unless it is the one already there.
    pub fn id(&mut self, ctx: &egui::Context, picture: &Arc<Picture>) -> TextureId {
        let options = TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear));
        let image = || thinned(picture, ctx.input(|input| input.max_texture_side).min(MOST_SIDE_PX));
        let (shown, handle) =
            self.loaded.get_or_insert_with(|| (picture.clone(), ctx.load_texture("picture", image(), options)));
        if !Arc::ptr_eq(shown, picture) {
            handle.set(image(), options);
            *shown = picture.clone();
        }
        handle.id()
    }
}

fn thinned(picture: &Picture, most_side: usize) -> ColorImage {
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let step = width.max(height).div_ceil(most_side);
    if step <= 1 {
        return ColorImage::from_rgb([width, height], picture.as_raw());
    }
    let size = [width, height].map(|side| (side / step).max(1));
    let pixel = |index: usize| {
        let [x, y] = [(index % size[0], width), (index / size[0], height)]
            .map(|(cell, side)| (cell * step + step / 2).min(side - 1) as u32);
        let [r, g, b] = picture.get_pixel(x, y).0;
        Color32::from_rgb(r, g, b)
    };
    ColorImage::new(size, (0..size[0] * size[1]).map(pixel).collect())
}
