import io
import struct
import subprocess
import sys
import zlib

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageOps

from companion.vision import pictures, unpacking
from companion.vision.pictures import PictureError, annotate, decode, decode_photo
from companion.vision.reading import Die


def saved(image, kind, **options):
    file = io.BytesIO()
    options |= {"HEIF": {"enc_params": {"preset": "ultrafast"}}, "AVIF": {"speed": 10}}.get(kind, {})
    image.save(file, kind, **options)
    return file.getvalue()


def red_corner(size=(96, 64)):
    image = Image.new("RGB", size, "white")
    image.paste("red", (0, 0, size[0] // 3, size[1] // 2))
    return image


def png_claiming(width, height, held=9999):
    """Black and white, with `held` bytes of its rows."""

    def chunk(name, data):
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(held))) + chunk(b"IEND", b"")


def jpeg_claiming(width, height, mode="RGB", **options):
    data = saved(red_corner().convert(mode), "JPEG", **options)
    return data.replace(struct.pack(">BHH", 8, 64, 96), struct.pack(">BHH", 8, height, width), 1)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF"])
@pytest.mark.parametrize("turn", range(1, 9))
def test_a_photo_is_turned_as_its_exif_says(kind, turn):
    exif = Image.Exif()
    exif[0x0112] = turn
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(saved(red_corner(), "PNG", exif=exif))))
    photo = decode_photo(saved(red_corner(), kind, exif=exif.tobytes()))
    assert photo.size == upright.size
    assert np.abs(photo.picture[..., ::-1].astype(int) - np.asarray(upright)).mean() < 3


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("L", "JPEG"), ("CMYK", "JPEG"), ("P", "GIF"), ("LA", "PNG"), ("1", "BMP"), ("RGB", "TIFF")],
)
def test_every_mode_becomes_eight_bit_colour(mode, kind):
    picture = decode(saved(red_corner().convert(mode), kind))
    assert (picture.shape, picture.dtype) == ((64, 96, 3), np.uint8)
    assert picture[:30, :30].mean() < 100 < 240 < picture[40:, 40:].mean()


@pytest.mark.parametrize("shape", [(32, 32), (32, 32, 3), (32, 32, 4)])
def test_sixteen_bits_are_scaled_and_not_clipped(shape):
    data = cv2.imencode(".png", np.full(shape, 128 * 257, np.uint16))[1].tobytes()
    assert np.all(decode(data) == 128)


@pytest.mark.parametrize(
    ("kind", "white"), [("f4", 1), ("f4", 255), ("f4", 65535), ("i4", 255), ("i4", 2**24)]
)
def test_a_grey_tiff_of_floats_or_32_bits_shows_its_picture(kind, white):
    grey = np.asarray(red_corner().convert("L"))
    data = saved(Image.fromarray((grey / 255 * white).astype(kind)), "TIFF")
    assert np.abs(decode(data)[..., 0].astype(int) - grey).max() <= 1


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "HEIF", "AVIF"])
def test_what_is_transparent_is_not_seen(kind):
    image = red_corner().convert("RGBA")
    image.putalpha(0)
    assert np.all(decode(saved(image, kind)) == 128)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF"])
def test_a_large_picture_is_shrunk_and_its_boxes_scale_back(kind):
    photo = decode_photo(saved(red_corner((6000, 400)), kind))
    rows, columns = np.nonzero(photo.picture[..., 1] < 128)
    assert photo.picture.shape[1] <= unpacking.MAX_SIDE
    assert photo.full_size((0, 0, columns.max() + 1, rows.max() + 1)) == pytest.approx(
        (0, 0, 2000, 200), abs=4
    )


def test_fifty_megapixels_never_lie_whole_in_memory(tmp_path):
    Image.new("L", (8160, 6144)).save(tmp_path / "big.jpg")
    script = (
        "import re, resource, sys; from companion.vision.pictures import load\n"
        "peak = lambda: int(re.search(r'VmHWM:\\s+(\\d+)', open('/proc/self/status').read())[1])\n"
        "before = peak(); load(sys.argv[1])\n"
        "print((max(peak(), resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss) - before) // 1024)"
    )
    grew_mb = int(subprocess.check_output([sys.executable, "-c", script, tmp_path / "big.jpg"]))
    assert grew_mb < 64  # even as grey, the whole picture and its shrunken copy would take more


def test_a_progressive_jpeg_of_48_megapixels_is_read_unless_it_needs_too_much_memory():
    assert decode_photo(jpeg_claiming(8000, 6000, progressive=True)).size == (8000, 6000)
    with pytest.raises(PictureError, match="too much memory"):
        decode(jpeg_claiming(8000, 6000, progressive=True, subsampling="4:4:4"))


def test_a_webp_of_24_megapixels_is_read():
    assert decode_photo(saved(Image.new("RGB", (5712, 4284)), "WEBP", method=0)).size == (5712, 4284)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"Five-three", "not a JPEG"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "not a JPEG"),
        (cv2.imencode(".tiff", np.ones((32, 32, 3), np.float32))[1].tobytes(), "more than 16 bits"),
        (png_claiming(4000, 3000), "cut short"),
        (saved(red_corner((640, 480)), "HEIF")[:-100], "cut short"),
        (saved(red_corner((640, 480)), "AVIF")[:-50], "cut short"),
        (png_claiming(10_000, 10_000), "65 megapixels"),
        (png_claiming(60_000, 60_000), "65 megapixels"),
        (png_claiming(2_000_000, 20), "too small or thin"),
        (png_claiming(1, 1), "too small or thin"),
        (saved(red_corner((640, 480)), "JPEG")[:-2000], "cut short"),
        (saved(red_corner((640, 480)), "PNG")[:-400], "cut short"),
        (saved(red_corner((640, 480)), "WEBP")[:-200], "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(PictureError, match=cause):
        decode(data)


def test_a_missing_file_and_an_endless_one_are_refused(tmp_path):
    with pytest.raises(PictureError, match="no such file"):
        pictures.load(tmp_path / "none.jpg")
    with (tmp_path / "long.jpg").open("wb") as file:
        file.truncate(unpacking.MAX_BYTES + 1)
    with pytest.raises(PictureError, match="64 MB"):
        pictures.load(tmp_path / "long.jpg")


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    st.sampled_from(["JPEG", "PNG", "WEBP", "GIF", "AVIF"]),
    st.integers(0, 200),
    st.binary(min_size=1, max_size=6),
)
def test_a_spoilt_file_is_a_picture_or_a_picture_error(kind, place, junk):
    data = saved(red_corner(), kind)
    try:
        picture = decode(data[:place] + junk + data[place + len(junk) :])
    except PictureError as error:
        assert str(error).endswith(".")
    else:
        assert (picture.shape[2], picture.dtype) == (3, np.uint8)


def test_marks_go_on_a_copy_and_stay_in_the_picture():
    picture = np.zeros((100, 100, 3), np.uint8)
    marked = annotate(picture, [Die(5, 0.99, (0, 0, 40, 40), sure=True)])
    assert not picture.any()
    assert marked[43:55, :12].any()  # no room above, so the face is written below
