"""Adds a language and a question type to a copy of Kavra, as the manual says, and tests the copy.

Both are found when Kavra starts, so the tests in the `with_*.py` files need a process of their own.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from scripts.build_hook import compile_catalogues
from tests.support.site import ROOT

from . import pseudo_language

HERE = Path(__file__).parent


def test_a_language_and_a_question_type_need_only_new_files(tmp_path):
    for folder in ("grader", "platform", "scripts"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    paths = os.pathsep.join(str(tmp_path / folder) for folder in ("grader", "platform"))

    def python(*arguments, cwd):
        command, environment = [sys.executable, *arguments], os.environ | {"PYTHONPATH": paths}
        done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    shutil.copytree(HERE / "truth/grader", tmp_path / "grader/kavra_grader/question_types/truth")
    templates = tmp_path / "platform/kavra_platform/study/templates/questions"
    shutil.copytree(HERE / "truth/platform", templates / "truth")

    python("-m", "scripts.translations", pseudo_language.LOCALE, cwd=tmp_path)
    for catalogue in tmp_path.glob(f"*/*/locale/{pseudo_language.LOCALE}/LC_MESSAGES/*.po"):
        pseudo_language.fill_in(catalogue)
    compile_catalogues(tmp_path)

    options = ["-q", "--tb=short", "-p", "no:cacheprovider", f"--basetemp={tmp_path / 'inner'}"]
    python("-m", "pytest", *options, *sorted(HERE.glob("with_*.py")), cwd=ROOT)
