"""The core's own tests, inside the trimmed WebAssembly runtime that the page starts."""

import os
import subprocess

import pytest

from sitebuild.bundling import NODE_ONLY, bundle
from sitebuild.paths import ROOT, write_tree
from sitebuild.runtime import build_runtime
from sitebuild.wheels import download_wheels, read_zip

SUPPORT = ROOT / "tests" / "support"

# A function of the core that needs something trimmed away, called after the test has loaded that for itself.
MASKING_TEST = """
import importlib, numpy as np, pytest

@pytest.mark.parametrize("needs", [
    "import pdb",
    "from unittest import mock",
    "importlib.import_module('pdb')",
    "np.random.default_rng",
    "import logging, pickle; pickle.loads(b'cpdb\\\\nPdb\\\\n.')",
])
def test_is_refused(needs):
    exec(needs)
    with pytest.raises(ModuleNotFoundError, match="shipped runtime"):
        exec(needs, {"__name__": "brierly.newcomer", "importlib": importlib, "np": np})
"""

PRECOMPILED_TEST = """
import _sre, marshal, pathlib, brierly_precompiled as precompiled

methods, patterns = marshal.loads(pathlib.Path(precompiled.__file__).with_name(precompiled.FILE_NAME).read_bytes())

def steps(code):  # Without column numbers, which the build leaves out.
    return code.co_code, code.co_names, [steps(one) if hasattr(one, "co_code") else one for one in code.co_consts]

def test_each_is_what_python_would_compile():
    assert min(len(methods), len(patterns)) > 50
    assert all(steps(code) == steps(compile(source, "", "exec")) for source, code in methods.items())
    assert all(_sre.compile(*known) == precompiled._compile_pattern(*given) for given, known in patterns.items())
"""


@pytest.fixture(scope="module")
def work_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runtime")
    write_tree(folder / "left-out", build_runtime().left_out)
    for wheel in download_wheels(SUPPORT / "test-wheels.txt"):
        write_tree(folder / "tools", read_zip(wheel))
    (folder / "run.mjs").write_bytes(bundle(SUPPORT / "pytest_in_runtime.js", "--format=esm", *NODE_ONLY))
    return folder


def run_pytest(site, work_folder, *arguments):
    data = os.environ.get("BRIERLY_TEST_DATA", "")
    command = ["node", work_folder / "run.mjs", site, work_folder, ROOT, data and os.path.realpath(data), *arguments]
    finished = subprocess.run(command, capture_output=True, text=True, check=False)
    print(finished.stdout, finished.stderr)
    return finished


# Every core test also runs natively. These reach the page's views and tools, which might miss a trimmed module.
OF_THE_PAGE = [f"tests/core/{name}" for name in ("test_page_requests.py", "test_formats.py", "test_resolving.py")]
OF_THE_PAGE += ["tests/core/toolkit/test_tools.py", "tests/core/views/test_plain_words.py"]


def test_the_page_s_requests_pass_their_tests(site, work_folder):
    assert run_pytest(site, work_folder, *OF_THE_PAGE).returncode == 0


@pytest.mark.slow
def test_the_rest_of_the_core_passes_its_tests(site, work_folder):
    others = ["tests/core", "--all", *(f"--ignore={path}" for path in OF_THE_PAGE)]
    assert run_pytest(site, work_folder, *others).returncode == 0


def test_a_module_loaded_for_the_tests_does_not_hide_that_it_was_trimmed(site, work_folder):
    (work_folder / "test_masking.py").write_text(MASKING_TEST)
    assert "5 passed" in run_pytest(site, work_folder, "/scratch/test_masking.py").stdout


def test_what_the_build_compiles_ahead_is_what_the_runtime_would(site, work_folder):
    (work_folder / "test_precompiled.py").write_text(PRECOMPILED_TEST)
    assert "1 passed" in run_pytest(site, work_folder, "/scratch/test_precompiled.py").stdout
