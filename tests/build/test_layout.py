from collections import Counter

from sitebuild.paths import CORE


def test_no_folder_of_the_wheel_is_crowded():
    modules = Counter(path.parent for path in CORE.rglob("*.py"))
    assert 0 < modules[CORE] <= 4
    assert max(modules.values()) <= 15
