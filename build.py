#!/usr/bin/env python3
"""Build, serve and test Brierly. Needs only Python 3.11+ and Node 20+; sets up the rest in .venv and .build.

python3 build.py                 write dist/
python3 build.py serve           build, serve on localhost and open a browser
python3 build.py test [ARG...]   run every check but the slow tests; the arguments go to pytest
python3 build.py test --all      run the slow tests too
python3 build.py bench           measure speed, memory and size beside their baselines
python3 build.py simulate        measure how often verdicts and intervals are right
"""

import sys
from pathlib import Path

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 (this is the check that says so)
        sys.exit("Brierly needs Python 3.11 or newer.")
    sys.path.insert(0, str(Path(__file__).resolve().parent / "pycore"))
    from sitebuild.commands import main

    sys.exit(main(sys.argv[1:]))
