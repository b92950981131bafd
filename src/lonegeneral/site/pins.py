"""What the site is built from: each download, at one version, with its SHA-256."""

from typing import NamedTuple


class Wheel(NamedTuple):
    name: str
    version: str
    sha256: str


PYODIDE_VERSION = "314.0.8"
PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
PYTHON_VERSION = "3.14"
# MarkupSafe has no wheel for Pyodide. It works without its compiled part, so Linux's will do.
PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux2014_x86_64")

NUMPY = Wheel(
    "numpy", "2.6.0rc1", "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"
)
LIBRARIES = (
    Wheel("anyio", "4.16.0", "c66ae634e0b8228396b801741beb3294326d4b6102f7bba4041c0dfb58c29026"),
    Wheel("attrs", "26.1.0", "c647aa4a12dfbad9333ca4e71fe62ddc36f4e63b2d260a37a8b83d2f043ac309"),
    Wheel("cattrs", "26.2.1", "a12aaa3453dc8f633a815293179f08b7421ed18d2575c459c3c736f840beac24"),
    Wheel("idna", "3.22", "31a31af1332d71003834bba75d6ace36b5c68932a27e803d745d3fb0e78988e4"),
    Wheel("jinja2", "3.1.6", "85ece4451f492d0c13c5dd7c13a64681a86afae63a5f347908daf103ce6d2f67"),
    Wheel(
        "markdown_it_py",
        "4.4.0",
        "54aabf22be5c222fb6267aa11bed4c616658c7cee1ba0dc9bd87a1e3258395ad",
    ),
    Wheel(
        "markupsafe", "3.0.4", "a8e9f292fcda89b324f2f5c91d13f1424a153e40fc2756f38ee23b15835ff300"
    ),
    Wheel("mdurl", "0.1.2", "84008a41e51615a49fc9966191ff91509e3c40b939176e643fd50a5c2196b8f8"),
    Wheel(
        "platformdirs", "4.16.0", "b1e850499b77dd0c1d949a34c72f54efa964c59e66eb94bcc9ea05ceeb33dc18"
    ),
    Wheel(
        "python_multipart",
        "0.0.37",
        "d5b93904aa435d764f9fe8136daf870671aeaba51655be8c1112131bfe8369cd",
    ),
    Wheel(
        "starlette", "1.11.2", "90b90d0111f9dee1411d613b4a57efb31e6cd8c3f506efddd5f7b15dd32e1aa1"
    ),
    Wheel("tomli_w", "1.2.0", "188306098d013b691fcadc011abd66727d3c414c571bb01b1a174ba8c983cf90"),
    Wheel(
        "typing_extensions",
        "4.16.0",
        "481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8",
    ),
)
