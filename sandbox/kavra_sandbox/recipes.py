"""Says where the sandbox's Dockerfiles and pinned versions are, and where torch comes from."""

from pathlib import Path

TORCH = "torch==2.16.0"
# PyTorch's own index of builds for the CPU. PyPI's build for Linux brings gigabytes of CUDA.
TORCH_INDEX = "https://download.pytorch.org/whl/cpu"


def recipe_folder() -> Path:
    package = Path(__file__).resolve().parent
    return package / "image" if (package / "image").is_dir() else package.parent
