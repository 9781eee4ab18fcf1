//! Frames as cameras send them: padded, torn, and without tables.

use crate::picture::{
    Colorimetry, Encoding, Frame, FrameDecoder, Matrix, Picture, PictureError, Range, RawFormat, RawLayout, encode_jpeg,
};

use crate::support::{QUARTERS, assert_quarters, quarters};

fn decoded(frame: &Frame) -> Result<Picture, PictureError> {
    let mut picture = Picture::default();
    FrameDecoder::default().decode_into(frame, &mut picture).map(|()| picture)
}

/// From the standards' definitions, in floating point.
fn yuv(rgb: [u8; 3], colorimetry: Colorimetry) -> [u8; 3] {
    let [r, g, b] = rgb.map(|level| f64::from(level) / 255.0);
    let (red, blue) = match colorimetry.matrix {
        Matrix::Bt601 => (0.299, 0.114),
        Matrix::Bt709 => (0.2126, 0.0722),
        Matrix::Bt2020 => (0.2627, 0.0593),
    };
    let y = red * r + (1.0 - red - blue) * g + blue * b;
    let (black, luma, chroma) =
        if colorimetry.range == Range::Full { (0.0, 255.0, 255.0) } else { (16.0, 219.0, 224.0) };
    let [u, v] = [(b - y) / (2.0 - 2.0 * blue), (r - y) / (2.0 - 2.0 * red)].map(|level| 128.0 + chroma * level);
    [black + luma * y, u, v].map(|level| level.round() as u8)
}

fn raw_frame(layout: RawLayout) -> Frame {
    let picture = quarters(layout.width, layout.height);
    let mut bytes = vec![0xaa; layout.length()];
    let (stride, height) = (layout.stride, layout.stored_rows as usize);
    for (x, y, pixel) in picture.enumerate_pixels() {
        let ([luma, u, v], x, y) = (yuv(pixel.0, layout.colorimetry), x as usize, y as usize);
        let half = stride.div_ceil(2);
        let (luma_at, u_at, v_after) = match layout.format {
            RawFormat::Yuyv => (y * stride + x * 2, y * stride + x / 2 * 4 + 1, 2),
            RawFormat::Nv12 => (y * stride + x, (height + y / 2) * stride + x / 2 * 2, 1),
            RawFormat::I420 => (y * stride + x, height * stride + y / 2 * half + x / 2, half * height.div_ceil(2)),
        };
        (bytes[luma_at], bytes[u_at], bytes[u_at + v_after]) = (luma, u, v);
    }
    Frame { encoding: Encoding::Raw(layout), bytes }
}

#[test]
fn raw_frames_decode_padded_or_not() {
    let cases = [
        (250, 20, None, Matrix::Bt601, Range::Limited),
        (250, 20, Some(512), Matrix::Bt601, Range::Full),
        (249, 21, Some(512), Matrix::Bt709, Range::Limited),
        (49, 21, None, Matrix::Bt2020, Range::Limited),
    ];
    for format in [RawFormat::Yuyv, RawFormat::Nv12, RawFormat::I420] {
        for (width, height, stride, matrix, range) in cases {
            let tight = RawLayout::unpadded(format, width, height);
            let colorimetry = Colorimetry { matrix, range, hdr: None };
            let layout = RawLayout { stride: stride.unwrap_or(tight.stride), colorimetry, ..tight };
            let mut frame = raw_frame(layout);
            let picture = decoded(&frame).unwrap();
            assert_quarters(&picture, QUARTERS, &format!("{layout:?}"));
            assert!(picture[(width - 1, height - 1)].0.iter().all(|level| level.abs_diff(220) <= 2), "{layout:?}");
            frame.bytes.pop();
            assert_eq!(decoded(&frame).err(), Some(PictureError::CutOff));
        }
    }
}

#[test]
fn padding_is_worked_out_from_a_buffers_length() {
    let stride = |format, width, height, length| RawLayout::guess(format, width, height, length).map(|it| it.stride);
    assert_eq!(stride(RawFormat::Nv12, 1920, 1080, 3_112_960), Some(1920));
    assert_eq!(stride(RawFormat::Yuyv, 1920, 1080, 1920 * 1080 * 2 + 64), Some(3840));
    assert_eq!(stride(RawFormat::Yuyv, 1552, 1552, 3136 * 1552 + 32), Some(3136));
    assert_eq!(stride(RawFormat::Yuyv, 1280, 720, 1920 * 1080 * 2), None, "a frame of another size");

    let tall = RawLayout { stored_rows: 1088, ..RawLayout::unpadded(RawFormat::Nv12, 1920, 1080) };
    assert_eq!(RawLayout::guess(RawFormat::Nv12, 1920, 1080, 1920 * 1088 * 3 / 2), Some(tall));
    assert_quarters(&decoded(&raw_frame(tall)).unwrap(), QUARTERS, "1,088 rows");
}

#[test]
fn only_levels_beyond_the_limited_range_show_a_full_one() {
    let layout = RawLayout::unpadded(RawFormat::Nv12, 64, 48);
    let shows = |dark| layout.shows_full_range(&[vec![dark; 64 * 8], vec![128; 64 * 64]].concat());
    assert!(shows(2) && !shows(16));
}

#[test]
fn a_camera_that_never_marks_the_end_of_a_frame_is_read() {
    let jpeg = encode_jpeg(&quarters(256, 192), 90).unwrap();
    let unmarked = Frame::from_mjpeg(&[&jpeg[..jpeg.len() - 2], &[0; 5000]].concat());
    assert_eq!(decoded(&unmarked), decoded(&Frame::from_mjpeg(&jpeg)));
}

#[test]
fn mjpeg_loses_its_padding_and_needs_no_huffman_tables() {
    let mut jpeg = encode_jpeg(&quarters(64, 48), 90).unwrap();
    while let Some(at) = jpeg.windows(2).position(|pair| pair == [0xff, 0xc4]) {
        jpeg.drain(at..at + 2 + usize::from(u16::from_be_bytes([jpeg[at + 2], jpeg[at + 3]])));
    }
    let frame = Frame::from_mjpeg(&[jpeg.as_slice(), &[0; 5000]].concat());
    assert_eq!(frame.bytes, jpeg);
    assert_quarters(&decoded(&frame).unwrap(), QUARTERS, "MJPEG");
}

#[test]
fn torn_frames_are_refused_however_many_there_are() {
    let jpeg = encode_jpeg(&quarters(256, 192), 90).unwrap();
    let start = &jpeg[..jpeg.len() * 2 / 3];
    let (mut decoder, mut picture) = (FrameDecoder::default(), Picture::default());
    for buffer in [start.to_vec(), [start, &[0; 9000]].concat(), vec![0; 9000], Vec::new()].iter().cycle().take(60) {
        assert!(decoder.decode_into(&Frame::from_mjpeg(buffer), &mut picture).is_err());
    }
}

#[test]
fn only_a_camera_that_never_sends_a_perfect_frame_is_forgiven() {
    let jpeg = encode_jpeg(&quarters(256, 192), 90).unwrap();
    let short = Frame::from_mjpeg(&[&jpeg[..jpeg.len() - 12], &[0xff, 0xd9]].concat());
    let passes = |decoder: &mut FrameDecoder, frame| decoder.decode_into(frame, &mut Picture::default()).is_ok();

    let mut quirky = FrameDecoder::default();
    let passed: Vec<_> = (0..20).map(|_| passes(&mut quirky, &short)).collect();
    assert!(!passed[0] && passed[19]);

    let (mut sound, whole) = (FrameDecoder::default(), Frame::from_mjpeg(&jpeg));
    assert!(passes(&mut sound, &whole));
    assert!((0..20).all(|_| !passes(&mut sound, &short)));
}
